// The Recap button. Nothing is kept until it is pressed.

import { html, useLayoutEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { Sheet } from "./notices.js";
import { Notice } from "./widgets.js";

// This page may have reached the host by another address than the one in the links.
const here = (link) => new URL(link).pathname;

function Links({ link, delete_link, days, shared }) {
  const share = () => navigator.share({ url: link }).catch(() => {});
  return html`<div class="recap-links">
    ${shared ? html`<img class="scan" src="${here(link)}.svg" alt="A QR code of the recap's link" />`
      : html`<img src="${here(link)}.png" width="1200" height="630" alt="The night's picture" />`}
    <a class="opens" href=${here(link)} target="_blank" rel="noopener">Open the recap</a>
    ${!shared && (navigator.share ? html`<button onClick=${share}>Share it</button>`
      : html`<input readonly aria-label="The link to share" value=${link} onFocus=${(event) => event.target.select()} />`)}
    <p class="aside">Anybody with the link can see it for ${days} days. <a href=${here(delete_link)} target="_blank" rel="noopener">Delete it</a></p>
  </div>`;
}

export function Recap({ room }) {
  const [answer, setAnswer] = useState(null);
  const ask = () => request(`/rooms/${room.code}/recap`, { token: room.token }).then(setAnswer, setAnswer);
  // The reply to the word has the same links, but as text that cannot be tapped.
  useLayoutEffect(() => {
    if (room.answer?.understood !== "recap") return;
    room.hide();
    ask();
  }, [room.answer]);
  if (room.view.phase !== "over") return null;
  return html`
    <button class="plain" onClick=${ask}>Recap</button>
    ${answer && html`<${Sheet} room=${{ open: setAnswer }} title="The recap">
      ${answer.link ? html`<${Links} ...${answer} shared=${!room.view.you} />` : html`<${Notice} text=${answer.message} />`}
    <//>`}`;
}
