import { html } from "/static/vendor/preact-htm.js";

export const blurb = "Grab three odd Things, and explain how they save your life.";
export const players = "3 to 16, or solo against the host";
export const Art = () => ["fez", "goat", "kazoo"].map((thing, n) => html`<span class="chip hue-${n}">${thing}</span>`);
