// What the pages' shared parts need to know of each game.

import { html } from "../vendor/preact-htm.js";
import { Die } from "../lib/widgets.js";

export const CATALOG = {
  "3man": {
    title: "3 Man",
    blurb: "Roll two dice, and pity whoever wears the crown.",
    players: "2 to 16 players",
    Art: () => html`<${Die} pips=${3} /><${Die} pips=${5} />`,
    // Each is a name, a label, the choices unless it is a switch, and when it applies.
    options: [
      ["dice", "Dice", { host: "The host throws", real: "We have real dice" }],
      ["drinks", "Play for", { sips: "Sips", points: "Points only" }],
      ["race", "Races", { table: "At the table", buttons: "By button, from afar" }],
      ["sloppy", "A die off the table costs 1"],
      ["spill", "A spill empties the glass"],
    ],
    score: (player) => player.sips,
    bestFirst: (a, b) => a.sips - b.sips,
    // The words and label of each button in a player's menu, and among the table's controls.
    ownWords: ({ you }) => [["restroom", "Restroom"], you.sober ? ["sober off", "Drink again"] : ["sober", "Points only, for me"]],
  },
  "3things": {
    title: "3 Things",
    blurb: "Grab three odd Things, and explain how they save your life.",
    players: "3 to 16, or even 1 if the host judges",
    Art: () => ["fez", "goat", "kazoo"].map((thing, n) => html`<span class="chip hue-${n}">${thing}</span>`),
    options: [
      ["things", "Things", { chips: "Race for chips", free: "Make them up" }],
      ["judge", "Judge", { players: "We take turns", auto: "The host judges" }],
      ["laps", "Turns as judge, each", [1, 2, 3, 4, 5], (options) => options.judge !== "auto"],
      ["rounds", "Rounds", [3, 6, 10, 15], (options) => options.judge === "auto"],
    ],
    hasDecks: true,
    score: (player) => player.rations,
    bestFirst: (a, b) => b.rations - a.rations,
    tableWords: ({ phase }) => (phase === "grab" ? [["whistle", "Whistle"], ["redraw", "New card"]] : []),
  },
};

const ANY_GAME = { options: [], score: () => "", bestFirst: () => 0, ownWords: () => [], tableWords: () => [] };

export const about = (game) => ({ title: game, ...ANY_GAME, ...CATALOG[game] });
