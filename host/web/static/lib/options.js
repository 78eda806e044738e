// A room's options, as the front page and the leader set them.

import { html } from "../vendor/preact-htm.js";

const OPTIONS = {
  "3man": [
    ["dice", "Dice", { host: "The host throws", real: "We have real dice" }],
    ["drinks", "Play for", { sips: "Sips", points: "Points only" }],
    ["race", "Races", { table: "At the table", buttons: "By button, from afar" }],
    ["sloppy", "A die off the table costs 1"],
    ["spill", "A spill empties the glass"],
  ],
  "3things": [
    ["things", "Things", { chips: "Race for chips", free: "Make them up" }],
    ["judge", "Judge", { players: "We take turns", auto: "The host judges" }],
    ["laps", "Turns as judge, each", [1, 2, 3, 4, 5], (options) => options.judge !== "auto"],
    ["rounds", "Rounds", [3, 6, 10, 15], (options) => options.judge === "auto"],
  ],
};
const EVERY_GAME = [["family", "Family night: clean words, and no drinking"]];

export function Options({ game, options, set }) {
  const shown = [...(OPTIONS[game] ?? []), ...EVERY_GAME].filter(([, , , applies]) => applies?.(options) ?? true);
  return shown.map(([name, label, values]) => {
    if (!values) {
      return html`<label class="switch" key=${name}>
        <input type="checkbox" checked=${options[name]} onChange=${(event) => set(name, event.target.checked)} />${label}
      </label>`;
    }
    const choices = Array.isArray(values) ? values.map((value) => [value, value]) : Object.entries(values);
    return html`<fieldset class="choice" key=${name}>
      <legend>${label}</legend>
      ${choices.map(([value, words]) => html`<label>
        <input type="radio" name=${name} checked=${options[name] === value} onChange=${() => set(name, value)} />
        <span>${words}</span>
      </label>`)}
    </fieldset>`;
  });
}
