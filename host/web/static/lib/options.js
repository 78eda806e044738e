// A room's options, as the front page and the leader set them.

import { html } from "../vendor/preact-htm.js";
import { about } from "../games/catalog.js";

const EVERY_GAME = [["family", "Family night: clean words, and no drinking"]];

export function Options({ game, options, set }) {
  const shown = [...about(game).options, ...EVERY_GAME].filter(([, , , applies]) => applies?.(options) ?? true);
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
