// Small pieces that both the big screen and a player's page use.

import { html, useEffect, useRef, useState } from "../vendor/preact-htm.js";
import { useDraft } from "./kept.js";

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function listed(names, most = 4) {
  const shown = names.length > most ? [...names.slice(0, most - 1), `${names.length - most + 1} others`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// A size for text of any length: the longer it is, the smaller.
export const fit = (text) => `fit-${[60, 140, 320, 750].filter((length) => text.length > length).length}`;

export const hasLongWord = (text) => /\S{10}/.test(text) || text.length > 20;

export const Die = ({ pips }) => html`
  <svg class="die" viewBox="0 0 100 100" aria-hidden="true">
    <rect width="100" height="100" rx="22" />
    ${PIPS[pips - 1].map((at) => html`<circle cx=${26 + (at % 3) * 24} cy=${26 + Math.floor(at / 3) * 24} r="9.5" />`)}
  </svg>`;

export const Face = ({ view, name }) => html`
  <span class="face hue-${view.players.findIndex((player) => player.name === name) % 6}" aria-hidden="true">
    ${[...name][0].toUpperCase()}
  </span>`;

export const Named = ({ view, name }) => html`<${Face} view=${view} name=${name} /><span class=${hasLongWord(name) ? "long" : ""}>${name}</span>`;

export const Logo = () => html`<span class="logo"><${Die} pips=${3} />partyhost</span>`;

export function Countdown({ view }) {
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => redraw((count) => count + 1), 250);
    return () => clearInterval(timer);
  }, []);
  if (view.endsAt === null) return null;
  const left = Math.max(0, (view.endsAt - Date.now()) / 1000);
  return html`
    <div class="countdown ${left < Math.min(10, view.seconds / 3) ? "urgent" : ""}" role="timer" aria-label="Seconds left">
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
  const draft = useDraft(`words.${room.code}.${room.view.you?.name ?? ""}`);
  const input = useRef();
  const [sending, setSending] = useState(false);
  async function send() {
    const text = draft.text("words");
    if (!text.trim() || sending) return;
    setSending(true);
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

// The reply to the last thing sent. It stays long enough to be read.
export function Reply({ room }) {
  const { answer, hide } = room;
  useEffect(() => {
    const timer = answer && !answer.offer && !answer.asks && setTimeout(hide, 4000 + answer.reply.length * 80);
    return () => clearTimeout(timer);
  }, [answer]);
  // A question lapses with the wait that it was asked in.
  useEffect(() => void (answer?.asks && hide()), [room.view?.turn]);
  return html`
    <div class="reply" role="status">
      ${answer && html`<p key=${answer.at} class=${answer.understood ? "" : "refused"}>
        <span>${answer.heard && html`<q>${answer.heard}</q> `}${answer.reply}</span>
        ${answer.offer && html`<button onClick=${answer.offer.take}>${answer.offer.label}</button>`}
        ${answer.asks ? html`<button onClick=${() => room.say("ok")}>OK</button><button class="plain" onClick=${() => room.say("no")}>No</button>`
          : html`<button class="plain" aria-label="Dismiss" onClick=${hide}>×</button>`}
      </p>`}
    </div>`;
}

export const Notice = ({ text }) => html`<div role="alert">${text && html`<p class="trouble">${text}</p>`}</div>`;

export const DeadEnd = ({ title, text, children }) => html`
  <main class="lone">
    <${Logo} />
    <h1>${title}</h1>
    <p role="alert">${text}</p>
    ${children}
    <a href="/">Go to the front page</a>
  </main>`;

const sheet = (id) => /** @type {HTMLDialogElement} */ (document.getElementById(id));

export function Sheet({ id, title, children }) {
  const close = () => sheet(id).close();
  return html`
    <dialog id=${id} aria-label=${title} onClick=${(event) => event.target.closest("[data-closes]") && close()}>
      <header><h2>${title}</h2><button class="plain" data-closes>Close</button></header>
      ${children}
    </dialog>`;
}

export const openSheet = (id, field) => () => {
  sheet(id).showModal();
  document.getElementById(field)?.focus();
};
