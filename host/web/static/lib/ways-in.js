// Which ways of joining are on. Only the owner's own machine is sent the step that turns on another.

import { html } from "../vendor/preact-htm.js";

export function WaysIn() {
  const { ways, next } = document.body.dataset;
  return html`<p>${ways}${next && html`<br /><small>${next}</small>`}</p>`;
}
