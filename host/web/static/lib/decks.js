// Choosing a deck, on the front page and in an open room.

import { html, useEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";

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
  useEffect(() => void request("/decks").then(setOffer, () => {}), []);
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
    const tell = (understood, reply) => room.setAnswer({ understood, reply, at: Date.now() });
    if (!file) return;
    tell("set", `Reading ${file.name}...`);
    await uploadDeck(room.code, room.token, file).then(
      ({ deck, skipped = [] }) => tell("set", [`The next cards come from ${deck}.`, ...skipped].join(" ")),
      (trouble) => tell(null, `${file.name}: ${trouble.message}`),
    );
    input.value = "";
  }
  return html`<${Decks} deck=${room.view.options.deck} choose=${(value) => room.tap({ move: "set", text: "deck", value })} take=${take} />`;
}
