// The installed games, as the server lists them, each with what its own module adds to this page.

import { html, render } from "../vendor/preact-htm.js";
import { sleep } from "../lib/api.js";
import { guardTaps } from "../lib/guard.js";

const PATIENCE_MS = 3000;
const ANY_GAME = { options: [], defaults: {}, evenings: [], won: "won", score: () => "", bestFirst: () => 0 };
const modules = new Map();

export const GAMES = JSON.parse(document.getElementById("games").textContent);

export const about = (name) => ({ title: name, ...ANY_GAME, ...modules.get(name), ...GAMES.find((game) => game.name === name) });

// The winners come first, even where others have the same score.
export function standings(view) {
  const won = (player) => Number(view.winners.includes(player.name));
  return [...view.players].sort((a, b) => won(b) - won(a) || about(view.game).bestFirst(a, b));
}

// Only one game's style sheets apply at a time, so that no two can clash.
export function applyStylesOf(name) {
  for (const link of document.querySelectorAll("link")) {
    if (link.dataset.game && link.sheet) link.sheet.disabled = link.dataset.game !== name;
  }
}

async function load({ name, module }) {
  try {
    if (module) modules.set(name, await import(module));
  } catch (error) {
    console.error(`${module} did not load, so ${name} gets the plain page.`, error);
  }
}

// It waits for the games' modules, but not for ever: a late one takes over from the plain page.
export async function show(Page) {
  const draw = () => render(html`<${Page} />`, document.getElementById("page"));
  const loads = GAMES.map(load);
  guardTaps();
  applyStylesOf(null);
  await Promise.race([Promise.all(loads), sleep(PATIENCE_MS)]);
  draw();
  for (const loading of loads) loading.then(draw);
}
