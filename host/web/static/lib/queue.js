// What waits for an OK, for whoever gives it. No button ever moves, and none counts until it has been in sight a moment.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { useRedraw, useTimeout } from "./hooks.js";

const ARMS_MS = 800;
const CLEARS_MS = 1200;

const titled = (sort) => sort[0].toUpperCase() + sort.slice(1);
const keepTheKeyboard = (event) => event.preventDefault();

function Answers({ room, item, over, answered }) {
  const [armed, setArmed] = useState(false);
  useTimeout(() => setArmed(true), ARMS_MS, []);
  const live = armed && !over;
  const answer = async (move) => live && (await room.tap({ move, numbers: [item.id] })) && answered?.(move);
  return [["no", "No"], ["ok", "OK"]].map(([move, label]) => html`
    <button class=${move} aria-disabled=${!live} aria-describedby=${answered && `held-${item.id}`} onMouseDown=${keepTheKeyboard} onClick=${() => answer(move)}>${label}</button>`);
}

// What has gone keeps its place until nothing waits, or until `tidy`.
export function useQueue(waiting) {
  const shown = useRef(new Map()).current;
  const redraw = useRedraw();
  for (const row of shown.values()) row.waits = false;
  for (const item of waiting) shown.set(item.id, { ...shown.get(item.id), item, waits: true });
  function tidy() {
    for (const [id, row] of shown) if (!row.waits) shown.delete(id);
    redraw();
  }
  useTimeout(!waiting.length && tidy, CLEARS_MS, [waiting.length]);
  function note(id, answer) {
    if (shown.has(id)) shown.get(id).answer = answer;
    redraw();
  }
  return { rows: [...shown.values()], tidy, note };
}

export const Queue = ({ room, queue }) => html`<ol class="queue" aria-label="Waiting for an OK, oldest first">
  ${queue.rows.map(({ item, waits, answer }) => html`<li key=${item.id} class=${waits && !answer ? "" : "over"}>
    <small>${titled(item.sort)}<b>${{ ok: "✓ Passed", no: "Sent back" }[answer] ?? (!waits && "No longer waiting")}</b></small>
    <p id="held-${item.id}">${item.text}</p>
    <${Answers} room=${room} item=${item} over=${!waits || answer} answered=${(move) => queue.note(item.id, move)} />
  </li>`)}
</ol>`;

export function WholeQueue({ room }) {
  const queue = useQueue(room.view.to_approve ?? []);
  return queue.rows.length ? html`<${Queue} room=${room} queue=${queue} />` : html`<p class="aside">Nothing waits for your OK.</p>`;
}

// Nobody should pass words that they could not see, so those that do not fit are answered in the sheet.
function Oldest({ room, item, more }) {
  const text = useRef();
  const [cut, setCut] = useState(false);
  useLayoutEffect(() => setCut(text.current.scrollHeight > text.current.clientHeight + 1));
  const open = () => room.open({ name: "queue" });
  return html`
    <p ref=${text}><b>${titled(item.sort)}${more > 0 && ` (+${more} more)`}: </b>${item.text}</p>
    ${cut ? html`<button class="read" onClick=${open}>Read it</button>` : html`<${Answers} room=${room} item=${item} />`}`;
}

// The leader's. It is there while they are in charge, and always as high, so that it moves nothing.
export function Desk({ room }) {
  const [item, ...more] = room.view.to_approve;
  return html`<section class="desk ${item ? "busy" : ""}" aria-label="Waiting for an OK" aria-live="polite">
    ${item ? html`<${Oldest} key=${item.id} room=${room} item=${item} more=${more.length} />`
      : html`<p>What the others write comes here for your OK.</p>`}
  </section>`;
}
