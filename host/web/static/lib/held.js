// What a writer is told of their own words under `approve` and `family`.

import { html, useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { OneLine } from "./buttons.js";

const READ_MS = 20000;
const WHY = {
  no: (sort) => `Your ${sort} didn't get an OK.`,
  lapsed: (sort) => `Nobody got to your ${sort} in time.`,
  late: (sort) => `The game moved on before I could use your ${sort}.`,
  barred: (sort) => `Your ${sort} is a bit much for a family room.`,
  family: (sort) => `I left out some of your ${sort}: it's a bit much for a family room.`,
};

// It stays until it is put away, or it has had time to be read and the game has moved on.
function Returned({ room, back }) {
  const { you, turn } = room.view;
  const [until, setUntil] = useState(Number.POSITIVE_INFINITY);
  const [came] = useState({ at: Date.now(), turn });
  const isName = back.sort === "name";
  useLayoutEffect(() => void (!isName && Date.now() > came.at + READ_MS && setUntil(turn)), [turn]);
  const mayRetry = ["no", "barred"].includes(back.why) && back.sort !== "remark" && turn === came.turn;
  return turn < until && html`<div class="held back">
    <p><b>${WHY[back.why](back.sort)}</b> ${isName ? `You're ${you.name} for now.` : mayRetry && "Try another."}
      ${!isName && back.text && html`<q tabindex="0">${back.text.replaceAll("\n", " / ")}</q>`}</p>
    <button class="plain" aria-label="Dismiss" onClick=${() => setUntil(turn)}>×</button>
    ${isName && html`<${OneLine} room=${room} label="Another name" button="Send" maxlength="24" sort="name" press=${(text) => ({ move: "name", text })} />`}
  </div>`;
}

function Waiting({ view }) {
  const waiting = view.held_back.filter(({ passed }) => !passed);
  const name = waiting.find(({ sort }) => sort === "name");
  const sorts = [...new Set(waiting.filter((each) => each !== name).map(({ sort }) => sort))];
  const from = view.approval?.by ? ` from ${view.approval.by}` : "";
  return html`
    ${name && html`<p class="held">Names need an OK here, so you're <b>${view.you.name}</b> until <b>${name.text}</b> gets one${from}.</p>`}
    ${sorts.length > 0 && html`<p class="held">Your ${sorts.join(" and ")} ${sorts.length > 1 ? "are" : "is"} waiting for an OK${from}.</p>`}`;
}

export function HeldBack({ room }) {
  const { view } = room;
  const back = room.leftOut ?? view.returned;
  const box = useRef();
  const waiting = view.held_back?.filter(({ passed }) => !passed).length ?? 0;
  const waited = useRef(waiting);
  // The menu would hide what has become of words that were sent from it.
  useLayoutEffect(() => {
    if (waiting > waited.current && room.sheet?.name === "menu") room.open(null);
    waited.current = waiting;
  }, [waiting]);
  // Send is often a scroll away from here. Somebody who is typing is left where they are.
  useLayoutEffect(() => {
    if (box.current?.firstChild && !document.activeElement.matches("main textarea")) box.current.parentElement.scrollTop = 0;
  }, [JSON.stringify(back), waiting]);
  return view.held_back && html`<div ref=${box} class="held-back" aria-live="polite">
    ${back && html`<${Returned} key=${JSON.stringify(back)} room=${room} back=${back} />`}
    <${Waiting} view=${view} />
  </div>`;
}
