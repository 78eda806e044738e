import { html, useLayoutEffect, useRef, useState } from "/static/vendor/preact-htm.js";
import { Action, Pick } from "/static/lib/buttons.js";
import { useUnsaid } from "/static/lib/cues.js";
import { note } from "/static/lib/effects.js";
import { calm, counted, deviceless, listed, present, sized } from "/static/lib/widgets.js";
import { Actions as MenuActions, Chips, Counts, FairOrNot, HAND, Hand, spreadOf } from "./actions.js";
import { BallotOnStage, Reveal, useLingering } from "./ballot.js";
import { CardForm, mayWrite, PlanForm, ThingForm, usePlanForm, VerdictForm } from "./forms.js";
import { Picture } from "./pictures.js";
import { allChips, beingScored, onAppeal, Pitch, Scenario, Things, Tie, Twist, Verdict, waitingForOks } from "./shared.js";
import { cardName, Lives } from "./solo.js";

export { fetchPictures as prepare } from "./pictures.js";
export { bestFirst, LastVerdict as Prelude, Outcome } from "./shared.js";
export { headline, SoloNote as Offer } from "./solo.js";

const MOMENT_MS = 4000;

const Opens = ({ room, name, children }) => html`<button class="plain" onClick=${() => room.open({ name: "seat", player: name })}>${children}</button>`;

function Pool({ room, name }) {
  return html`<div class="pool">${allChips(room.view).map((chip) => html`
    <${name && !chip.name ? "button" : "span"} key=${chip.number} id="chip-${chip.number}" class="chip ${chip.name ? "taken" : ""}" style=${sized(chip.thing)}
      onClick=${name && !chip.name ? () => room.as(name).tap({ move: "grab", numbers: [chip.number] }) : null}>
      ${!chip.name && html`<b>${chip.number}</b><${Picture} thing=${chip.thing} /><span>${chip.thing}</span>`}
    <//>`)}
  </div>`;
}

// Those with no device take turns, or say who is next.
function Grabbing({ room }) {
  const { view } = room;
  const [chosen, setChosen] = useState(null);
  const waiting = deviceless(view);
  const name = waiting.includes(chosen) ? chosen : waiting[0];
  return html`
    ${!view.made_up ? html`<${Pool} room=${room} name=${name} />`
      : html`<h1>${name ? `${name}, make` : "Make"} up any three Things!</h1>${name && html`<${ThingForm} room=${room.as(name)} />`}`}
    <div class="row tools">
      ${view.players.some((player) => !player.has_device) && html`<span class="picker">${name && html`
        <select aria-label="Who picks" value=${name} onChange=${(event) => setChosen(event.target.value)}>
          ${waiting.map((each) => html`<option value=${each}>${each} picks</option>`)}
        </select>
        <${Action} room=${room.as(name)} move="any">Pick for ${name}<//>`}</span>`}
      <${Action} room=${room} move="whistle">Whistle<//>${!view.solo?.redrawn && html`<${Action} room=${room} move="redraw">New card<//>`}
    </div>`;
}

// With no chips to show, the stage is free for the last round's writers.
function PickingInSecret({ room }) {
  const { view } = room;
  const names = deviceless(view);
  return html`
    ${view.reveal.length ? html`<${Reveal} view=${view} />` : html`<h1>${view.made_up ? "Make up" : "Pick"} three Things, in secret!</h1>`}
    <div class="row tools">
      <span class="aside">${view.reveal.length > 0 && `That was round ${view.reveal[0].round}. `}${names.length ? "The rest look away:" : `Waiting on ${listed(view.waiting_on, 3)}`}</span>
      ${names.slice(0, 3).map((name) => html`<${Opens} key=${name} room=${room} name=${name}>${name} picks<//>`)}
      <${Action} room=${room} move="whistle">Whistle<//><${Action} room=${room} move="redraw">New card<//>
    </div>`;
}

function Pitching({ room }) {
  const { view } = room;
  const names = deviceless(view);
  async function allAloud() {
    for (const name of names) await room.as(name).tap({ move: "aloud" });
  }
  return html`<h1>How do you survive?</h1><p class="aside">${waitingForOks(view) || `Waiting for plans from ${listed(view.waiting_on)}`}</p>
    <div class="row">
      ${view.judge && names.length > 0 && html`<button class="big" onClick=${allAloud}>${listed(names, 2)} will tell it aloud</button>`}
      ${names.slice(0, 6).map((name) => html`<${Opens} key=${name} room=${room} name=${name}>${name} types it<//>`)}
      ${names.length > 6 && html`<span class="aside">or click a seat</span>`}
    </div>`;
}

function Scoring({ room }) {
  const { view } = room;
  const pitch = beingScored(view);
  const [judge] = deviceless(view);
  const hopeful = view.players.filter((player) => !player.has_device && player.may_appeal.length).slice(0, 4);
  const appeals = hopeful.map(({ name }) => html`<${Opens} key=${name} room=${room} name=${name}>${name} appeals<//>`);
  if (!pitch) return html`<h1>Any last appeals?</h1><div class="row">${appeals}</div>`;
  return html`<${Pitch} key=${pitch.name} view=${view} pitch=${pitch} />
    <div class="row">
      <span class="aside">${view.waiting_on.length ? `${view.judge}, how many work?` : "The host is thinking..."}</span>
      ${judge && html`<${Counts} room=${room.as(judge)} name=${pitch.name} most=${pitch.things.length} /><${Opens} room=${room} name=${judge}>With a remark<//>`}
      ${appeals}
    </div>`;
}

function Doing({ room }) {
  const { view } = room;
  const [name] = deviceless(view);
  switch (view.phase) {
    case "scenario":
      return name ? html`<${CardForm} room=${room.as(name)} />` : html`<h1>${view.judge} is inventing a disaster</h1>`;
    case "appeal":
      return html`<${Pitch} view=${view} pitch=${onAppeal(view)} /><h1>The ${view.appeal.thing} was refused. Fair or unfair?</h1>
        ${name && html`<div class="row"><span class="aside">${name} says:</span><${FairOrNot} room=${room.as(name)} /></div>`}`;
    case "tiebreak":
      return html`<${Tie} view=${view} /><h1>${view.pitcher} draws blind</h1>
        <${Things} things=${view.players.find((player) => player.name === view.pitcher)?.things ?? []} />
        ${name && html`<div class="row"><${Action} room=${room.as(name)} kind="big" move="done">${name} has told it<//>
          <${Opens} room=${room} name=${name}>${name} types it<//></div>`}`;
    case "vote":
      return html`<div class="rivals">${view.pitches.slice(0, 4).map((each) => html`<${Pitch} view=${view} pitch=${each} />`)}</div>
        <h1>${name ? `${name}, who survives?` : "Who survives? Vote!"}</h1>
        ${name && html`<${Pick} room=${room.as(name)} move="vote" names=${view.survivors} />`}`;
    case "ballot":
      return html`<${BallotOnStage} room=${room} voter=${name} />`;
    default:
      return html`<${{ grab: view.secret ? PickingInSecret : Grabbing, pitch: Pitching, score: Scoring }[view.phase]} room=${room} />`;
  }
}

// The latest verdict. Where several come at once, each has its moment, or comes with its line.
function useVerdict({ awards }) {
  const unsaid = useUnsaid();
  const key = (award) => award && `${award.round} ${award.name}`;
  const [shown, setShown] = useState({ key: key(awards.at(-1)), at: 0 });
  const place = awards.findIndex((award) => key(award) === shown.key);
  const coming = place < 0 && shown.key ? awards.at(-1) : awards[place + 1];
  const next = key(coming);
  const waits = Boolean(coming) && unsaid("verdict", coming.name);
  const waitedFor = useRef();
  useLayoutEffect(() => {
    if (waits) waitedFor.current = next;
    const delay = waitedFor.current === next ? 0 : Math.max(0, shown.at + MOMENT_MS - Date.now());
    const timer = next && !waits && setTimeout(() => setShown({ key: next, at: Date.now() }), delay);
    return () => clearTimeout(timer);
  }, [next, waits]);
  // A round's first takes its place at once, though unseen, so that nothing moves when it is said.
  return coming && coming.round !== awards[place]?.round ? coming : awards[place];
}

export function Stage({ room }) {
  const { view } = room;
  const award = useVerdict(view);
  const lingers = useLingering(view);
  if (lingers && !(view.phase === "grab" && view.secret)) return html`<h1>Who wrote what?</h1><${Reveal} view=${view} />`;
  if (view.phase === "first_judge") {
    return html`<h1 class="grand">Who used a porta-potty most recently?</h1><p class="aside">They judge first. Say ME, or click the name.</p>
      <${Pick} room=${room} move="go" names=${present(view)} />`;
  }
  const fresh = view.phase === "score" || view.phase === "tiebreak" ? award?.round === view.round : ["scenario", "grab"].includes(view.phase);
  return html`
    ${view.solo && html`<${Lives} view=${view} />`}
    <div class="cards"><${Scenario} view=${view.appeal ? onAppeal(view) : view} />${award && fresh && !view.reveal.length && html`<${Verdict} view=${view} award=${award} />`}</div>
    <${Twist} view=${view} />
    <${Doing} room=${room} />`;
}

function TypedPlan({ room, me }) {
  return html`<${PlanForm} room=${room} me=${me} form=${usePlanForm(room)} sent=${() => room.open(null)} />`;
}

// In a secret round, the host puts their Things in a form of theirs, which only the table can read.
function withSecrets(view, player) {
  const { held = "", ...chips } = view.drafts[player.name]?.hand ?? {};
  const spread = Object.entries(chips).map(([number, thing]) => ({ number: Number(number), thing }));
  return view.secret ? { ...player, spread, things: held.split("\n").filter(Boolean) } : player;
}

const Picks = ({ room, me }) => html`
  <${room.view.made_up ? ThingForm : Chips} room=${room} chips=${spreadOf(me)} />
  <${Action} room=${room} move="any" stays>Pick for me<//>`;

// A seat's sheet has the forms that its player would have on a phone.
export function Actions({ room, me: player }) {
  const { view } = room;
  const me = withSecrets(view, player);
  const judged = view.phase === "score" && view.waiting_on.includes(me.name) && beingScored(view);
  const here = !me.has_device && !me.away && view.phase !== "over";
  const picks = here && view.secret && view.phase === "grab" && view.waiting_on.includes(me.name) && me.things.length < HAND;
  return html`
    ${here && (judged || picks || mayWrite(view, me)) && html`<p class="card">${view.scenario}</p><${Twist} view=${view} />`}
    ${here && view.phase === "grab" && me.things.length > 0 && html`<${Hand} room=${room} me=${me} />`}
    ${picks && html`<${Picks} room=${room} me=${me} />`}
    ${here && judged ? html`<${VerdictForm} key=${judged.name} room=${room} pitch=${judged} sent=${() => room.open(null)} />`
      : here && mayWrite(view, me) && html`<${TypedPlan} room=${room} me=${me} />`}
    <${MenuActions} room=${room} me=${me} />`;
}

// A grabbed chip flies from its place in the pool to its holder's hand.
function Held({ thing, number, n }) {
  const element = useRef();
  useLayoutEffect(() => {
    const from = document.getElementById(`chip-${number}`)?.getBoundingClientRect();
    const to = element.current.getBoundingClientRect();
    if (!from || calm.matches) return;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(1.5)`;
    element.current.animate({ transform: [start, "none"] }, { duration: 650, easing: "cubic-bezier(.5, 0, .2, 1)" });
  }, []);
  return html`<span ref=${element} class="chip hue-${n}" title=${thing}><${Picture} thing=${thing} />${thing}</span>`;
}

export function Seat({ view, player }) {
  const award = view.awards.findLast((each) => each.name === player.name);
  const unsaid = useUnsaid()("verdict", player.name);
  const fresh = award && (award.round === view.round || view.phase === "grab") && !view.survivors.length;
  const letters = player.things.join("").length;
  const voted = !player.away && !view.waiting_on.includes(player.name) && "✓ Voted";
  const title = view.phase === "ballot" ? voted : view.judge === player.name ? "Judge" : view.survivors.includes(player.name) ? "Survivor" : player.ready && !(fresh && award.round === view.round) ? "✓ Plan in" : "";
  return html`
    ${title && html`<span class="title">${title}</span>`}
    <span class="held ${letters > 48 ? "long" : letters > 28 ? "snug" : ""}">${player.things.map((thing, n) => html`
      <${Held} key=${thing} thing=${thing} n=${n} number=${view.held.find((chip) => chip.thing === thing)?.number} />`)}</span>
    ${fresh && !unsaid && html`<span class="landed" key=${award.round}>+${award.rations}<span class="unseen"> rations</span></span>`}`;
}

export const encore = (view) => view.most_cheered && html`<div class="encore"><h2>The plan of the night</h2><${Pitch} pitch=${view.most_cheered} /></div>`;

export const heading = (view) => (view.solo ? cardName(view) : view.survivors.length ? "Tie-break" : view.round && `Round ${view.round}`);

export const score = (player) => counted(player.rations, "ration");

export const isRoutine = (view) => !view.waiting_on.length;

export const won = "survived best";

const whistle = () => Array.from({ length: 16 }, (_, n) => note("sine", n % 2 ? 2750 : 2450, n * 0.035, 0.09));
const clink = () => note("triangle", 900, 0, 0.08);
const chime = () => [660, 990].map((pitch, n) => note("triangle", pitch, n * 0.09, 0.25));

export function effect(before, view) {
  if (before.phase === "grab" && view.phase !== "grab") return whistle;
  if (view.phase === "ballot" && view.waiting_on.length < before.waiting_on.length) return clink;
  if (view.held?.length > before.held?.length) return clink;
  return JSON.stringify(view.awards?.at(-1)) !== JSON.stringify(before.awards?.at(-1)) && chime;
}
