// Choosing a deck, on the front page and in an open room.

import { html, useLayoutEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { Action } from "./buttons.js";
import { isRunning, onSubmit } from "./widgets.js";

export function uploadDeck(code, token, file) {
  const name = encodeURIComponent(file.name.replace(/\.\w+$/, ""));
  return request(`/rooms/${code}/deck?name=${name}`, { token, method: "PUT", body: file, seconds: 60 });
}

// All of them together are the `whole` deck. The last one that is ticked stays so.
function Packs({ packs, deck, whole, choose }) {
  const names = packs.map(({ name }) => name);
  const ticked = names.filter((name) => deck === whole || deck.split("+").includes(name));
  function tick(name, box) {
    const next = names.filter((each) => (each === name ? box.checked : ticked.includes(each)));
    if (next.length) choose(next.length === names.length ? whole : next.join("+"));
    else box.checked = true;
  }
  return html`<fieldset class="choice">
    <legend>Packs of cards</legend>
    ${names.map((name) => html`<label>
      <input type="checkbox" checked=${ticked.includes(name)} onChange=${(event) => tick(name, event.target)} /><span>${name[0].toUpperCase()}${name.slice(1)}</span>
    </label>`)}
  </fieldset>`;
}

// `take` is given the file's input whenever that changes.
export function Decks({ deck, choose, take }) {
  const [{ decks, packs }, setOffer] = useState({ decks: [], packs: [] });
  useLayoutEffect(() => void request("/decks").then(setOffer, () => {}), []);
  const [whole] = decks;
  const ofPacks = !deck || deck === whole || deck.split("+").every((part) => packs.some(({ name }) => name === part));
  const names = [...new Set(ofPacks ? decks : [...decks, deck])];
  return html`
    ${names.length > 1 && choose && html`<label>Deck
      <select value=${ofPacks ? whole : deck} onChange=${(event) => choose(event.target.value)}>
        ${names.map((name) => html`<option value=${name}>${name}</option>`)}
      </select>
    </label>`}
    ${ofPacks && packs.length > 0 && choose && html`<${Packs} packs=${packs} deck=${deck ?? whole} whole=${whole} choose=${choose} />`}
    <label>Your own deck: a spreadsheet or a text file<input type="file" onChange=${(event) => take(event.target)} /></label>`;
}

export function RoomDeck({ room }) {
  async function take(input) {
    const [file] = input.files;
    if (!file) return;
    room.tell(`Reading ${file.name}...`, { understood: "set" });
    await uploadDeck(room.code, room.token, file).then(
      ({ deck, skipped = [] }) => room.tell([`The next cards come from ${deck}.`, ...skipped].join(" "), { understood: "set" }),
      (trouble) => room.tell(`${file.name}: ${trouble.message}`),
    );
    input.value = "";
  }
  return html`
    <${Decks} deck=${room.view.options.deck} choose=${(value) => room.tap({ move: "set", text: "deck", value })} take=${take} />
    ${!isRunning(room.view) && html`<${Theme} room=${room} />`}`;
}

function Theme({ room }) {
  const [text, setText] = useState("");
  const ask = async () => (await room.tap({ move: "theme", text })) && room.open({ name: "deck" });
  return html`<form class="words" onSubmit=${onSubmit(ask)}>
    <input aria-label="A theme for a new deck" placeholder="A theme for a new deck" required maxlength="80" autocomplete="off"
      value=${text} onInput=${(event) => setText(event.target.value)} />
    <button class="plain">Write it</button>
  </form>`;
}

// Among the notices, for whoever is to say OK.
export function DeckNotice({ room }) {
  const deck = room.view.themed_deck;
  return deck && !room.sheet && html`<div><p class="knock">
    <span tabindex="0">${deck.scenarios.length ? "Your deck is ready." : "I'm writing your deck."}</span>
    <button class="plain" onClick=${() => room.open({ name: "deck" })}>${deck.scenarios.length ? "Read it" : "Show"}</button>
  </p></div>`;
}

// In a sheet. The buttons come after the cards, so that nobody passes them unseen.
export function ThemedDeck({ room }) {
  const deck = room.view.themed_deck;
  if (!deck) return html`<p role="status">No deck came, or it was dropped. Try again, or have the owner run partyhost doctor.</p><${Theme} room=${room} />`;
  const drop = (label) => html`<${Action} room=${room} move="drop_deck">${label}<//>`;
  if (!deck.scenarios.length) return html`<p role="status">I'm writing a deck about ${deck.theme}. That can take a minute or two.</p>${drop("Never mind")}`;
  return html`
    <p role="status"><b>A deck about ${deck.theme}.</b> Nothing in it is used until you say OK.</p>
    <ol class="themed">${deck.scenarios.map((scenario) => html`<li class="card">${scenario}</li>`)}</ol>
    ${deck.things.length > 0 && html`<p><b>Things:</b> ${deck.things.join(", ")}.</p>`}
    <div class="row"><${Action} room=${room} kind="" press=${{ move: "use_deck", numbers: [deck.number] }}>OK, play it<//>${drop("No")}</div>`;
}
