// What the page has to say besides the game: replies, trouble and captions. They have a place of their own, and so
// never cover or move a button.

import { html, useLayoutEffect, useRef } from "../vendor/preact-htm.js";
import { Action } from "./buttons.js";
import { DeckNotice } from "./decks.js";
import { useTimeout } from "./hooks.js";
import { fit, Notice } from "./widgets.js";

const FITS = 120; // Characters.

// The reply to the last thing sent. It stays long enough to be read.
function Reply({ room }) {
  const { answer, hide, sheet } = room;
  useTimeout(answer && !answer.offer && !answer.asks && !sheet && hide, 4000 + (answer?.reply.length ?? 0) * 80, [answer]);
  const buttons = () => (answer.asks
    ? html`<button onClick=${() => room.say("ok")}>OK</button><button class="plain" onClick=${() => room.say("no")}>No</button>`
    : html`${answer.offer && html`<button onClick=${answer.offer.take}>${answer.offer.label}</button>`}
      ${!sheet && answer.reply.length > FITS && html`<button class="plain" onClick=${() => room.open({ name: "reply" })}>More</button>`}
      <button class="plain" aria-label="Dismiss" onClick=${hide}>×</button>`);
  return html`
    <div class="reply" role="status">
      ${answer && html`<p key=${answer.at} class=${answer.understood ? "" : "refused"}>
        <span tabindex="0">${answer.heard && html`<q>${answer.heard}</q> `}${answer.reply}</span>${buttons()}
      </p>`}
    </div>`;
}

// The leader and the table answer any request for a seat. A player answers for their own, and may help a leader who is locked out.
function Knocks({ room }) {
  const { knocking, leader, you } = room.view;
  const leads = !you || you.name === leader;
  const name = [you?.name, leader, ...(leads ? knocking : [])].find((each) => knocking.includes(each));
  const own = name === you?.name;
  const answer = (move, label) => html`<${Action} room=${room} press=${{ move, players: [name] }}>${label}<//>`;
  return name && html`<div><p class="knock" key=${name}>
    <span tabindex="0">
      ${own ? "Another device asks for your seat." : `Somebody asks for ${name}'s seat.`}
      ${!leads && !own && " Wait until the old device has been silent for a minute."}
    </span>
    ${(leads || !own) && answer("admit", own ? "That's me" : "It's really them")}
    ${(leads || own) && answer("decline", own ? "Not me" : "Turn away")}
  </p></div>`;
}

// A player's page has a notice of its own for what `family` bars, which stays.
const isBarred = ({ view, answer }) => view.you && answer?.left_out && !answer.understood;

export const Notices = ({ room, trouble, caption }) => html`
  <div class="notices">
    ${!room.sheet && !isBarred(room) && html`<${Reply} room=${room} />`}
    <${Notice} text=${trouble} />
    <${Knocks} room=${room} />
    <${DeckNotice} room=${room} />
    <p class="caption ${fit(caption)}" aria-live="polite" tabindex="0"><span>${caption}</span></p>
  </div>`;

// A reply to what is done in a sheet shows in that sheet.
export function Sheet({ room, title, children }) {
  const dialog = useRef();
  useLayoutEffect(() => {
    dialog.current.showModal();
    dialog.current.querySelector("[autofocus]")?.focus();
  }, []);
  return html`
    <dialog ref=${dialog} aria-label=${title} onclose=${() => room.open(null)}>
      <header><h2>${title}</h2><button class="plain" onClick=${() => dialog.current.close()}>Close</button></header>
      ${children && html`<div class="body">${children}</div>`}
      <${Reply} room=${room} />
    </dialog>`;
}
