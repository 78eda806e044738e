import { html, useLayoutEffect, useRef, useState } from "/static/vendor/preact-htm.js";
import { Action } from "/static/lib/leading.js";
import { Die, listed, Named } from "/static/lib/widgets.js";
import { Crown, Dealt, gesture, Throw } from "./shared.js";

export { bestFirst, score } from "./shared.js";

const THROWS = { roll: "Your roll!", hard_way: "The hard way: throw both", challenge: "Your throw!" };

function RealDice({ room }) {
  const [first, setFirst] = useState(null);
  const wanted = room.view.dice_wanted;
  function pick(row, pips) {
    if (wanted === 1) return room.tap(`${pips}`);
    if (first === null || first.row === row) return setFirst({ row, pips });
    setFirst(null);
    room.tap(row ? `${first.pips} ${pips}` : `${pips} ${first.pips}`);
  }
  return html`
    ${[0, 1].slice(0, wanted).map((row) => html`<div class="faces" role="group" aria-label=${row ? "Second die" : "First die"}>
      ${[1, 2, 3, 4, 5, 6].map((pips) => html`<button aria-label=${pips} aria-pressed=${first?.row === row && first.pips === pips}
        onClick=${() => pick(row, pips)}><${Die} pips=${pips} /></button>`)}
    </div>`)}
    <${Action} room=${room} words="roll">Throw for me<//>`;
}

function Pick({ room, names, most = 1 }) {
  const [chosen, setChosen] = useState([]);
  const toggle = (name) => setChosen(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name].slice(-most));
  return html`
    <div class="names">
      ${names.map((name) => html`<button key=${name} class="plain" aria-pressed=${most > 1 ? chosen.includes(name) : null}
        onClick=${() => (most > 1 ? toggle(name) : room.tap(name))}><${Named} view=${room.view} name=${name} /></button>`)}
    </div>
    ${chosen.length > 0 && html`<${Action} room=${room} kind="big pinned" words=${chosen.join(" and ")}>
      ${chosen.length > 1 ? "Give one die each" : "Give both dice"}<//>`}`;
}

// Timed on this device, from the moment that it shows, so the network decides nothing.
function RaceButton({ room }) {
  const shownAt = useRef(0);
  useLayoutEffect(() => {
    shownAt.current = performance.now();
  }, []);
  const tap = () => room.tap(`tap ${Math.round(performance.now() - shownAt.current)}`, "race");
  return html`<button class="huge race" onClick=${tap}>Tap!</button>`;
}

function Doing({ room, me, mine }) {
  const { view } = room;
  const present = view.players.filter((player) => !player.away).map((player) => player.name);
  const others = present.filter((name) => name !== me.name);
  if (view.phase === "race" && !view.by_button) {
    return html`<h1>${gesture(view)}</h1><p class="aside">Who was last?</p><${Pick} room=${room} names=${present} />
      ${mine && html`<${Action} room=${room} words=${view.options.dice === "real" && view.leader === me.name ? "skip" : "roll"}>Nobody: roll on<//>`}`;
  }
  if (!mine) return html`<h1 class="quiet">Waiting on ${listed(view.waiting_on, 3)}</h1>`;
  if (view.phase === "race") return html`<h1>Race!</h1><${RaceButton} room=${room} />`;
  if (view.phase === "crown") return html`<h1>You're free! Crown the next 3 Man</h1><${Pick} room=${room} names=${others} />`;
  if (view.phase === "give") return html`<h1>Doubles! Pick one or two</h1><${Pick} room=${room} names=${others} most=${2} />`;
  return html`<h1>${THROWS[view.phase]}</h1>
    ${view.options.dice === "real" ? html`<${RealDice} room=${room} />` : html`<${Action} room=${room} kind="huge" words="roll">Roll<//>`}`;
}

export const Player = ({ room, me, mine }) => html`
  <p class="standing">
    <span><${Crown} /> ${room.view.three_man === me.name ? "You are" : `${room.view.three_man} is`} the 3 Man</span>
    <b>Your tally: ${me.sips}</b>
  </p>
  <div class="last"><${Throw} view=${room.view} /><${Dealt} view=${room.view} /></div>
  ${!room.view.paused && html`<section key=${room.view.turn} class="doing"><${Doing} room=${room} me=${me} mine=${mine} /></section>`}`;

export const ownWords = ({ you }) => [["restroom", "Restroom"], you.sober ? ["sober off", "Drink again"] : ["sober", "Points only, for me"]];
