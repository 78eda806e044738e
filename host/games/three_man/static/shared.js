// What both pages show of 3 Man.

import { html } from "/static/vendor/preact-htm.js";
import { Die, listed } from "/static/lib/widgets.js";

const WHY = {
  three: "for the 3",
  three_man: "as the 3 Man",
  ahead: "sitting ahead",
  behind: "sitting behind",
  across: "sitting across",
  roller: "for rolling it",
  everyone: "social!",
  race: "last in the race",
  hard_way: "the hard way",
  challenge: "for the doubles",
  lower: "the lower die",
  sloppy: "sloppy dice",
};
const GESTURES = { thumb: "Thumbs on the table!", ear: "Hold an ear lobe!", nose: "Touch your nose!" };

export const score = (player) => player.sips;

export const bestFirst = (a, b) => a.sips - b.sips;

export const gesture = (view) => (view.by_button ? "Race! Hit your button!" : GESTURES[view.gesture] ?? `Race: ${view.gesture}!`);

export const Crown = () => html`
  <svg class="crown" viewBox="0 0 40 30" aria-hidden="true"><path d="M4 28 1 7l11 8L20 1l8 14 11-8-3 21z" /></svg>`;

export const Throw = ({ view }) => html`
  <div class="throw" role="img" aria-label=${view.dice.length ? `The dice show ${view.dice.join(" and ")}` : "No throw yet"}>
    ${(view.dice.length ? view.dice : [3, 3]).map((pips, n) => html`
      <span key="${view.throws}.${n}" class=${view.dice.length ? "thrown" : "unthrown"}><${Die} pips=${pips} /></span>`)}
  </div>`;

// Who takes what for the last throw, and why.
export function Dealt({ view }) {
  const groups = new Map();
  for (const { name, sips, told, why } of view.dealt) {
    const key = why === "everyone" ? why : `${why} ${sips} ${told}`;
    if (!groups.has(key)) groups.set(key, { names: [], sips, told, why });
    const group = groups.get(key);
    group.names.push(name);
    group.told = Math.min(group.told, told);
  }
  return html`<ul class="dealt">
    ${[...groups.values()].slice(-3).map(({ names, sips, told, why }) => {
      const one = names.length === 1 || why === "everyone";
      const verb = `${told === sips ? "drink" : "take"}${one ? "s" : ""}`;
      return html`<li key="${view.throws}.${why}">
        <b>${why === "everyone" ? "Everybody" : listed(names, 2)} ${verb} ${sips}</b> <span>${WHY[why]}</span>
      </li>`;
    })}
  </ul>`;
}
