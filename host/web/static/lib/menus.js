// What the menus of both pages hold: one player's actions, those of the game in hand, and the leader's.

import { html } from "../vendor/preact-htm.js";
import { about, GAMES } from "../games/catalog.js";
import { Action, Confirmed, OneLine, Undo } from "./buttons.js";
import { RoomDeck } from "./decks.js";
import { Options } from "./options.js";
import { Pronunciation } from "./voices.js";
import { Recap } from "./recap.js";
import { isRunning, missing } from "./widgets.js";

export function Starters({ room }) {
  const { view } = room;
  const others = GAMES.filter((game) => game.name !== view.game);
  return html`<div class="row">
    ${!missing(view) && html`<${Action} room=${room} kind="big" move="go">${view.phase === "over" ? "Play again" : "Start"}<//>`}
    ${others.map(({ name, title }) => html`<${Action} room=${room} press=${{ move: "play", text: name }}>${view.phase === "over" ? "Play" : "Switch to"} ${title}<//>`)}
    <${Recap} room=${room} />
  </div>`;
}

export function GameActions({ room, leads }) {
  const { view } = room;
  const does = (move, label) => html`<${Action} room=${room} move=${move}>${label}<//>`;
  return html`<div class="row">
    <button class="plain" onClick=${() => room.ask("rules")}>Rules</button>
    ${isRunning(view) && html`<button class="plain" onClick=${() => room.ask("score")}>Score</button>`}
    ${isRunning(view) && (view.paused ? does("resume", "Resume") : [does("wait", "More time"), does("pause", "Pause"), leads && does("skip", "Skip this turn")])}
    <${Undo} room=${room} />
  </div>`;
}

// `room` speaks for that player: their own page, or the table.
export function PlayerActions({ room, me, children }) {
  const { Actions } = about(room.view.game);
  return html`
    ${Actions && html`<${Actions} room=${room} me=${me} />`}
    <div class="row">
      <${Action} room=${room} move=${me.away ? "back" : "away"}>${me.away ? "Back in the game" : "Step away"}<//>
      ${children}
      <${Confirmed} room=${room} press=${{ move: "leave" }}>Leave the room<//>
    </div>
    <${OneLine} room=${room} label="A new name" button="Rename" maxlength="24" press=${(text) => ({ move: "name", text })} />
    <${Pronunciation} room=${room} me=${me} />`;
}

export const AddFriends = ({ room, autofocus }) => html`
  <${OneLine} room=${room} label="Friends with no phone" placeholder="Friends with no phone: Ana, Bo" button="Add" maxlength="400" autofocus=${autofocus}
    press=${(text) => ({ move: "add", words: text.split(",").filter((name) => name.trim()) })} />`;

export function Seats({ room }) {
  const { view } = room;
  const names = view.players.map((player) => player.name);
  const movedUp = (at) => ({ move: "seats", players: [...names.slice(0, at - 1), names[at], names[at - 1], ...names.slice(at + 1)] });
  const on = (move, name) => ({ move, players: [name] });
  const gone = [...new Map(view.gone.map((each) => [each.name, each.kicked]))].filter(([name]) => !names.includes(name));
  return html`
    <ol class="roster" aria-label="Seats, clockwise">
      ${names.map((name, at) => html`<li key=${name}>
        <span>${name}</span>
        ${at > 0 && html`<${Action} room=${room} stays label="Move ${name} up a seat" press=${movedUp(at)}>↑<//>`}
        ${name !== view.you?.name && html`<${Confirmed} room=${room} stays press=${on("kick", name)}>Remove<//>`}
      </li>`)}
    </ol>
    ${gone.length > 0 && html`<ul class="roster" aria-label="Gone">
      ${gone.map(([name, out]) => html`<li key=${name}>
        <span>${name} <small>${out ? "was removed" : "left"}</small></span>
        ${out ? html`<${Action} room=${room} press=${on("admit", name)}>Let back in<//>` : html`<${Confirmed} room=${room} stays press=${on("kick", name)}>Shut out<//>`}
      </li>`)}
    </ul>`}`;
}

export function LeaderActions({ room }) {
  const { view } = room;
  const { Settings, has_decks } = about(view.game);
  return html`
    <div class="row">
      <${Action} room=${room} move=${view.locked ? "unlock" : "lock"}>${view.locked ? "Unlock" : "Lock"} the room<//>
      ${isRunning(view) && html`<${Confirmed} room=${room} press=${{ move: "finish" }}>Finish the game<//>`}
    </div>
    <h3>Seats</h3>
    <${AddFriends} room=${room} />
    <${Seats} room=${room} />
    <h3>How we play</h3>
    <${Options} game=${view.game} options=${view.options} set=${(text, value) => room.tap({ move: "set", text, value })} />
    ${has_decks && html`<${RoomDeck} room=${room} />`}
    ${Settings && html`<${Settings} room=${room} />`}`;
}
