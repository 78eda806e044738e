// The buttons that a player's page and the big screen share.

import { html } from "/static/vendor/preact-htm.js";
import { Action, OneLine } from "/static/lib/buttons.js";
import { counted, isRunning, sized } from "/static/lib/widgets.js";
import { Picture } from "./pictures.js";

export const HAND = 3;

export const Counts = ({ room, name, most, but }) => Array.from({ length: most + 1 }, (_, count) => count !== but && html`
  <${Action} room=${room} kind="" label="${count} for ${name}" press=${{ move: "count", players: [name], numbers: [count] }}>${count}<//>`);

export const Appeal = ({ room, thing }) => html`<${Action} room=${room} label="Appeal the ${thing}" press=${{ move: "appeal", words: [thing] }}>Appeal<//>`;

export const Hand = ({ room, me }) => html`<div class="hand">${Array.from({ length: HAND }, (_, n) => (me.things[n]
  ? html`<button key=${me.things[n]} class="chip hue-${n}" style=${sized(me.things[n])} aria-label="Put back ${me.things[n]}"
      onClick=${() => room.tap({ move: "drop", words: [me.things[n]] })}><${Picture} thing=${me.things[n]} /><span>${me.things[n]} ×</span></button>`
  : html`<span class="chip slot" aria-hidden="true">${n + 1}</span>`))}</div>`;

// One with a `name` is taken.
export const Chips = ({ room, chips }) => html`
  <div class="pool">${chips.map(({ number, thing, name }) => html`
    <button key=${number} class="chip" style=${sized(thing)} aria-disabled=${Boolean(name)} onClick=${() => name || room.tap({ move: "grab", numbers: [number] })}>
      <${Picture} thing=${thing} />${name ? html`<s>${thing}</s><span class="unseen">, taken</span>` : html`<span>${thing}</span>`}
    </button>`)}
  </div>`;

export const spreadOf = (me) => me.spread.map((chip) => ({ ...chip, name: me.things.includes(chip.thing) && me.name }));

export const FairOrNot = ({ room }) => html`
  <${Action} room=${room} kind="" move="fair">Fair: no ration<//><${Action} room=${room} kind="" move="unfair">Unfair: give it<//>`;

export function Mending({ room, me }) {
  const given = room.view.awards.filter((award) => award.judge === me.name && award.mend_up_to);
  return given.length > 0 && html`<details><summary>Mend a score</summary><ul class="roster">
    ${given.map(({ name, count, mend_up_to }) => html`<li key=${name}><span>${name} got ${count}</span>
      <${Counts} room=${room} name=${name} most=${mend_up_to} but=${count} /></li>`)}
  </ul></details>`;
}

export const AddCard = ({ room }) => html`
  <${OneLine} room=${room} label="A disaster of your own" button="Add card" maxlength="500" sort="card" press=${(text) => ({ move: "card", text })} />
  <p class="aside">${room.view.guest_cards ? `${counted(room.view.guest_cards, "secret card")} so far.` : "It stays secret until it is dealt."} Write {player} for a guest's name.</p>`;

// In the menu: what may be done now and then.
export function Actions({ room, me }) {
  const { view } = room;
  if (me.away) return null;
  if (!isRunning(view)) return html`<${AddCard} room=${room} />`;
  const redraws = ["scenario", "grab"].includes(view.phase) && [view.judge, view.leader].includes(me.name) && !view.solo?.redrawn;
  const cheerable = view.pitches.filter((pitch) => pitch.name && pitch.name !== me.name && !pitch.cheers.includes(me.name));
  return html`
    <div class="row">
      ${cheerable.slice(-4).map(({ name }) => html`<${Action} room=${room} press=${{ move: "cheer", players: [name] }}>Cheer ${name}'s plan<//>`)}
      ${view.ballot.filter(({ number }) => number !== me.own_number).map(({ number }) => html`<${Action} room=${room} press=${{ move: "cheer", numbers: [number] }}>Cheer plan ${number}<//>`)}
      ${me.may_appeal.map((thing) => html`<${Action} room=${room} press=${{ move: "appeal", words: [thing] }}>Appeal the ${thing}<//>`)}
      ${view.phase === "grab" && me.playing && me.things.length < HAND && html`<${Action} room=${room} move="pass">Sit this round out<//>`}
      ${redraws && html`<${Action} room=${room} move="redraw">New card<//>`}
    </div>
    <${Mending} room=${room} me=${me} />`;
}
