// What both pages show of 3 Man.

import { html } from "/static/vendor/preact-htm.js";
import { counted, Die, fit, listed } from "/static/lib/widgets.js";

const WHY = {
  three: "for the 3",
  three_man: "as the 3 Man",
  ahead: "sitting ahead",
  behind: "sitting behind",
  across: "sitting across",
  roller: "for rolling it",
  everyone: "for the social",
  race: "last in the race",
  hard_way: "the hard way",
  challenge: "for the doubles",
  lower: "the lower die",
  sloppy: "sloppy dice",
  breach: "for breaking a rule",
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

// What somebody is to drink, as the host says it. `s` ends the verb.
export function owed({ sips, told, water }, s) {
  if (told) return `drink${s} ${told}${water ? ", then water" : ""}`;
  return water ? `drink${s} water` : `take${s} ${counted(sips, "point")}`;
}

// All that the last throw dealt to one player.
export function dealtTo(view, name) {
  const blows = view.dealt.filter((blow) => blow.name === name);
  const sum = (key) => blows.reduce((total, blow) => total + blow[key], 0);
  const why = listed([...new Set(blows.map((blow) => WHY[blow.why]))]);
  return blows.length ? { sips: sum("sips"), told: sum("told"), water: sum("water"), why } : null;
}

// Who takes what for the last throw, and why.
export function Dealt({ view, but }) {
  const groups = new Map();
  for (const { name } of view.players) {
    const dealt = name !== but && dealtTo(view, name);
    const key = dealt && `${owed(dealt, "")} ${dealt.why}`;
    if (dealt) groups.set(key, { dealt, names: [...(groups.get(key)?.names ?? []), name] });
  }
  return html`<ul class="dealt">
    ${[...groups].slice(0, 4).map(([key, { names, dealt }]) => {
      const everybody = names.length > 2 && names.length === view.players.filter((player) => !player.away && player.name !== but).length;
      return html`<li key="${view.throws}.${key}">
        <b>${everybody ? `Everybody${but ? " else" : ""}` : listed(names, 2)} ${owed(dealt, everybody || names.length === 1 ? "s" : "")}</b> <span>${dealt.why}</span>
      </li>`;
    })}
    ${view.says.map((text) => html`<li class="says ${fit(text)}"><b>${text}</b> <span>house rule</span></li>`)}
    ${view.times.length > 0 && view.phase !== "race" && html`<li class="times">
      ${view.times.map(({ name, seconds }) => `${name} ${seconds.toFixed(2)} s`).join(", ")}</li>`}
  </ul>`;
}

export const FACES = [1, 2, 3, 4, 5, 6];
export const ROLLS = FACES.flatMap((low) => FACES.slice(low - 1).map((high) => [low, high]));
