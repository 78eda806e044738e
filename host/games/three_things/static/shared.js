// What both pages show of 3 Things.

import { html, useEffect, useRef } from "/static/vendor/preact-htm.js";
import { useSaidLength, useUnsaid } from "/static/lib/cues.js";
import { calm, counted, Face, fit, listed } from "/static/lib/widgets.js";
import { Picture } from "./pictures.js";

export const bestFirst = (a, b) => b.rations - a.rations;

export function Scenario({ view }) {
  const faceDown = useUnsaid()("card") && view.scenario;
  return html`<blockquote key=${view.scenario} class="card scenario ${fit(view.scenario ?? "")} ${faceDown ? "face-down" : ""}">
    <span class=${faceDown ? "unsaid" : ""}>${view.scenario ?? "A blank card!"}</span>
  </blockquote>`;
}

export const Things = ({ things }) => html`
  <ul class="things">${things.map((thing, n) => html`<li key=${thing} class="chip hue-${n}"><${Picture} thing=${thing} />${thing}</li>`)}</ul>`;

// Every chip keeps its place, so that none moves away under a thumb.
export const allChips = (view) => [...view.pool, ...view.held].sort((a, b) => a.number - b.number);

export const beingScored = (view) => view.pitches.findLast((pitch) => pitch.name === view.pitcher);

const CHARACTERS_A_SECOND = 15;

// Nobody scrolls a big screen, so there a long plan moves up at the pace at which it is read out.
function Plan({ name, text, whole }) {
  const element = useRef();
  const saidLength = useSaidLength("plan", name, text);
  const shown = whole ? text.length : saidLength;
  const voiced = useRef();
  voiced.current = shown < text.length ? shown : null;
  useEffect(() => {
    if (!element.current.closest(".stage")) return;
    let start = Date.now();
    const timer = setInterval(() => {
      const box = element.current;
      if (voiced.current !== null) start = Date.now() - (voiced.current / CHARACTERS_A_SECOND) * 1000;
      const read = ((Date.now() - start) / 1000) * CHARACTERS_A_SECOND / text.length;
      if (box !== document.activeElement) box.scrollTop = (read % 1.2) * box.scrollHeight - box.clientHeight / 2;
    }, calm.matches ? 8000 : 100);
    return () => clearInterval(timer);
  }, [text]);
  return html`<p ref=${element} class=${fit(text)} tabindex="0">
    ${text ? html`${text.slice(0, shown)}<span class="unsaid">${text.slice(shown)}</span>` : html`<i>Nothing in writing. Hear them out!</i>`}
  </p>`;
}

// With `view` it has its author's face. With `whole` it does not wait for the voice.
export const Pitch = ({ view, pitch, whole, children }) => html`
  <figure class="pitch">
    <figcaption>${view && html`<${Face} view=${view} name=${pitch.name} />`}<b>${pitch.name}</b>${children ?? html`<${Things} things=${pitch.things} />`}
      ${pitch.cheers.length > 0 && html`<span class="cheers" key=${pitch.cheers.length}>${counted(pitch.cheers.length, "cheer")}</span>`}
    </figcaption>
    <${Plan} name=${pitch.name} text=${pitch.plan} whole=${whole} />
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

export function Verdict({ view, award, own, folded, action, whole }) {
  const unsaid = useUnsaid()("verdict", award.name) && !whole;
  const gets = html`<b>${own ? "You get" : `${award.name} gets`} ${counted(award.count, "ration")}</b>
    ${award.passed?.length > 0 && award.passed.length < 3 && ` for ${listed(award.passed)}`}`;
  const why = html`${award.remark && html`<p class=${fit(award.remark)}>${award.judge ?? "The judge"}: <q>${award.remark}</q></p>`}
    <${Rulings} view=${view} award=${award} action=${action} />`;
  return html`<div key="${award.round} ${award.name}" class="verdict ${unsaid ? "unsaid" : ""}" tabindex="0">
    ${folded ? html`<details><summary>Last round: ${counted(award.count, "ration")}</summary>${why}</details>` : html`<p>${gets}</p>${why}`}
  </div>`;
}

export const Tie = ({ view }) => html`<p class="aside">${listed(view.survivors)} are tied for the most rations. The rest vote on one last plan each.</p>`;

// The last verdict, which no later moment shows.
export function LastVerdict({ view }) {
  const award = !view.survivors.length && view.awards.findLast((each) => each.round === view.round && (!view.you || each.name === view.you.name));
  return award && html`<${Verdict} view=${view} award=${award} own=${Boolean(view.you)} />`;
}

// How the game was decided.
export function Outcome({ view }) {
  const tied = view.players.find((player) => view.survivors.includes(player.name));
  if (!tied) return html`<${LastVerdict} view=${view} />`;
  return html`<p class="aside">${listed(view.survivors)} tied on ${counted(tied.rations, "ration")}.
    ${" "}The vote: ${view.votes.slice(0, 6).map(({ name, votes }) => `${name} ${votes}`).join(", ")}.</p>`;
}
