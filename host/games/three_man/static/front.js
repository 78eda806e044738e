import { html } from "/static/vendor/preact-htm.js";
import { Die } from "/static/lib/widgets.js";

export const blurb = "Roll two dice, and pity whoever wears the crown.";
export const players = "2 to 16 players";
export const Art = () => html`<${Die} pips=${3} /><${Die} pips=${5} />`;
