import { html, useLayoutEffect, useState } from "/static/vendor/preact-htm.js";
import { note } from "/static/lib/effects.js";
import { Action } from "/static/lib/leading.js";
import { Die, listed } from "/static/lib/widgets.js";
import { Crown, Dealt, gesture, Throw } from "./shared.js";

export { bestFirst, score } from "./shared.js";

const FACES = [1, 2, 3, 4, 5, 6];
const ROLLS = FACES.flatMap((low) => FACES.slice(low - 1).map((high) => [low, high]));
const ASKS = {
  roll: (who) => `${who}, roll!`,
  hard_way: (who) => `The hard way! ${who} throws both`,
  challenge: (who, view) => (view.dice_wanted === 1 ? `${who}: one die each` : `${who} throws both`),
  give: (who) => `Doubles! ${who} picks one or two`,
  crown: (who) => `${who} names the next 3 Man`,
};
const throws = (view) => ["roll", "hard_way", "challenge"].includes(view.phase);

function RealDice({ room }) {
  const { view } = room;
  const [typed, setTyped] = useState("");
  const [name] = view.phase === "race" ? [view.roller] : view.waiting_on;
  useLayoutEffect(() => {
    function press(event) {
      if (event.target.closest("input, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!/^[1-6]$/.test(event.key)) return void (/Escape|Backspace/.test(event.key) && setTyped(""));
      const dice = typed + event.key;
      setTyped(dice.length < view.dice_wanted ? dice : "");
      if (dice.length === view.dice_wanted) room.tap(`${name}: ${[...dice].join(" ")}`, `keys ${view.version}`);
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  const button = (who, dice) => html`<button aria-label="${who} threw ${dice.join(" and ")}" onClick=${() => room.tap(`${who}: ${dice.join(" ")}`)}>
    ${dice.map((pips) => html`<${Die} pips=${pips} />`)}</button>`;
  if (view.dice_wanted === 1) {
    return view.waiting_on.map((who) => html`<div class="rolls one"><span>${who}</span>${FACES.map((pips) => button(who, [pips]))}</div>`);
  }
  return html`<div class="rolls">${ROLLS.map((dice) => button(name, dice))}
    <small role="status">${typed ? `${typed} and ...` : "or type them"}</small></div>`;
}

export function Stage({ room, chosen }) {
  const { view } = room;
  const [first] = view.waiting_on;
  const real = view.options.dice === "real" && (throws(view) || (view.phase === "race" && !view.by_button));
  const deviceless = view.players.filter((player) => player.channel === "table" && view.waiting_on.includes(player.name));
  return html`
    <div class="felt ${real ? "real" : ""}"><${Throw} view=${view} /><${Dealt} view=${view} /></div>
    <h1 key=${view.turn} class=${view.phase === "race" ? "race" : ""}>${view.phase === "race" ? gesture(view) : ASKS[view.phase](listed(view.waiting_on), view)}</h1>
    ${view.phase === "race" && !view.by_button && html`<p class="aside">Who was last? Tap their seat.</p>`}
    ${real && html`<${RealDice} key=${view.turn} room=${room} />`}
    <div class="row">
      ${!real && throws(view) && deviceless.map(({ name }) => html`<${Action} room=${room} kind="big" words="${name}: roll">Roll for ${name}<//>`)}
      ${chosen.length > 0 && html`<${Action} room=${room} kind="big" words="${first}: ${chosen.join(" and ")}">
        ${chosen.length > 1 ? "Give one die each" : "Give both dice"}<//>`}
    </div>`;
}

export function Seat({ view, player }) {
  const taken = view.dealt.filter((blow) => blow.name === player.name).reduce((sum, blow) => sum + blow.sips, 0);
  return html`
    ${view.three_man === player.name && html`<span class="title"><${Crown} /> 3 Man</span>`}
    <span class="tally"><b>${player.sips}</b> ${view.options.drinks === "sips" ? "sip" : "point"}${player.sips === 1 ? "" : "s"}</span>
    ${taken > 0 && html`<span class="landed" key=${view.throws}>+${taken}</span>`}`;
}

export const won = "got off lightest";

function rattle() {
  for (const at of [0, 0.07, 0.12, 0.21, 0.27, 0.38]) note("square", 180 + Math.random() * 420, at, 0.04);
}

export const effect = (before, view) => view.throws > before.throws && rattle;

export function seatTap(view, { name, away }) {
  if (away) return null;
  if (view.phase === "race" && !view.by_button) return { words: `${view.roller}: ${name}` };
  if (name === view.roller) return null;
  return { crown: { words: `${view.roller}: ${name}` }, give: { most: 2 } }[view.phase];
}
