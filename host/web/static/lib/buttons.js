// Buttons that make a move.

import { html, useState } from "../vendor/preact-htm.js";
import { useReturned } from "./returned.js";
import { Named, onSubmit } from "./widgets.js";

// A sheet closes once its move is made, and stays to show a refusal.
async function make(event, room, what, stays) {
  const closes = !stays && event.currentTarget.closest("dialog");
  if ((await room.tap(what)) && closes) room.open(null);
}

// It sends an exact `press`, the plain `move` of that name, or `words` as if they were typed.
export const Action = ({ room, press, move, words, kind = "plain", label, stays, children }) => html`
  <button type="button" class=${kind} aria-label=${label} onClick=${(event) => make(event, room, press ?? words ?? { move }, stays)}>${children}</button>`;

// Whatever ends a game or a seat takes two taps.
export function Confirmed({ room, press, stays, children }) {
  const [asked, setAsked] = useState(false);
  function tap(event) {
    if (asked) make(event, room, press, stays);
    setAsked(!asked);
  }
  return html`<button class="plain" onBlur=${() => setAsked(false)} onClick=${tap}>${asked ? "Sure? Tap again" : children}</button>`;
}

export const Undo = ({ room, kind = "plain" }) => room.view.undo && html`
  <${Action} room=${room} kind=${kind} press=${{ move: "undo", text: room.view.undo.key }}>Undo ${room.view.undo.what}<//>`;

// One name makes the move at once. With `two`, which labels the button for one and for two, they are chosen first.
export function Pick({ room, move, names, two }) {
  const [tapped, setTapped] = useState([]);
  const chosen = tapped.filter((name) => names.includes(name));
  const toggle = (name) => setTapped(chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name].slice(-2));
  return html`
    <div class="names">
      ${names.map((name) => html`<button key=${name} class="plain" aria-pressed=${two ? chosen.includes(name) : null}
        onClick=${(event) => (two ? toggle(name) : make(event, room, { move, players: [name] }))}><${Named} view=${room.view} name=${name} /></button>`)}
    </div>
    ${two && html`<button class="big" disabled=${!chosen.length} onClick=${() => room.tap({ move, players: chosen })}>${two[chosen.length > 1 ? 1 : 0]}</button>`}`;
}

// A box and its button. The text stays until the move is made, and is back if words of its `sort` are returned.
export function OneLine({ room, label, button, press, sort, ...input }) {
  const [text, setText] = useState("");
  useReturned(room, sort, (back) => setText((typed) => typed || back));
  return html`<form class="words" onSubmit=${onSubmit(async () => (await room.tap(press(text))) && setText(""))}>
    <input aria-label=${label} placeholder=${label} required autocomplete="off" value=${text} onInput=${(event) => setText(event.target.value)} ...${input} />
    <button class="plain">${button}</button>
  </form>`;
}
