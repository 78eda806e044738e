// What both pages show of 3 Things.

import { html, useEffect, useRef } from "/static/vendor/preact-htm.js";
import { counted, fit, listed } from "/static/lib/widgets.js";

export const bestFirst = (a, b) => b.rations - a.rations;

export const Scenario = ({ view }) => html`
  <blockquote key=${view.scenario} class="card scenario ${fit(view.scenario ?? "")}">${view.scenario ?? "A blank card!"}</blockquote>`;

export const Things = ({ things }) => html`
  <ul class="things">${things.map((thing, n) => html`<li key=${thing} class="chip hue-${n}">${thing}</li>`)}</ul>`;

// Every chip keeps its place, so that none moves away under a thumb.
export const allChips = (view) => [...view.pool, ...view.held].sort((a, b) => a.number - b.number);

export const beingScored = (view) => view.pitches.findLast((pitch) => pitch.name === view.pitcher);

const CHARACTERS_A_SECOND = 15;

// Nobody scrolls a big screen, so there a long plan moves up at the pace at which it is read out.
function Plan({ text }) {
  const element = useRef();
  useEffect(() => {
    if (!element.current.closest(".stage")) return;
    const start = Date.now();
    const timer = setInterval(() => {
      const box = element.current;
      const read = ((Date.now() - start) / 1000) * CHARACTERS_A_SECOND / text.length;
      if (box !== document.activeElement) box.scrollTop = (read % 1.2) * box.scrollHeight - box.clientHeight / 2;
    }, matchMedia("(prefers-reduced-motion: reduce)").matches ? 8000 : 100);
    return () => clearInterval(timer);
  }, [text]);
  return html`<p ref=${element} class=${fit(text)} tabindex="0">${text || html`<i>Nothing in writing. Hear them out!</i>`}</p>`;
}

export const Pitch = ({ pitch, children }) => html`
  <figure class="pitch">
    <figcaption><b>${pitch.name}</b>${children ?? html`<${Things} things=${pitch.things} />`}
      ${pitch.cheers.length > 0 && html`<span class="cheers" key=${pitch.cheers.length}>${counted(pitch.cheers.length, "cheer")}</span>`}
    </figcaption>
    <${Plan} text=${pitch.plan} />
  </figure>`;

export const onAppeal = (view) => view.pitches.findLast((pitch) => pitch.name === view.appeal.name);

function Rulings({ view, award, action }) {
  const rulings = view.rulings.filter(({ name, round }) => name === award.name && round === award.round);
  return rulings.length > 0 && html`<ul class="ruled">
    ${rulings.map((ruling) => html`<li key=${ruling.thing} class=${ruling.passed ? "passed" : ""}>
      <b>${ruling.passed ? "+1" : "0"}</b><span>${ruling.remark}</span>${action?.(ruling)}
    </li>`)}
  </ul>`;
}

export function Verdict({ view, award, own, folded, action }) {
  const gets = html`<b>${own ? "You get" : `${award.name} gets`} ${counted(award.count, "ration")}</b>
    ${award.passed?.length > 0 && award.passed.length < 3 && ` for ${listed(award.passed)}`}`;
  const why = html`${award.remark && html`<p class=${fit(award.remark)}>${award.judge ?? "The judge"}: <q>${award.remark}</q></p>`}
    <${Rulings} view=${view} award=${award} action=${action} />`;
  return html`<div key="${award.round} ${award.name}" class="verdict" tabindex="0">
    ${folded ? html`<details><summary>Last round: ${counted(award.count, "ration")}</summary>${why}</details>` : html`<p>${gets}</p>${why}`}
  </div>`;
}

export const Tie = ({ view }) => html`<p class="aside">${listed(view.survivors)} are tied for the most rations. The rest vote on one last plan each.</p>`;

// How the game was decided, and the last verdict, which no later moment shows.
export function Outcome({ view }) {
  const tied = view.players.find((player) => view.survivors.includes(player.name));
  const award = view.awards.findLast((each) => each.round === view.round && (!view.you || each.name === view.you.name));
  if (!tied) return award && html`<${Verdict} view=${view} award=${award} own=${Boolean(view.you)} />`;
  return html`<p class="aside">${listed(view.survivors)} tied on ${counted(tied.rations, "ration")}.
    ${" "}The vote: ${view.votes.slice(0, 6).map(({ name, votes }) => `${name} ${votes}`).join(", ")}.</p>`;
}
