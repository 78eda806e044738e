// A Thing's picture: its own, that of a Thing which it names, an emoji, or none.

import { html, useLayoutEffect, useState } from "/static/vendor/preact-htm.js";
import { sleep } from "/static/lib/api.js";

const RETRY_MS = 5000;
const drawn = new Set();
let emoji = new Map();
let fetched;
let arrived = false;

// The symbols go into the page, since its policy lets <use> load no file.
async function fetchSprite() {
  const answer = await fetch(new URL("things.svg", import.meta.url)).catch(() => null);
  const text = answer?.ok && (await answer.text().catch(() => null));
  if (!text) return sleep(RETRY_MS).then(fetchSprite);
  const sprite = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const symbol of sprite.querySelectorAll("symbol")) {
    drawn.add(symbol.id);
    symbol.id = `thing-${symbol.id}`;
  }
  sprite.setAttribute("class", "unseen");
  sprite.setAttribute("aria-hidden", "true");
  document.body.prepend(sprite);
}

async function fetchBoth() {
  const [table] = await Promise.all([import("./emoji.js").catch(() => null), fetchSprite()]);
  emoji = table?.EMOJI ?? emoji;
  arrived = true;
}

export function fetchPictures() {
  fetched ??= fetchBoth();
  return fetched;
}

const singularsAndPlurals = (name) => [name, name.replace(/s$/, ""), name.replace(/es$/, ""), name.replace(/ies$/, "y"), `${name}s`];

// Every run of its words: those that end last come first, and of those the longest.
function namesIn(thing) {
  const words = thing.normalize("NFD").toLowerCase().replace(/\p{M}|['’]s\b/gu, "").match(/[a-z0-9]+/g) ?? [];
  const runs = words.flatMap((_, last) => words.slice(0, last + 1).map((_, first) => words.slice(first, last + 1).join("-")).reverse());
  return runs.reverse().flatMap(singularsAndPlurals);
}

function pictureOf(thing) {
  const names = namesIn(thing);
  const id = names.find((name) => drawn.has(name));
  if (id) return html`<svg class="picture" viewBox="0 0 32 32" aria-hidden="true"><use href="#thing-${id}" /></svg>`;
  const sign = emoji.get(names.find((name) => emoji.has(name)));
  return sign ? html`<i class="picture" aria-hidden="true" data-emoji=${sign} />` : null;
}

export function Picture({ thing }) {
  const [ready, setReady] = useState(arrived);
  useLayoutEffect(() => void (ready || fetchPictures().then(() => setReady(true))), []);
  return ready ? pictureOf(thing) : html`<i class="picture" aria-hidden="true" />`;
}
