// The front page: open a room, or type a code.

import { html, useEffect, useErrorBoundary, useState } from "./vendor/preact-htm.js";
import { about, GAMES, show } from "./games/catalog.js";
import { request } from "./lib/api.js";
import { Options } from "./lib/options.js";
import { counted, Logo, Notice, onSubmit } from "./lib/widgets.js";

function Join() {
  const [code, setCode] = useState("");
  return html`
    <form class="panel join" onSubmit=${onSubmit(() => location.assign(`/join/${code.replace(/\D/g, "")}`))}>
      <h2><label for="code">Got a room's code?</label></h2>
      <div class="words">
        <input id="code" inputmode="numeric" pattern="(\\s*\\d){4,}\\s*" title="Four digits or more" placeholder="4821"
          required autocomplete="off" onInput=${(event) => setCode(event.target.value)} />
        <button>Join</button>
      </div>
    </form>`;
}

function Deck({ deck, setDeck, upload, setUpload, setTrouble }) {
  const [names, setNames] = useState([]);
  useEffect(() => void request("/decks").then((answer) => setNames(answer.decks), () => {}), []);
  async function preview({ target }) {
    const [file] = target.files;
    setUpload(null);
    setTrouble("");
    try {
      if (file) setUpload({ file, ...(await request("/decks/check", { body: file, seconds: 60 })) });
    } catch (trouble) {
      setTrouble(`${file.name}: ${trouble.message}`);
      target.value = "";
    }
  }
  return html`
    ${names.length > 1 && !upload && html`<label>Deck
      <select value=${deck ?? names[0]} onChange=${(event) => setDeck(event.target.value)}>
        ${names.map((name) => html`<option>${name}</option>`)}
      </select>
    </label>`}
    <label>Your own deck: a spreadsheet or a text file<input type="file" onChange=${preview} /></label>
    <div role="status">${upload && html`<div class="card preview">
      <strong>${counted(upload.scenarios.length, "scenario")}, ${counted(upload.things.length, "Thing")}</strong>
      <ul>${upload.scenarios.slice(0, 3).map((text) => html`<li>${text}</li>`)}</ul>
      <p>${upload.things.slice(0, 12).join(", ")}</p>
      ${upload.skipped && html`<strong>Left out or guessed</strong><ul>${upload.skipped.map((note) => html`<li>${note}</li>`)}</ul>`}
    </div>`}</div>`;
}

// One game's fault must not take the others off the page.
function Artwork({ Art }) {
  const [error] = useErrorBoundary(console.error);
  return html`<span class="art" aria-hidden="true">${Art && !error && html`<${Art} />`}</span>`;
}

// What was picked for a room's own option follows from game to game. A game's option stays with that game.
function usePicks(game) {
  const [picks, setPicks] = useState({});
  const key = (name) => (game.of_the_room.includes(name) ? name : `${game.name}/${name}`);
  const names = Object.keys(game.defaults).filter((name) => key(name) in picks);
  const picked = Object.fromEntries(names.map((name) => [name, picks[key(name)]]));
  return { picked, set: (name, value) => setPicks({ ...picks, [key(name)]: value }) };
}

function Open() {
  const [game, setGame] = useState(GAMES[0]);
  const { picked, set } = usePicks(game);
  const [upload, setUpload] = useState(null);
  const [password, setPassword] = useState("");
  const [trouble, setTrouble] = useState("");
  const [busy, setBusy] = useState(false);
  async function open() {
    if (busy) return;
    setBusy(true);
    try {
      const { code, token } = await request("/rooms", { json: { game: game.name, options: picked, password } });
      if (upload) {
        const name = encodeURIComponent(upload.file.name.replace(/\.\w+$/, ""));
        await request(`/rooms/${code}/deck?name=${name}`, { token, method: "PUT", body: upload.file, seconds: 60 });
      }
      location.assign(`/screen/${code}#${token}`);
    } catch (failure) {
      setTrouble(failure.message);
    }
    setBusy(false);
  }
  const cards = GAMES.map(({ name }) => about(name));
  return html`
    <form class="panel open" onSubmit=${onSubmit(open)}>
      <fieldset class="games">
        <legend><h2>Or start a party</h2></legend>
        ${cards.map(({ name, title, blurb, players, Art }, at) => html`<label class="game">
          <input type="radio" name="game" checked=${game.name === name} onChange=${() => setGame(GAMES[at])} />
          <${Artwork} Art=${Art} />
          <strong>${title}</strong>
          <span>${blurb}</span>
          <small>${players}</small>
        </label>`)}
      </fieldset>
      <${Options} game=${game.name} options=${{ ...game.defaults, ...picked }} set=${set} />
      ${game.has_decks && html`<${Deck} deck=${picked.deck} setDeck=${(name) => set("deck", name)} ...${{ upload, setUpload, setTrouble }} />`}
      ${document.body.dataset.password && html`<label>The host's password
        <input type="password" required onInput=${(event) => setPassword(event.target.value)} />
      </label>`}
      <${Notice} text=${trouble} />
      <button class="big">Open a room</button>
      <small>This device becomes the big screen. Friends join from their phones.</small>
    </form>`;
}

show(() => html`<main>
  <header><h1><${Logo} /></h1><p>The party host that talks. Nothing to install, nothing to learn.</p></header>
  <${Join} />
  <${Open} />
</main>`);
