// The leader's controls, which the big screen has too.

import { html, useState } from "../vendor/preact-htm.js";
import { CATALOG } from "../games/catalog.js";
import { Options } from "./options.js";
import { onSubmit } from "./widgets.js";

export const isRunning = (view) => !["lobby", "over"].includes(view.phase);

export const Action = ({ room, words, kind = "plain", children }) =>
  html`<button class=${kind} data-closes onClick=${() => room.tap(words)}>${children}</button>`;

// Whatever ends a game or a seat takes two taps.
export function Confirmed({ room, words, children }) {
  const [asked, setAsked] = useState(false);
  return html`<button class="plain" data-closes=${asked || null} onBlur=${() => setAsked(false)}
    onClick=${(event) => (asked ? room.tap(words) : event.stopPropagation(), setAsked(!asked))}>
    ${asked ? "Sure? Tap again" : children}
  </button>`;
}

export function Starters({ room }) {
  const { view } = room;
  const others = Object.entries(CATALOG).filter(([game]) => game !== view.game);
  const enough = view.players.filter((player) => !player.away).length >= view.needs;
  return html`<div class="row">
    ${enough && html`<${Action} room=${room} kind="big" words="go">${view.phase === "over" ? "Play again" : "Start"}<//>`}
    ${others.map(([, { title }]) => html`<${Action} room=${room} words="play ${title}">Switch to ${title}<//>`)}
  </div>`;
}

export const Knocks = ({ room }) =>
  room.view.knocking.map((name) => html`<p class="knock" key=${name}>
    Somebody asks for ${name}'s seat.
    <${Action} room=${room} words="admit ${name}">It's really them<//>
  </p>`);

export function RoomControls({ room }) {
  const { view } = room;
  const [name, setName] = useState("");
  const names = view.players.map((player) => player.name);
  const moveUp = (at) => room.tap(`seats ${names.map((each, i) => names[i === at ? at - 1 : i === at - 1 ? at : i]).join(", ")}`, at);
  return html`
    <div class="row">
      <${Action} room=${room} words=${view.locked ? "unlock" : "lock"}>${view.locked ? "Unlock" : "Lock"} the room<//>
      ${isRunning(view) && html`<${Confirmed} room=${room} words="finish">Finish the game<//>`}
    </div>
    <${Options} game=${view.game} options=${view.options} set=${(option, value) => room.tap(`set ${option} ${value}`, option + value)} />
    <form class="words" onSubmit=${onSubmit(async () => (await room.tap(`add ${name},`)) && setName(""))}>
      <input id="friends" aria-label="Friends with no phone" placeholder="Friends with no phone: Ana, Bo" maxlength="400" required
        value=${name} onInput=${(event) => setName(event.target.value)} />
      <button class="plain">Add</button>
    </form>
    <ol class="roster" aria-label="Seats, clockwise">
      ${names.map((each, at) => html`<li key=${each}>
        <span>${each}</span>
        ${at > 0 && html`<button class="plain" aria-label="Move ${each} up a seat" onClick=${() => moveUp(at)}>↑</button>`}
        ${each !== view.you?.name && html`<${Confirmed} room=${room} words="kick ${each}">Remove<//>`}
      </li>`)}
    </ol>`;
}
