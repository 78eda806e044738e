// The front page: open a room, type a code, or go back to a room.

import { html, useErrorBoundary, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { about, GAMES, show } from "./games/catalog.js";
import { request } from "./lib/api.js";
import { recallBests } from "./lib/bests.js";
import { Decks, uploadDeck } from "./lib/decks.js";
import { Evenings } from "./lib/evening.js";
import { Options } from "./lib/options.js";
import { keep, recall } from "./lib/kept.js";
import { openPlaces, rememberPlace } from "./lib/places.js";
import { WaysIn } from "./lib/ways-in.js";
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

function Places() {
  const [places, setPlaces] = useState(null);
  useLayoutEffect(() => void openPlaces().then(setPlaces), []);
  return places?.length > 0 && html`<nav class="panel places" aria-label="Your open rooms">
    <h2>Back to your party</h2>
    ${places.map(({ page, code, token, label }) => html`<a href="/${page}/${code}#${token}"><b>${code}</b>${label}</a>`)}
  </nav>`;
}

// A deck file, and the host's check of it, which opening a room waits for.
function useUpload(setTrouble) {
  const [summary, setSummary] = useState(null);
  const upload = useRef({ file: null, passed: Promise.resolve(true) }).current;
  async function check(input, file) {
    const found = await request("/decks/check", { body: file, seconds: 60 }).catch((trouble) => trouble);
    if (upload.file !== file) return upload.passed;
    if (!(found instanceof Error)) return setSummary(found) ?? true;
    setTrouble(`${file.name}: ${found.message}`);
    input.value = "";
    Object.assign(upload, { file: null, passed: Promise.resolve(true) });
    return false;
  }
  function take(input) {
    setSummary(null);
    setTrouble("");
    [upload.file] = input.files;
    upload.passed = upload.file ? check(input, upload.file) : Promise.resolve(true);
  }
  return { upload, summary, take };
}

const Preview = ({ summary }) => html`<div role="status">${summary && html`<div class="card preview">
  <strong>${counted(summary.scenarios.length, "scenario")}, ${counted(summary.things.length, "Thing")}</strong>
  <ul>${summary.scenarios.slice(0, 3).map((text) => html`<li>${text}</li>`)}</ul>
  <p>${summary.things.slice(0, 12).join(", ")}</p>
  ${summary.skipped && html`<strong>Left out or guessed</strong><ul>${summary.skipped.map((note) => html`<li>${note}</li>`)}</ul>`}
</div>`}</div>`;

// One game's fault must not take the others off the page.
function Artwork({ Art }) {
  const [error] = useErrorBoundary(console.error);
  return html`<span class="art" aria-hidden="true">${Art && !error && html`<${Art} />`}</span>`;
}

// An evening's options, under what was picked by hand. Choosing another evening starts afresh.
// What was picked for a room's own option follows from game to game. A game's option stays with that game.
function usePicks(game) {
  const [picks, setPicks] = useState({});
  const [title, setTitle] = useState("");
  const evening = game.evenings.find((each) => each.title === title) ?? game.evenings[0];
  const key = (name) => (game.of_the_room.includes(name) ? name : `${game.name}/${name}`);
  const names = Object.keys(game.defaults).filter((name) => key(name) in picks);
  const picked = { ...evening?.options, ...Object.fromEntries(names.map((name) => [name, picks[key(name)]])) };
  function choose(title) {
    setTitle(title);
    setPicks("deck" in picks ? { deck: picks.deck } : {});
  }
  return { picked, evening, choose, set: (name, value) => setPicks({ ...picks, [key(name)]: value }) };
}

// Somebody alone plays on this device, at once. Its big screen stays on the front page's list.
async function sitDown(code, table, name, game) {
  const { token } = await request(`/rooms/${code}/players`, { json: { name, bests: recallBests() } });
  keep("name", name);
  rememberPlace("screen", code, table, `The big screen, ${game.title}`);
  // Where plans leave the machine, the lobby says so first.
  if (!(await request(`/rooms/${code}`, { token })).plans_leave) await request(`/rooms/${code}/say`, { token, json: { press: { move: "go" } } });
  return `/join/${code}#${token}`;
}

function Open() {
  const [game, setGame] = useState(GAMES[0]);
  const { picked, evening, choose, set } = usePicks(game);
  const [player, setPlayer] = useState(recall("name"));
  const [password, setPassword] = useState("");
  const [trouble, setTrouble] = useState("");
  const { upload, summary, take } = useUpload(setTrouble);
  const [busy, setBusy] = useState(false);
  const opened = useRef(new Map()).current; // A room waits here while its player mends a refused name or deck.
  async function open() {
    if (busy) return;
    setBusy(true);
    try {
      if (!game.has_decks || (await upload.passed)) {
        const key = JSON.stringify([game.name, picked, upload.file?.name]);
        if (!opened.has(key)) opened.set(key, await request("/rooms", { json: { game: game.name, options: picked, password, bests: recallBests() } }));
        const { code, token } = opened.get(key);
        if (game.has_decks && upload.file) await uploadDeck(code, token, upload.file);
        location.assign(evening?.alone ? await sitDown(code, token, player.trim(), game) : `/screen/${code}#${token}`);
        opened.clear();
      }
    } catch (failure) {
      if (failure.status !== 400) opened.clear();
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
      <${Evenings} game=${game} chosen=${evening} choose=${choose} />
      <details class="form" open=${!evening}>
        <summary>Change the details${game.has_decks && ", or the cards"}</summary>
        <${Options} game=${game.name} options=${{ ...game.defaults, ...picked }} set=${set} />
        ${game.has_decks && html`<${Decks} deck=${picked.deck} choose=${!summary && ((name) => set("deck", name))} take=${take} />`}
      </details>
      ${document.body.dataset.password && html`<label>The host's password
        <input type="password" required onInput=${(event) => setPassword(event.target.value)} />
      </label>`}
      ${evening?.alone && html`<label>Your name
        <input value=${player} maxlength="24" required autocomplete="given-name" onInput=${(event) => setPlayer(event.target.value)} />
      </label>`}
      <button class="big">${busy ? "Opening..." : evening?.alone ? "Play" : "Open a room"}</button>
      <${Notice} text=${trouble} />
      <small>${evening?.alone ? "You play on this device, which keeps your best." : "This device becomes the big screen. Friends join from their phones."}</small>
      ${game.has_decks && html`<${Preview} summary=${summary} />`}
    </form>`;
}

show(() => html`<main>
  <header><h1><${Logo} /></h1><p>The party host that talks. Nothing to install, nothing to learn.</p><${WaysIn} /></header>
  <${Places} />
  <${Join} />
  <${Open} />
</main>`);
