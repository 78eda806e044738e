import { html } from "/static/vendor/preact-htm.js";
import { counted } from "/static/lib/widgets.js";

export const Stage = ({ room }) => html`<h1 class="total">${room.view.total} of ${room.view.goal}</h1>`;
export const score = (player) => counted(player.wins, "win");
export const bestFirst = (a, b) => b.wins - a.wins;
