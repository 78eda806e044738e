// What kind of evening it is: choosing one on the front page, and showing it in the lobby.

import { html } from "../vendor/preact-htm.js";
import { about } from "../games/catalog.js";
import { Action } from "./buttons.js";
import { offered } from "./options.js";

const changed = (game, options) => offered(game, options).filter(({ name }) => options[name] !== about(game).defaults[name]);

// The one whose own options all hold. Of several, it is the one that has the most.
function eveningOf(game, options) {
  const holding = about(game).evenings.filter((evening) => Object.entries(evening.options).every(([name, value]) => options[name] === value));
  return holding.sort((a, b) => Object.keys(b.options).length - Object.keys(a.options).length)[0];
}

function inWords({ name, label, choices }, value) {
  const words = choices.find(([each]) => each === value)?.[1] ?? value;
  return !choices.length ? label : typeof value === "number" || name.endsWith("_seconds") ? `${label}: ${words}` : words;
}

export const Evenings = ({ game, chosen, choose }) => game.evenings.length > 0 && html`<fieldset class="evenings">
  <legend>What kind of evening?</legend>
  ${game.evenings.map(({ title, blurb }) => html`<label key=${title} class="evening">
    <input type="radio" name="evening" checked=${title === chosen.title} onChange=${() => choose(title)} />
    <strong>${title}</strong><span>${blurb}</span>
  </label>`)}
</fieldset>`;

function Shortcut({ room }) {
  const { option, value, minutes } = room.view.shortcut;
  const control = about(room.view.game).options.find(({ name }) => name === option);
  const how = option === "minutes" || !control ? "" : `: ${inWords(control, value)}`;
  return html`<${Action} room=${room} press=${{ move: "set", text: option, value }}>Make it ${minutes} minutes${how}<//>`;
}

export function Chosen({ room, leads }) {
  const { game, options, minutes, shortcut } = room.view;
  const evening = eveningOf(game, options);
  const length = options.minutes ? `${minutes} minutes` : minutes ? `About ${minutes} minutes` : "No set end";
  const details = changed(game, options).filter(({ name }) => name !== "minutes" && !name.endsWith("_seconds"));
  return html`<div class="chosen">
    <ul aria-label="How we play">
      ${evening && html`<li><b>${evening.title}</b></li>`}<li>${length}</li>
      ${details.map((control) => html`<li key=${control.name}>${inWords(control, options[control.name])}</li>`)}
    </ul>
    ${room.view.plans_leave && html`<p>Plans, cards and names leave the host's machine, for an AI model. Phone numbers never do.</p>`}
    ${leads && shortcut && html`<${Shortcut} room=${room} />`}
  </div>`;
}
