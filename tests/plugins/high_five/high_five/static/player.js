import { html } from "/static/vendor/preact-htm.js";
import { Action } from "/static/lib/buttons.js";

// A button sends words, just as a player could text them.
export const Player = ({ room, mine }) => html`
  <h1 class="total">${room.view.total} of ${room.view.goal}</h1>
  ${mine && ["1", "2"].map((words) => html`<${Action} room=${room} kind="big" words=${words}>Add ${words}<//>`)}`;
