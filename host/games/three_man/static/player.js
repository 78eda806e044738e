import { html, useRef, useState } from "/static/vendor/preact-htm.js";
import { Action, Undo } from "/static/lib/buttons.js";
import { Die, listed } from "/static/lib/widgets.js";
import { Choosing, NewRule } from "./actions.js";
import { Fouls, HouseRows, Making, mayCall, OwnRule, Proposal, StandingRules } from "./house.js";
import { Crown, Dealt, dealtTo, FACES, gesture, owed, Throw } from "./shared.js";

export { Actions, Settings } from "./actions.js";
export { bestFirst, score } from "./shared.js";

const ASKS = {
  roll: "Your roll!",
  hard_way: "The hard way: throw both, and take the total",
  challenge: "Throw both, and take the total",
  crown: "You're free! Crown the next 3 Man",
  give: "Doubles! Pick one or two",
};

function RealDice({ room }) {
  const [first, setFirst] = useState(null);
  const wanted = room.view.dice_wanted;
  const report = (...numbers) => room.tap({ move: "dice", numbers });
  function pick(row, pips) {
    if (wanted === 1) return report(pips);
    if (first === null || first.row === row) return setFirst({ row, pips });
    setFirst(null);
    return row ? report(first.pips, pips) : report(pips, first.pips);
  }
  return html`
    ${[0, 1].slice(0, wanted).map((row) => html`<div class="faces" role="group" aria-label=${row ? "Second die" : "First die"}>
      ${FACES.map((pips) => html`<button aria-label=${pips} aria-pressed=${first?.row === row && first.pips === pips}
        onClick=${() => pick(row, pips)}><${Die} pips=${pips} /></button>`)}
    </div>`)}
    <${Action} room=${room} move="roll">Throw for me<//>`;
}

// Timed on this device, so the network decides nothing. A page that missed the start leaves that to the host.
function RaceButton({ room }) {
  const [shownAt] = useState(() => !room.view.caughtUp && Date.now());
  const tap = () => room.tap({ move: "tap", numbers: shownAt ? [Date.now() - shownAt] : [] });
  return html`<button class="huge race" onClick=${tap}>Tap!</button>`;
}

function Doing({ room, me, mine }) {
  const { view } = room;
  if (view.phase === "race" && !view.by_button) return html`<h1>${gesture(view)}</h1><p class="aside">Who was last?</p><${Choosing} room=${room} />`;
  const own = view.by_button && view.times.find((time) => time.name === me.name);
  if (!mine) return html`<h1 class="quiet">${own && `You took ${own.seconds.toFixed(2)} s. `}Waiting on ${listed(view.waiting_on, 3)}</h1>`;
  if (view.phase === "make") return html`<h1>Make a rule!</h1><${Making} room=${room} />`;
  if (view.phase === "race") return html`<h1>Race!</h1><${RaceButton} room=${room} />`;
  return html`<h1>${view.dice_wanted === 1 ? "Throw one die. The lower loses" : ASKS[view.phase]}</h1>
    ${["crown", "give"].includes(view.phase) ? html`<${Choosing} room=${room} />`
      : view.options.dice === "real" ? html`<${RealDice} room=${room} />` : html`<${Action} room=${room} kind="huge" move="roll">Roll<//>`}`;
}

// It stays in sight after the next throw, which may come quickly.
function Yours({ view, me }) {
  const last = useRef();
  const now = dealtTo(view, me.name);
  if (now) last.current = { ...now, throws: view.throws, tally: me.sips };
  const dealt = last.current?.tally === me.sips && last.current;
  return dealt && html`<p key=${dealt.throws} class="yours ${now ? "" : "earlier"}"><b>${now ? "You" : "Earlier: you"} ${owed(dealt, "")}</b> ${dealt.why}</p>`;
}

function House({ room, me }) {
  const { view } = room;
  const [calling, setCalling] = useState(false);
  const open = calling && mayCall(view) && !me.has_called;
  return view.standing_rules.length > 0 && html`<section class="house">
    <${StandingRules} room=${room} />
    <button class="foul" disabled=${!mayCall(view) || me.has_called} aria-expanded=${open} onClick=${() => setCalling(!open)}>${open ? "Close" : "Foul!"}</button>
    ${open && html`<${Fouls} room=${room} done=${() => setCalling(false)} />`}
  </section>`;
}

// In the lobby, and after a game.
export function Meanwhile({ room }) {
  const { view } = room;
  return html`<${Proposal} room=${room} />
    <section class="house between">
      <h3>House rules</h3><${StandingRules} room=${room} /><${HouseRows} view=${view} />
      <${NewRule} room=${room} me=${view.players.find((player) => player.name === view.you.name)} />
    </section>`;
}

const mayUndo = (view, me) => (view.undo?.own && view.undo.move === "dice")
  || (view.undo?.move === "sip" && view.dealt.findLast((blow) => blow.why === "breach")?.name === me.name);

export function Player({ room, me, mine }) {
  const { view } = room;
  return html`
    <p class="standing">
      <span><${Crown} /> ${view.three_man === me.name ? "You are" : `${view.three_man} is`} the 3 Man${view.last_lap && ". Last lap!"}</span>
      <b>Your tally: ${me.sips}</b>
    </p>
    <${House} room=${room} me=${me} />
    <${Proposal} room=${room} />
    <div class="last"><${Throw} view=${view} /><${Yours} view=${view} me=${me} /><${Dealt} view=${view} but=${me.name} /></div>
    ${mayUndo(view, me) && html`<div class="row"><${Undo} room=${room} /></div>`}
    ${me.earned_rules > 0 && !(mine && view.phase === "make" && !view.paused) && html`<${OwnRule} room=${room} label="The rule you earned" />`}
    ${!view.paused && html`<section key=${view.turn} class="doing"><${Doing} room=${room} me=${me} mine=${mine} /></section>`}`;
}
