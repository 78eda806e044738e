// Small pieces that both the big screen and a player's page use.

import { html, useRef, useState } from "../vendor/preact-htm.js";
import { Character } from "./characters.js";
import { useInterval, useRedraw } from "./hooks.js";
import { useDraft } from "./kept.js";
import { useReturned } from "./returned.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const isRunning = (view) => !["lobby", "over"].includes(view.phase);

// It stays the same through a change of name, such as a stand-in's.
export const seatOf = (view, name) => view.players.find((player) => player.name === name)?.character ?? name;

export const present = (view) => view.players.filter((player) => !player.away).map(({ name }) => name);

// The names of those who are waited on, and whom the table speaks for.
export const deviceless = (view) => view.players.filter((player) => !player.has_device && view.waiting_on.includes(player.name)).map(({ name }) => name);

// How many more players the game needs.
export const missing = (view) => Math.max(0, view.needs - present(view).length);

// A browser complains of a page that vibrates before it has been touched.
export const buzz = (pattern) => navigator.userActivation?.hasBeenActive !== false && navigator.vibrate?.(pattern);

export function listed(names, most = 4) {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// A size for text of any length: the longer it is, the smaller.
export const fit = (text) => `fit-${[60, 140, 320, 750].filter((length) => text.length > length).length}`;

// In usual letters of the display font.
const widthOf = (word) => word.length + (word.match(/[mwA-Z]/g)?.length ?? 0) / 2;

// For styles that size a short text so that its longest word is not broken.
export const sized = (text) => ({ "--longest": Math.max(6, text.length / 3.2, ...text.split(/[\s-]/).map(widthOf)) });

export const hasLongWord = (text) => /\S{10}/.test(text) || text.length > 20;

export const Die = ({ pips }) => html`
  <svg class="die" viewBox="0 0 100 100" aria-hidden="true">
    <rect width="100" height="100" rx="22" />
    ${PIPS[pips - 1].map((at) => html`<circle cx=${26 + (at % 3) * 24} cy=${26 + Math.floor(at / 3) * 24} r="9.5" />`)}
  </svg>`;

// One who has left keeps only their initial.
export function Face({ view, name }) {
  const player = view.players.find((each) => each.name === name);
  return html`<span class="face ${player ? "" : "initial"}" aria-hidden="true">
    ${player ? html`<${Character} number=${player.character} />` : [...name][0]?.toUpperCase()}
  </span>`;
}

export const Named = ({ view, name }) => html`<${Face} view=${view} name=${name} /><span class=${hasLongWord(name) ? "long" : ""}>${name}</span>`;

export const Logo = () => html`<span class="logo"><${Die} pips=${3} />partyhost</span>`;

export const urgentSeconds = (view) => Math.min(10, view.seconds / 3);

export function Countdown({ view }) {
  const redraw = useRedraw();
  useInterval(redraw, 250, []);
  if (view.endsAt === null) return null;
  const left = Math.max(0, (view.endsAt - Date.now()) / 1000);
  return html`
    <div class="countdown ${left < urgentSeconds(view) ? "urgent" : ""}" role="timer" aria-label="Seconds left">
      <svg viewBox="0 0 40 40" aria-hidden="true">
        <circle cx="20" cy="20" r="17.5" />
        <circle cx="20" cy="20" r="17.5" pathLength="1" stroke-dasharray="${Math.min(1, left / view.seconds)} 1" />
      </svg>
      <span>${Math.ceil(left)}</span>
    </div>`;
}

export const onSubmit = (action) => (event) => {
  event.preventDefault();
  action();
};

export function FreeWords({ room, label, children }) {
  const draft = useDraft(`words.${room.code}.${seatOf(room.view, room.view.you?.name ?? "")}`);
  const input = useRef();
  const [sending, setSending] = useState(false);
  const sent = useRef([]).current;
  useReturned(room, null, (text) => {
    const words = sent.findLast((each) => each.toLowerCase().includes(text.split("\n")[0].toLowerCase().slice(-20)));
    if (words && !draft.text("words")) draft.write("words", words);
  });
  async function send() {
    const text = draft.text("words");
    if (!text.trim() || sending) return;
    setSending(true);
    sent.push(text);
    if (await room.say(text)) draft.clear();
    else input.current.select();
    setSending(false);
  }
  return html`
    <form class="words" onSubmit=${onSubmit(send)}>
      <input id="words" ref=${input} aria-label=${label} placeholder=${label} maxlength="1600" autocomplete="off" enterkeyhint="send" ...${draft.bind("words")} />
      <button class="plain">Send</button>
      ${children}
    </form>`;
}

export const Notice = ({ text }) => html`<div role="alert">${text && html`<p class="trouble"><span tabindex="0">${text}</span></p>`}</div>`;

export const DeadEnd = ({ title, text, children }) => html`
  <main class="lone">
    <${Logo} />
    <h1>${title}</h1>
    <p role="alert">${text}</p>
    ${children}
    <a href="/">Go to the front page</a>
  </main>`;
