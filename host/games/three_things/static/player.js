import { html, useState } from "/static/vendor/preact-htm.js";
import { useDraft } from "/static/lib/kept.js";
import { Action } from "/static/lib/leading.js";
import { counted, listed, Named, onSubmit } from "/static/lib/widgets.js";
import { allChips, beingScored, lastRulings, onAppeal, Pitch, Rulings, Scenario, Things } from "./shared.js";

export { bestFirst } from "./shared.js";

const HAND = 3;
const Waiting = ({ view }) => html`<h1 class="quiet">${view.waiting_on.length ? `Waiting on ${listed(view.waiting_on, 3)}` : "Any last appeals?"}</h1>`;

function useRoundDraft({ code, view }, name) {
  return useDraft(`${name}.${code}.${view.you.name}`, `${view.round} ${view.scenario}`);
}

function WriteScenario({ room }) {
  const draft = useRoundDraft(room, "scenario");
  return html`<form onSubmit=${onSubmit(async () => (await room.tap(`scenario: ${draft.text("card")}`)) && draft.clear())}>
    <h1><label for="card">Invent a disaster</label></h1>
    <textarea id="card" rows="4" maxlength="500" required placeholder="In a sentence or two" ...${draft.bind("card")} />
    <button class="big">Read it out</button>
  </form>`;
}

function Hand({ room, me }) {
  return html`<div class="hand">${Array.from({ length: HAND }, (_, n) => me.things[n]
    ? html`<button key=${me.things[n]} class="chip hue-${n}" aria-label="Put back ${me.things[n]}" onClick=${() => room.tap(`drop ${me.things[n]}`)}>${me.things[n]} ×</button>`
    : html`<span class="chip slot" aria-hidden="true">${n + 1}</span>`)}</div>`;
}

function Chips({ room }) {
  return html`
    <div class="pool">${allChips(room.view).map(({ number, thing, name }) => html`
      <button key=${number} class="chip" aria-disabled=${Boolean(name)} onClick=${() => name || room.tap(`${number}`, number)}>
        ${name ? html`<s>${thing}</s><span class="unseen">, taken</span>` : thing}
      </button>`)}
    </div>
    <${Action} room=${room} kind="plain pinned" words="any">Fill my hand at random<//>`;
}

function MakeUp({ room }) {
  const draft = useRoundDraft(room, "thing");
  const claim = async () => (await room.tap(`I'll take ${draft.text("thing")}`, draft.text("thing"))) && draft.clear();
  return html`<form class="words" onSubmit=${onSubmit(claim)}>
    <input aria-label="Make up a Thing" placeholder="Make up a Thing" maxlength="60" required ...${draft.bind("thing")} />
    <button>Grab</button>
  </form>`;
}

function Plan({ room, me }) {
  const draft = useRoundDraft(room, "plan");
  const left = me.uncovered.length ? me.uncovered : me.things;
  const parts = left.filter((thing) => draft.text(thing).trim()).map((thing) => `${thing}: ${draft.text(thing).trim()}`);
  const ends = me.aloud || me.plan || room.view.options.judge === "auto";
  const send = async () => parts.length && (await room.tap(`${parts.join("\n")}\nDONE`)) && draft.clear();
  return html`<form class="plan" onSubmit=${onSubmit(send)}>
    <h1>How do you survive?</h1>
    ${left.map((thing, n) => html`<label key=${thing}><span class="chip hue-${n}">${thing}</span>
      <textarea rows="2" maxlength="460" placeholder="How does it save you?" required=${!parts.length} ...${draft.bind(thing)} />
    </label>`)}
    <button class="big pinned">Send my plan</button>
    <button type="button" class="plain" onClick=${() => room.tap(ends ? "done" : "aloud")}>
      ${ends ? "I'm done" : "I'll tell it in person"}
    </button>
    ${!me.plan && !me.aloud && !parts.length && ["grab", "pitch"].includes(room.view.phase)
      && html`<button type="button" class="plain" onClick=${() => room.tap("pass")}>Sit this round out</button>`}
  </form>`;
}

function Judge({ room, pitch }) {
  const draft = useDraft(`remark.${room.code}`, `${pitch.round} ${pitch.name}`);
  const [passed, setPassed] = useState(pitch.things.map(() => false));
  const count = passed.filter(Boolean).length;
  const rule = () => room.tap(`${pitch.name}: ${passed.map((yes) => (yes ? "✅" : "❌")).join("")} ${draft.text("remark")}`);
  return html`<form onSubmit=${onSubmit(rule)}>
    <${Pitch} pitch=${pitch}><span /><//>
    <h1>Tap each Thing that works</h1>
    <div class="rulings">${pitch.things.map((thing, n) => html`
      <button type="button" class="plain" aria-pressed=${passed[n]} onClick=${() => setPassed(passed.map((yes, i) => (i === n ? !yes : yes)))}>
        <span>${thing}</span><b aria-hidden="true">${passed[n] ? "✓ works" : "no"}</b>
      </button>`)}
    </div>
    <input aria-label="A remark, to be read out" placeholder="A remark, if you like" maxlength="300" ...${draft.bind("remark")} />
    <button class="big pinned">Give ${counted(count, "ration")}</button>
  </form>`;
}

function Cheer({ room, me, pitch }) {
  const cheered = pitch.cheers.includes(me.name);
  return html`<${Pitch} pitch=${pitch} />
    ${pitch.name !== me.name && !cheered && html`<${Action} room=${room} kind="big pinned" words="cheer ${pitch.name}">Cheer!<//>`}`;
}

function Doing({ room, me, mine }) {
  const { view } = room;
  const judges = view.judge === me.name;
  if (view.phase === "first_judge") {
    return html`<h1>Who used a porta-potty most recently?</h1><p class="aside">They judge first.</p>
      <${Action} room=${room} kind="huge" words="me">Me<//>`;
  }
  if (view.phase === "scenario" && mine) return html`<${WriteScenario} room=${room} />`;
  if (view.phase === "grab" && mine) {
    return html`<h1>Grab ${counted(HAND - me.things.length, "Thing")}!</h1><${Hand} room=${room} me=${me} />
      <${view.made_up ? MakeUp : Chips} room=${room} />`;
  }
  if (view.phase === "vote" && mine) {
    return html`<h1>Who survives?</h1>${view.pitches.map((pitch) => html`<${Pitch} pitch=${pitch} />`)}
      <div class="names pinned">${view.survivors.map((name) => html`<${Action} room=${room} kind="" words=${name}>
        <${Named} view=${view} name=${name} /><//>`)}</div>`;
  }
  if (view.phase === "appeal") {
    return html`<${Pitch} pitch=${onAppeal(view)} /><h1>I refused the ${view.appeal.thing}.${mine && " Was that fair?"}</h1>
      ${mine ? html`<div class="names pinned"><${Action} room=${room} kind="" words="fair">Fair: no ration<//>
        <${Action} room=${room} kind="" words="unfair">Unfair: give it<//></div>` : html`<${Waiting} view=${view} />`}`;
  }
  const pitch = view.phase === "score" && beingScored(view);
  if (pitch && mine) return html`<${Judge} key=${pitch.name} room=${room} pitch=${pitch} />`;
  if (pitch) return html`<${Cheer} room=${room} me=${me} pitch=${pitch} />`;
  const whistles = view.phase === "grab" && (judges || view.blower === me.name);
  return html`
    ${judges && html`<p class="aside">You're the judge this round.</p>`}
    ${!judges && !me.playing && !view.survivors.length && html`<p class="aside">You play from the next round.</p>`}
    <${Waiting} view=${view} />
    ${me.things.length > 0 && html`<${Things} things=${me.things} />`}
    ${me.plan && html`<p class="aside own">${me.plan}</p>`}
    ${view.phase === "grab" && html`<div class="row">
      <${Action} room=${room} words="heckle">Heckle<//>
      ${whistles && html`<${Action} room=${room} words="whistle">Blow the whistle<//>`}
      ${(judges || view.leader === me.name) && html`<${Action} room=${room} words="redraw">New card<//>`}
    </div>`}`;
}

function OwnRulings({ room, me }) {
  const rulings = lastRulings(room.view, me.name);
  const appeal = ({ thing }) => me.may_appeal.includes(thing) && html`<button class="plain" aria-label="Appeal the ${thing}"
    onClick=${() => room.tap(`appeal ${thing}`)}>Appeal</button>`;
  const won = counted(rulings.filter((ruling) => ruling.passed).length, "ration");
  return rulings.length > 0 && html`<details key=${rulings[0].round} open=${rulings[0].round === room.view.round}>
    <summary>Your last plan: ${won}. See why${me.may_appeal.length > 0 && ", or appeal"}</summary><${Rulings} rulings=${rulings} action=${appeal} /></details>`;
}

export function Player({ room, me, mine }) {
  const { view } = room;
  const scored = view.awards.some((award) => award.name === me.name && award.round === view.round);
  // The form outlives the phase, since a plan counts until it is scored.
  const writes = {
    grab: me.things.length === HAND && !me.ready,
    pitch: mine && me.things.length > 0,
    score: me.things.length > 0 && !me.ready && !scored && view.judge !== me.name,
    tiebreak: mine,
  }[view.phase];
  return html`
    <p class="standing">
      <span>${view.survivors.length ? "Tie-break" : view.round ? `Round ${view.round}` : ""}${view.judge && `, ${view.judge} judges`}</span>
      <b>${counted(me.rations, "ration")}</b>
    </p>
    ${view.phase !== "appeal" && html`<${OwnRulings} room=${room} me=${me} />`}
    ${view.phase !== "first_judge" && html`<${Scenario} view=${view.appeal ? onAppeal(view) : view} />`}
    <section class="doing">
      ${writes && view.phase === "grab" && html`<${Hand} room=${room} me=${me} />`}
      ${writes ? html`<${Plan} room=${room} me=${me} />` : html`<${Doing} room=${room} me=${me} mine=${mine} />`}
    </section>`;
}

export const score = (player) => player.rations;
