// `approve` on the big screen: that something waits, never what; and the link to the approver's page.

import { html, useLayoutEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { Notice } from "./widgets.js";

export const ApproverButton = ({ room, kind = "plain", children = "Approver's page" }) => room.view.approval && html`
  <button class=${kind} onClick=${() => room.open({ name: "approver" })}>${children}</button>`;

// It stands out until a page is in charge, since by default the first to join gives the OKs.
export const ApproverOffer = ({ room }) => (room.view.approval?.page ? html`<${ApproverButton} room=${room} />`
  : html`<${ApproverButton} room=${room} kind="offer">Not playing? Give the OKs<//>`);

export function Approval({ room }) {
  const { approval, players } = room.view;
  if (!approval) return null;
  const { waiting, by, page } = approval;
  const waits = `${waiting} waiting`;
  if (!by && !page && players.length) return html`<${ApproverButton} room=${room} kind="approval">${waiting ? `${waits}: who` : "Who"} gives the OKs?<//>`;
  return waiting > 0 && html`<span class="chip approval" role="status">${waits} for ${by ? `${by}'s` : "an"} OK</span>`;
}

function useLink(room) {
  const [made, setMade] = useState(null);
  useLayoutEffect(() => () => made?.picture && URL.revokeObjectURL(made.picture), [made]);
  const make = () => request(`/rooms/${room.code}/approver/link`, { token: room.token, method: "POST" }).then(
    ({ link, qr, number }) => setMade({ link, number, picture: URL.createObjectURL(new Blob([qr], { type: "image/svg+xml" })) }),
    (trouble) => setMade({ trouble: trouble.message }),
  );
  return [made, make];
}

// The link is made only when it is asked for, and leaves the screen as soon as it is used.
export function ApproverLink({ room }) {
  const [made, make] = useLink(room);
  const { number = 0, opened = false } = room.view.approver_link ?? {};
  const stands = made?.link && (made.number > number || (made.number === number && !opened));
  const warning = html`<p class="warning"><b>Whoever scans it reads everything that is sent, before anybody else.</b> It works once, on the first device to open it.</p>`;
  if (stands) {
    return html`<div class="approver-link">${warning}
      <img src=${made.picture} alt="A QR code of the approver's link" />
      <input readonly aria-label="The approver's link" value=${made.link} onFocus=${(event) => event.target.select()} />
      <a href=${made.link} target="_blank" rel="noopener">Open it here, if the room can't see this screen</a>
    </div>`;
  }
  return html`<div class="approver-link">
    ${opened ? html`<p role="status"><b>${room.view.approval?.page ? "A device has the approver's page open." : "The approver's page has gone quiet. Wake its device, or replace it."}</b></p>
        <p>Not yours? A new link shuts that device out.</p>`
      : html`<p>A teacher or a moderator can give the OKs from their own phone, without playing.</p>
        <p>Open it before the players join. Until then the leader gives the OKs, and needs none.</p>${warning}`}
    <${Notice} text=${made?.trouble} />
    <button class=${opened ? "plain" : "big"} onClick=${make}>${opened ? "Replace it with a new link" : "Show the link"}</button>
  </div>`;
}
