// Playing alone, for lives.

import { html, useRef } from "/static/vendor/preact-htm.js";
import { Action } from "/static/lib/buttons.js";
import { useUnsaid } from "/static/lib/cues.js";
import { counted, present } from "/static/lib/widgets.js";

// It waits for the voice's verdict, so that a lost heart gives nothing away.
export function Lives({ view, children }) {
  const unsaid = useUnsaid()("verdict", view.solo.name);
  const shown = useRef(view);
  if (!unsaid) shown.current = view;
  const { lives, solo } = shown.current;
  const record = solo.best > 0 && solo.cards > solo.best;
  return html`<p class="lives">
    ${children}
    <span role="img" aria-label="${lives} of ${solo.of} lives left">${Array.from({ length: solo.of }, (_, n) => html`<i class=${n < lives ? "" : "lost"}>♥</i>`)}</span>
    ${!solo.daily && html`<span>${solo.cards} survived</span>`}
    ${solo.best > 0 && html`<b class=${record ? "record" : ""}>${record ? "New best!" : `Best ${solo.best}`}</b>`}
  </p>`;
}

export const cardName = (view) => (view.solo.daily ? "Card of the day" : `Card ${view.round}`);

export function headline({ solo }) {
  return solo && `${solo.best > 0 && solo.cards > solo.best ? "New best: " : ""}${counted(solo.cards, "card")} survived${solo.cards > solo.best ? "!" : ""}`;
}

export const Best = ({ view: { solo } }) => solo && html`<p class="aside best">${
  solo.cards > solo.best ? (solo.best ? `Your best was ${solo.best}.` : "That's your best to beat.") : solo.best ? `Your best is ${counted(solo.best, "card")}.` : "No best yet. Try again!"}</p>`;

// Between games: the offer, or why the lives that are set will not count.
export function SoloNote({ room }) {
  const { view } = room;
  if (view.solo_offered && (!view.you || view.leader === view.you.name)) {
    return html`<div class="row"><${Action} room=${room} move="solo">On your own? Play solo<//></div>`;
  }
  if (!view.options.lives || view.phase === "over") return null;
  return html`<p class="aside">${view.options.judge !== "auto" ? "Lives count only when the host judges."
    : present(view).length > 1 ? `Lives are for one player, so this game has ${counted(view.options.rounds, "round")}.`
    : "A card with fewer than two rations costs a life."}</p>`;
}
