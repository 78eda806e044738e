// Where the room votes: the plans with no names, and then their writers.

import { html, useState } from "/static/vendor/preact-htm.js";
import { useUnsaid } from "/static/lib/cues.js";
import { useTimeout } from "/static/lib/hooks.js";
import { counted, Face, fit, listed } from "/static/lib/widgets.js";
import { Plan, Things } from "./plan.js";

const LINGER_MS = 5000;
const vote = (room, number) => room.tap({ move: "vote", numbers: [number] });
const heat = ({ heat }) => (heat.of > 1 ? `Heat ${heat.number} of ${heat.of}: ` : "");

export function Ballot({ room, me }) {
  const { view } = room;
  return html`<h1>${me.vote ? `You voted for ${me.vote}` : "Tap the best plan"}</h1>
    <p class="aside">${view.heat.of > 1 && `Heat ${view.heat.number} of ${view.heat.of}. `}${me.vote ? "You can still change it." : "Yours only scores if you vote."}</p>
    <div class="ballot">${view.ballot.map(({ number, things, plan }) => html`
      <button key="${view.heat.number} ${number}" class="plain entry" aria-pressed=${me.vote === number} disabled=${me.own_number === number} onClick=${() => vote(room, number)}>
        <b class="number">${number}</b>
        <small>${me.own_number === number && html`<em>Yours. </em>`}${things.join(", ")}</small><span>${plan}</span>
      </button>`)}
    </div>`;
}

// `voter` has no device. Their own plan is not marked, since everybody is looking.
export function BallotOnStage({ room, voter }) {
  const { view } = room;
  const unsaid = useUnsaid();
  return html`<div class="ballot of-${view.ballot.length}">${view.ballot.map(({ number, things, plan }, n) => html`
      <figure key="${view.heat.number} ${number}" class="pitch ${unsaid("plan", `${number}`) ? "to-come" : ""}">
        <figcaption><b class="number">${number}</b><${Things} things=${things} />
          ${view.ballot_cheers[n] > 0 && html`<span class="cheers" key=${view.ballot_cheers[n]}>${counted(view.ballot_cheers[n], "cheer")}</span>`}
        </figcaption>
        <${Plan} name=${`${number}`} text=${plan} />
      </figure>`)}
    </div>
    <div class="row tools"><span class="aside">${heat(view)}${voter ? `${voter} votes for` : "Vote for the best plan, but not your own"}</span>
      ${voter && view.ballot.map(({ number }) => html`
        <button key=${number} class="plain" aria-label="${voter} votes for ${number}" onClick=${() => vote(room.as(voter), number)}>${number}</button>`)}
    </div>`;
}

function backing({ voters, watchers, favourite, forfeit }) {
  const players = voters.length ? `${counted(voters.length, "vote")}: ${listed(voters, 3)}` : "No votes";
  const crowd = favourite ? `★ Audience favorite (${watchers})` : watchers > 0 && `${watchers} in the audience`;
  return [forfeit ? `${counted(voters.length, "vote")}, lost by not voting` : players, crowd].filter(Boolean).join(" · ");
}

export function Reveal({ view }) {
  const unsaid = useUnsaid();
  const most = Math.max(1, ...view.reveal.map(({ rations }) => rations));
  return html`<ol class="reveal of-${view.reveal.length}">${view.reveal.map((entry) => {
    const masked = unsaid("verdict", entry.name);
    const told = masked ? "unsaid" : "said";
    return html`<li key="${entry.round} ${entry.name}" class=${masked ? "masked" : entry.rations === most ? "best" : ""}>
      <b class="number">${entry.number}</b>
      <q class=${fit(entry.plan)}>${entry.plan}</q>
      <span class="writer ${told}"><${Face} view=${view} name=${entry.name} /><b>${entry.name}</b></span>
      <small class=${told}>${backing(entry)}</small>
      <b class="gain ${told}">+${entry.rations}</b>
    </li>`;
  })}</ol>`;
}

// The game goes straight on, but the writers keep the stage until the voice has named the last, and a moment more.
export function useLingering({ reveal }) {
  const unsaid = useUnsaid();
  const key = reveal.length ? `${reveal[0].round} ${reveal[0].name}` : "";
  const [passed, setPassed] = useState(key);
  const waits = reveal.some(({ name }) => unsaid("verdict", name));
  useTimeout(!waits && (() => setPassed(key)), LINGER_MS, [key, waits]);
  return Boolean(key) && key !== passed;
}
