// What both pages show of 3 Things.

import { html } from "../vendor/preact-htm.js";
import { counted, fit } from "../lib/widgets.js";

export const Scenario = ({ view }) => html`
  <blockquote key=${view.scenario} class="card scenario ${fit(view.scenario ?? "")}">${view.scenario ?? "A blank card!"}</blockquote>`;

export const Things = ({ things }) => html`
  <ul class="things">${things.map((thing, n) => html`<li key=${thing} class="chip hue-${n}">${thing}</li>`)}</ul>`;

// Every chip keeps its place, so that none moves away under a thumb.
export const allChips = (view) => [...view.pool, ...view.held].sort((a, b) => a.number - b.number);

export const beingScored = (view) => view.pitches.findLast((pitch) => pitch.name === view.pitcher);

export const Pitch = ({ pitch, children }) => html`
  <figure class="pitch">
    <figcaption><b>${pitch.name}</b>${children ?? html`<${Things} things=${pitch.things} />`}
      ${pitch.cheers.length > 0 && html`<span class="cheers" key=${pitch.cheers.length}>${counted(pitch.cheers.length, "cheer")}</span>`}
    </figcaption>
    <p class=${fit(pitch.plan)} tabindex="0">${pitch.plan || html`<i>Nothing in writing. Hear them out!</i>`}</p>
  </figure>`;
