// Choosing a deck, on the front page and in an open room.

import { html, useEffect, useState } from "../vendor/preact-htm.js";
import { request } from "./api.js";

export function uploadDeck(code, token, file) {
  const name = encodeURIComponent(file.name.replace(/\.\w+$/, ""));
  return request(`/rooms/${code}/deck?name=${name}`, { token, method: "PUT", body: file, seconds: 60 });
}

// `take` is given the file's input whenever that changes.
export function Decks({ deck, choose, take }) {
  const [installed, setInstalled] = useState([]);
  useEffect(() => void request("/decks").then((answer) => setInstalled(answer.decks), () => {}), []);
  const names = [...new Set([...installed, deck].filter(Boolean))];
  return html`
    ${names.length > 1 && choose && html`<label>Deck
      <select value=${deck ?? names[0]} onChange=${(event) => choose(event.target.value)}>
        ${names.map((name) => html`<option value=${name}>${name}</option>`)}
      </select>
    </label>`}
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
