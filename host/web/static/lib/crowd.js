// The audience, as a count and a little crowd.

import { html, useRef } from "../vendor/preact-htm.js";
import { Character } from "./characters.js";

const MOST_HEADS = 7;

export const isFull = (view) => view.players.length >= Number(document.body.dataset.seats);

// Each of the first few is a head. After that it takes twice as many for one more.
const headsFor = (count) => Math.min(count, MOST_HEADS, 2 + Math.ceil(Math.log2(count)));

// A new key starts the animation again, and the cheers from before this page came start none.
export function Heads({ count, cheers }) {
  const before = useRef(cheers).current;
  return html`<span key=${cheers} class="heads ${cheers > before ? "stirred" : ""}" aria-hidden="true">
    ${Array.from({ length: headsFor(count) }, (_, n) => html`<i style=${{ "--n": (n * 4) % 7 }}><${Character} number=${95 - n * 7} /></i>`)}
  </span>`;
}

export function Crowd({ view }) {
  const news = view.audience_voted === null ? view.applause > 0 && `${view.applause} ${view.applause === 1 ? "cheer" : "cheers"}` : `${view.audience_voted} voted`;
  return view.audience > 0 && html`<div class="audience">
    <${Heads} count=${view.audience} cheers=${view.applause} />
    <p><b>${view.audience} watching</b>${news && html`<small>${news}</small>`}</p>
  </div>`;
}
