// What both pages show of 3 Things.

import { html } from "/static/vendor/preact-htm.js";
import { useUnsaid } from "/static/lib/cues.js";
import { counted, Face, fit, listed } from "/static/lib/widgets.js";
import { Reveal } from "./ballot.js";
import { Plan, Things } from "./plan.js";
import { Best } from "./solo.js";

export { Things };

export const bestFirst = (a, b) => b.rations - a.rations;

export function Scenario({ view }) {
  const faceDown = useUnsaid()("card") && view.scenario;
  return html`<blockquote key=${view.scenario} class="card scenario ${fit(view.scenario ?? "")} ${faceDown ? "face-down" : ""}">
    <span class=${faceDown ? "unsaid" : ""}>${view.scenario ?? "A blank card!"}</span>
  </blockquote>`;
}

export function Twist({ view }) {
  const unsaid = useUnsaid()("twist");
  return view.twist && html`<p key=${view.twist} class="twist ${unsaid ? "unsaid" : ""}"><b>Twist!</b> ${view.twist}</p>`;
}

const cheersOf = (pitch) => pitch.cheers.length + pitch.crowd_cheers;

// Every chip keeps its place, so that none moves away under a thumb.
export const allChips = (view) => [...view.pool, ...view.held].sort((a, b) => a.number - b.number);

export const beingScored = (view) => view.pitches.findLast((pitch) => pitch.name === view.pitcher);

// With `view` it has its author's face. With `whole` it does not wait for the voice.
export const Pitch = ({ view, pitch, whole, children }) => html`
  <figure class="pitch">
    <figcaption>${view && html`<${Face} view=${view} name=${pitch.name} />`}<b>${pitch.name}</b>${children ?? html`<${Things} things=${pitch.things} />`}
      ${cheersOf(pitch) > 0 && html`<span class="cheers" key=${cheersOf(pitch)}>${counted(cheersOf(pitch), "cheer")}</span>`}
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
  const gets = html`<b>${own ? "You get" : `${award.name} gets`} ${counted(award.rations, "ration")}</b>${award.rations > award.count && ` (${award.count}, doubled)`}${view.solo ? (award.rations < 2 ? ", which costs a life" : own ? ", and survive" : ", and survives") : award.passed?.length > 0 && award.passed.length < 3 && ` for ${listed(award.passed)}`}`;
  const why = html`${award.remark && html`<p class=${fit(award.remark)}>${award.judge ?? "The judge"}: <q>${award.remark}</q></p>`}
    <${Rulings} view=${view} award=${award} action=${action} />`;
  return html`<div key="${award.round} ${award.name}" class="verdict ${unsaid ? "unsaid" : ""}" tabindex="0">
    ${folded ? html`<details><summary>Last round: ${counted(award.rations, "ration")}</summary>${why}</details>` : html`<p>${gets}</p>${why}`}
  </div>`;
}

export const Tie = ({ view }) => html`<p class="aside">${listed(view.survivors)} are tied for the most rations${view.per_round && " per round"}. The rest vote on one last plan each.</p>`;

// The last verdict, which no later moment shows.
export function LastVerdict({ view }) {
  if (view.reveal[0]?.round === view.round && !view.survivors.length) return html`<${Reveal} view=${view} />`;
  const award = !view.survivors.length && view.awards.findLast((each) => each.round === view.round && (!view.you || each.name === view.you.name));
  return award && html`<${Verdict} view=${view} award=${award} own=${Boolean(view.you)} />`;
}

// How the game was decided.
export function Outcome({ view }) {
  if (view.solo) return html`<${Best} view=${view} /><${LastVerdict} view=${view} />`;
  const tied = view.players.find((player) => view.survivors.includes(player.name));
  if (!tied && view.per_round) return html`<p class="aside">Rations per round decided, among those who played at least half.</p>`;
  if (!tied) return (view.you || !view.secret) && html`<${LastVerdict} view=${view} />`;
  const crowd = Object.entries(view.crowd_votes).slice(0, 6).map((votes) => votes.join(" ")).join(", ");
  return html`<p class="aside">${listed(view.survivors)} tied on ${view.per_round ? "rations per round" : counted(tied.rations, "ration")}.
    ${" "}The vote: ${view.votes.slice(0, 6).map(({ name, votes }) => `${name} ${votes}`).join(", ")}.${crowd && ` The audience: ${crowd}.`}</p>`;
}

// The host still waits on a writer whose plan is held, so names would blame those who have sent theirs.
export const waitingForOks = (view) => view.phase === "pitch" && view.approval && (view.secret || view.approval.waiting > 0) && "Waiting for plans and their OKs";
