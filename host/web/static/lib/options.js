// A room's options, as the front page and the leader set them.

import { html } from "../vendor/preact-htm.js";
import { about } from "../games/catalog.js";

export function Options({ game, options, set }) {
  const shown = about(game).options.filter(({ only_with }) => !only_with || options[only_with.option] === only_with.value);
  return shown.map(({ name, label, choices }) => {
    if (!choices.length) {
      return html`<label class="switch" key=${name}>
        <input type="checkbox" checked=${options[name]} onChange=${(event) => set(name, event.target.checked)} />${label}
      </label>`;
    }
    return html`<fieldset class="choice" key=${name}>
      <legend>${label}</legend>
      ${choices.map(([value, words]) => html`<label>
        <input type="radio" name="option.${name}" checked=${options[name] === value} onChange=${() => set(name, value)} />
        <span>${words}</span>
      </label>`)}
    </fieldset>`;
  });
}
