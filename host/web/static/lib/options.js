// A room's options, as the front page and the leader set them.

import { html } from "../vendor/preact-htm.js";
import { about } from "../games/catalog.js";

function Option({ name, label, choices, value, set }) {
  if (!choices.length) {
    return html`<label class="switch"><input type="checkbox" checked=${value} onChange=${(event) => set(name, event.target.checked)} />${label}</label>`;
  }
  const listed = choices.some(([each]) => each === value) ? choices : [...choices, [value, value]];
  return html`<fieldset class="choice">
    <legend>${label}</legend>
    ${listed.map(([each, words]) => html`<label>
      <input type="radio" name="option.${name}" checked=${value === each} onChange=${() => set(name, each)} /><span>${words}</span>
    </label>`)}
  </fieldset>`;
}

// Those that count, given the others.
export const offered = (game, options) => about(game).options.filter(({ only_with }) => !only_with || only_with.values.includes(options[only_with.option]));

export function Options({ game, options, set }) {
  const shown = offered(game, options);
  const draw = (timers) => shown.filter(({ name }) => name.endsWith("_seconds") === timers)
    .map((option) => html`<${Option} key=${option.name} ...${option} value=${options[option.name]} set=${set} />`);
  return html`${draw(false)}<details class="timers"><summary>Timers</summary>${draw(true)}</details>`;
}
