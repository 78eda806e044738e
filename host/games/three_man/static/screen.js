import { html, useLayoutEffect, useState } from "/static/vendor/preact-htm.js";
import { note } from "/static/lib/effects.js";
import { Action } from "/static/lib/buttons.js";
import { useTimeout } from "/static/lib/hooks.js";
import { deviceless, Die, listed } from "/static/lib/widgets.js";
import { Choosing } from "./actions.js";
import { Board } from "./board.js";
import { Fouls, Making, mayCall, Proposal } from "./house.js";
import { Crown, Dealt, dealtTo, FACES, gesture, ROLLS, Throw } from "./shared.js";

export { Actions, Settings } from "./actions.js";
export { bestFirst, score } from "./shared.js";

const CALLING_MS = 15000; // The choice of a culprit covers the dice, so it does not stay for ever.
const ASKS = {
  roll: (who) => `${who}, roll!`,
  hard_way: (who) => `The hard way! ${who} throws both`,
  challenge: (who, view) => (view.dice_wanted === 1 ? `${who}: one die each` : `${who} throws both`),
  give: (who) => `Doubles! ${who} picks one or two`,
  make: (who) => `${who} makes a rule`,
  crown: (who) => `${who} names the next 3 Man`,
};
const throws = (view) => ["roll", "hard_way", "challenge"].includes(view.phase);

function RealDice({ room }) {
  const { view } = room;
  const [typed, setTyped] = useState("");
  const [name] = view.waiting_on;
  const report = (who, numbers) => room.as(who).tap({ move: "dice", numbers });
  useLayoutEffect(() => {
    function press(event) {
      if (event.target.closest("input, dialog") || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!/^[1-6]$/.test(event.key)) return void (/Escape|Backspace/.test(event.key) && setTyped(""));
      const dice = typed + event.key;
      setTyped(dice.length < view.dice_wanted ? dice : "");
      if (dice.length === view.dice_wanted) report(name, [...dice].map(Number));
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
  const button = (who, dice) => html`<button aria-label="${who} threw ${dice.join(" and ")}" onClick=${() => report(who, dice)}>
    ${dice.map((pips) => html`<${Die} pips=${pips} />`)}</button>`;
  if (view.dice_wanted === 1) {
    return view.waiting_on.map((who) => html`<div class="rolls one"><span>${who}</span>${FACES.map((pips) => button(who, [pips]))}</div>`);
  }
  return html`<div class="rolls">${ROLLS.map((dice) => button(name, dice))}
    <small role="status">${typed ? `${typed} and ...` : "or type them"}</small></div>`;
}

export function Stage({ room }) {
  const { view } = room;
  const [calling, setCalling] = useState(false);
  const open = calling && mayCall(view);
  useTimeout(calling && (() => setCalling(false)), CALLING_MS, [calling]);
  return html`
    ${view.proposals.length + view.standing_rules.length + view.house_rules.length > 0 && html`<div class="house">
      <${Meanwhile} room=${room} />
      ${mayCall(view) && html`<button class="foul" aria-expanded=${open} onClick=${() => setCalling(!open)}>${open ? "Close" : "Foul!"}</button>`}
    </div>`}
    ${open ? html`<h1>Who broke a rule?</h1><${Fouls} room=${room} done=${() => setCalling(false)} />` : html`<${Turn} room=${room} />`}`;
}

export const Meanwhile = ({ room }) => html`<div class="notes"><${Proposal} room=${room} /><${Board} view=${room.view} /></div>`;

export const heading = (view) => view.last_lap && "Last lap!";

function Turn({ room }) {
  const { view } = room;
  const real = view.options.dice === "real";
  const names = deviceless(view);
  return html`
    <div class="felt ${real || !throws(view) ? "small" : ""}"><${Throw} view=${view} /><${Dealt} view=${view} /></div>
    <h1 key=${view.turn} class=${view.phase === "race" ? "race" : ""}>
      ${view.phase === "race" ? `${gesture(view)}${view.by_button ? "" : " Who was last?"}` : ASKS[view.phase](listed(view.waiting_on), view)}
    </h1>
    ${view.phase === "make" ? html`<${Making} key=${view.turn} room=${room.as(view.roller)} types=${names.length > 0} />`
      : !throws(view) ? !view.by_button && html`<${Choosing} key=${view.turn} room=${room.as(view.roller)} />`
      : real ? html`<${RealDice} key=${view.turn} room=${room} />`
      : html`<div class="row">${names.map((name) => html`<${Action} key=${name} room=${room.as(name)} kind="big" move="roll">Roll for ${name}<//>`)}</div>`}`;
}

export function Seat({ view, player }) {
  const dealt = dealtTo(view, player.name);
  const unit = view.options.drinks === "sips" && !player.sober ? "sip" : "point";
  return html`
    ${view.three_man === player.name && html`<span class="title"><${Crown} /> 3 Man</span>`}
    <span class="tally"><b>${player.sips}</b> ${unit}${player.sips === 1 ? "" : "s"}</span>
    ${dealt && html`<span class="landed" key=${view.throws}>${dealt.water ? `${dealt.told ? `${dealt.told} + ` : ""}water` : `+${dealt.sips}`}</span>`}`;
}

export const isRoutine = throws;

export const won = "got off lightest";

function rattle() {
  for (const at of [0, 0.07, 0.12, 0.21, 0.27, 0.38]) note("square", 180 + Math.random() * 420, at, 0.04);
}

export const effect = (before, view) => view.throws > before.throws && rattle;
