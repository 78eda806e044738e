// The leader's controls, which the big screen has too.

import { html, useState } from "../vendor/preact-htm.js";
import { GAMES } from "../games/catalog.js";
import { Options } from "./options.js";
import { onSubmit } from "./widgets.js";

export const isRunning = (view) => !["lobby", "over"].includes(view.phase);

export const Action = ({ room, words, kind = "plain", children }) =>
  html`<button class=${kind} data-closes onClick=${() => room.tap(words)}>${children}</button>`;

// Whatever ends a game or a seat takes two taps.
export function Confirmed({ room, words, children }) {
  const [asked, setAsked] = useState(false);
  function press(event) {
    if (asked) room.tap(words);
    else event.stopPropagation();
    setAsked(!asked);
  }
  return html`<button class="plain" data-closes=${asked || null} onBlur=${() => setAsked(false)} onClick=${press}>
    ${asked ? "Sure? Tap again" : children}
  </button>`;
}

export function Starters({ room }) {
  const { view } = room;
  const others = GAMES.filter((game) => game.name !== view.game);
  const enough = view.players.filter((player) => !player.away).length >= view.needs;
  return html`<div class="row">
    ${enough && html`<${Action} room=${room} kind="big" words="go">${view.phase === "over" ? "Play again" : "Start"}<//>`}
    ${others.map(({ title }) => html`<${Action} room=${room} words="play ${title}">Switch to ${title}<//>`)}
  </div>`;
}

// The leader and the table answer any request for a seat. A player answers for their own, and may help a leader who is locked out.
export function Knocks({ room }) {
  const { knocking, leader, you } = room.view;
  const leads = !you || you.name === leader;
  // One at a time, so that the game stays in sight.
  const name = [you?.name, leader, ...(leads ? knocking : [])].find((each) => knocking.includes(each));
  const own = name === you?.name;
  return name && html`<p class="knock" key=${name}>
    <span>
      ${own ? "Another device asks for your seat." : `Somebody asks for ${name}'s seat.`}
      ${!leads && !own && ` You can let them in once ${name}'s old device has been silent for a minute.`}
    </span>
    ${(leads || !own) && html`<${Action} room=${room} words="admit ${name}">${own ? "That's me" : "It's really them"}<//>`}
    ${(leads || own) && html`<${Action} room=${room} words="decline ${name}">${own ? "Not me" : "Turn away"}<//>`}
  </p>`;
}

function Gone({ room }) {
  const { gone, players } = room.view;
  const kicked = new Map(gone.map((each) => [each.name, each.kicked]));
  for (const player of players) kicked.delete(player.name);
  return kicked.size > 0 && html`<h3>Gone</h3><ul class="roster">
    ${[...kicked].map(([name, out]) => html`<li key=${name}>
      <span>${name} <small>${out ? "was removed" : "left"}</small></span>
      ${out ? html`<${Action} room=${room} words="admit ${name}">Let back in<//>` : html`<${Confirmed} room=${room} words="kick ${name}">Shut out<//>`}
    </li>`)}
  </ul>`;
}

export function RoomControls({ room }) {
  const { view } = room;
  const [name, setName] = useState("");
  const names = view.players.map((player) => player.name);
  const moveUp = (at) => room.tap(`seats ${names.map((_, i) => names[i === at ? at - 1 : i === at - 1 ? at : i]).join(", ")}`, at);
  return html`
    <div class="row">
      <${Action} room=${room} words=${view.locked ? "unlock" : "lock"}>${view.locked ? "Unlock" : "Lock"} the room<//>
      ${isRunning(view) && html`<${Confirmed} room=${room} words="finish">Finish the game<//>`}
    </div>
    <${Options} game=${view.game} options=${view.options} set=${(option, value) => room.tap(`set ${option} ${value}`, option + value)} />
    <form class="words" onSubmit=${onSubmit(async () => (await room.tap(`add ${name},`)) && setName(""))}>
      <input id="friends" aria-label="Friends with no phone" placeholder="Friends with no phone: Ana, Bo" maxlength="400" required
        value=${name} onInput=${(event) => setName(event.target.value)} />
      <button class="plain">Add</button>
    </form>
    <ol class="roster" aria-label="Seats, clockwise">
      ${names.map((each, at) => html`<li key=${each}>
        <span>${each}</span>
        ${at > 0 && html`<button class="plain" aria-label="Move ${each} up a seat" onClick=${() => moveUp(at)}>↑</button>`}
        ${each !== view.you?.name && html`<${Confirmed} room=${room} words="kick ${each}">Remove<//>`}
      </li>`)}
    </ol>
    <${Gone} room=${room} />`;
}
