import { html, useState } from "/static/vendor/preact-htm.js";
import { Action, Pick } from "/static/lib/buttons.js";
import { useReturned } from "/static/lib/returned.js";
import { counted, listed } from "/static/lib/widgets.js";
import { Appeal, Chips, FairOrNot, HAND, Hand, Mending, spreadOf } from "./actions.js";
import { Ballot, Reveal } from "./ballot.js";
import { CardForm, mayWrite, PlanForm, planFields, ThingForm, usePlanForm, VerdictForm } from "./forms.js";
import { allChips, beingScored, onAppeal, Pitch, Scenario, Things, Tie, Twist, Verdict, waitingForOks } from "./shared.js";
import { cardName, Lives } from "./solo.js";

export { Actions, AddCard as Meanwhile } from "./actions.js";
export { fetchPictures as prepare } from "./pictures.js";
export { bestFirst, Outcome } from "./shared.js";
export { headline, SoloNote as Offer } from "./solo.js";

const waitingOn = (view) => (view.waiting_on.length ? `Waiting on ${listed(view.waiting_on, 3)}` : view.paused ? "Hold on" : "The host is judging");

const Waiting = ({ view }) => html`<h1 class="quiet">${waitingForOks(view) || waitingOn(view)}</h1>`;

const Grabbing = ({ room, me }) => html`
  <div class="grabbing"><h1>${room.view.secret ? "Pick" : "Grab"} ${counted(HAND - me.things.length, "Thing")}!</h1><${Action} room=${room} move="any">Pick for me<//></div>
  <${Hand} room=${room} me=${me} />
  <${room.view.made_up ? ThingForm : Chips} room=${room} chips=${room.view.secret ? spreadOf(me) : allChips(room.view)} />
  ${room.view.secret && html`<p class="aside">Nobody else sees these. Keep it that way.</p>`}`;

function Voting({ room, me, mine }) {
  const { view } = room;
  return html`${view.pitches.map((pitch) => html`<${Pitch} pitch=${pitch} />`)}
    ${mine ? html`<h1>Who survives?</h1><${Pick} room=${room} move="vote" names=${view.survivors} />`
      : html`${me.vote && html`<p class="counted">Your vote for ${me.vote} is in.</p>`}<${Waiting} view=${view} />`}`;
}

function Appealing({ room, me, mine }) {
  const { view } = room;
  return html`<${Pitch} pitch=${onAppeal(view)} /><h1>I refused the ${view.appeal.thing}.${mine && " Was that fair?"}</h1>
    ${mine ? html`<div class="names"><${FairOrNot} room=${room} /></div>`
      : html`${me.vote && html`<p class="counted">Your vote is in: ${me.vote}.</p>`}<${Waiting} view=${view} />`}`;
}

function Listening({ room, me, pitch }) {
  const own = pitch.name === me.name;
  return html`<${Pitch} view=${room.view} pitch=${pitch} />
    ${own ? html`<h1>${pitch.plan && !me.aloud ? "Your plan is up" : "You have the floor: tell them!"}</h1>`
      : pitch.cheers.includes(me.name) ? html`<p class="counted">You cheered ${pitch.name}.</p>`
      : html`<${Action} room=${room} kind="big" press=${{ move: "cheer", players: [pitch.name] }}>Cheer!<//>`}`;
}

function Idle({ room, me }) {
  const { view } = room;
  const judges = view.judge === me.name;
  const isHeld = view.held_back?.some(({ sort, passed }) => sort === "plan" && !passed);
  return html`
    ${judges && html`<p class="aside">You're the judge this round.</p>`}
    ${!judges && !me.playing && !view.survivors.length && html`<p class="aside">You play from the next round.</p>`}
    ${me.playing && !me.things.length && view.phase !== "grab" && view.phase !== "scenario" && html`<p class="aside">The whistle went before you had a Thing, so this round is off.</p>`}
    ${me.ready && !isHeld && html`<p class="counted">${me.plan ? "Your plan is in." : me.aloud ? "You'll tell it in person." : "You sent no plan."}</p>`}
    <${Waiting} view=${view} />
    ${me.things.length > 0 && html`<${Things} things=${me.things} />`}
    ${view.hands_will_change && me.playing && html`<p class="aside">Hold your plan: your Things are about to change.</p>`}
    ${me.plan && html`<p class="aside own">${me.plan}</p>`}
    ${view.phase === "grab" && html`<div class="row">
      <${Action} room=${room} move="heckle">Heckle<//>
      ${(judges || view.blower === me.name) && html`<${Action} room=${room} move="whistle">Blow the whistle<//>`}
      ${judges && html`<${Action} room=${room} move="redraw">New card<//>`}
    </div>`}`;
}

function Doing({ room, me, mine }) {
  const { view } = room;
  const pitch = view.phase === "score" && beingScored(view);
  if (view.phase === "first_judge") {
    return html`<h1>Who used a porta-potty most recently?</h1><p class="aside">They judge first.</p>
      <${Action} room=${room} kind="huge" move="me">Me<//>`;
  }
  if (pitch) return html`<${mine ? VerdictForm : Listening} key=${pitch.name} room=${room} me=${me} pitch=${pitch} />`;
  const Part = { ballot: Ballot, vote: Voting, appeal: Appealing }[view.phase] ?? (mine && { scenario: CardForm, grab: Grabbing }[view.phase]);
  return html`<${Part || Idle} room=${room} me=${me} mine=${mine} />`;
}

// The form outlives the phase, since a plan counts until it is scored. It never closes on somebody who is typing.
function Playing({ room, me, mine }) {
  const { view } = room;
  const form = usePlanForm(room);
  const [reopened, setReopened] = useState(false);
  useReturned(room, "plan", () => setReopened(planFields(view, me).some(form.text)));
  const open = mayWrite(view, me);
  const busy = mine && ["score", "appeal"].includes(view.phase);
  if (open && !busy && (!me.ready || form.touched || reopened)) {
    return html`<${PlanForm} room=${room} me=${me} form=${form} sent=${() => setReopened(false)} />
      ${view.phase === "grab" && html`<${Hand} room=${room} me=${me} />`}`;
  }
  const reopens = view.phase === "tiebreak" && me.aloud
    ? html`<${Action} room=${room} kind="big" move="done">I'm done<//>`
    : html`<button class="plain" onClick=${() => setReopened(true)}>${view.pitcher === me.name ? "Add to" : "Change"} my plan</button>`;
  return html`<${Doing} room=${room} me=${me} mine=${mine} />${open && !busy && reopens}`;
}

// Open from the moment that it is given until they have something else to do.
function OwnVerdict({ room, me, busy }) {
  const award = room.view.awards.findLast((each) => each.name === me.name);
  const { reveal, round, phase } = room.view;
  if (reveal.length && reveal[0].round >= round - 1) {
    const gain = award?.round === reveal[0].round ? `You got ${counted(award.rations, "ration")}. ` : "";
    return phase !== "pitch" && html`<details class="verdict"><summary>${gain}Who wrote what?</summary><${Reveal} view=${room.view} /></details>`;
  }
  if (phase === "ballot") return null;
  const appeal = ({ thing }) => me.may_appeal.includes(thing) && html`<${Appeal} room=${room} thing=${thing} />`;
  return award && html`<${Verdict} view=${room.view} award=${award} own folded=${busy && (award.round < room.view.round || room.view.survivors.length > 0)} action=${appeal} whole=${me.may_appeal.length > 0} />`;
}

export function Player({ room, me, mine }) {
  const { view } = room;
  const judging = view.phase === "score" && mine;
  return html`
    ${view.solo ? html`<${Lives} view=${view}><span>${cardName(view)}</span><//>` : html`<p class="standing">
      <span>${view.survivors.length ? "Tie-break" : view.round ? `Round ${view.round}` : ""}${view.judge && `, ${view.judge} judges${view.players.some(({ name, away }) => away && name === view.judge) ? " (away)" : ""}`}</span>
      <b>${counted(me.rations, "ration")}</b>
    </p>`}
    ${!judging && view.phase !== "appeal" && html`<${OwnVerdict} room=${room} me=${me} busy=${!["grab", "scenario"].includes(view.phase) || me.things.length === HAND} />`}
    ${view.phase === "tiebreak" && html`<${Tie} view=${view} />`}
    ${view.phase !== "first_judge" && html`<${Scenario} view=${view.appeal ? onAppeal(view) : view} />`}
    <${Twist} view=${view} />
    <section class="doing"><${Playing} key="${view.round} ${view.survivors.length}" room=${room} me=${me} mine=${mine} /></section>
    <${Mending} room=${room} me=${me} />`;
}

export const score = (player) => player.rations;
