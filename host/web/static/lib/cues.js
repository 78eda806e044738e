// Revealing things in time with this page's voice. What waits for its line keeps its place and its text, and is only
// not painted: nothing moves when it appears, and a screen reader has it at once.

import { createContext, html, useContext } from "../vendor/preact-htm.js";
import { useInterval, useRedraw, useTimeout } from "./hooks.js";

const LONGEST_WAIT_MS = 12_000; // The game's clock runs meanwhile.
const OPENING = 12; // Characters by which a text is found in its line.
const AHEAD = 10; // Characters. Eyes are quicker than ears.

const Voice = createContext(null);

// Outside it, everything shows at once.
export function Cued({ view, speaker, children }) {
  const last = view.phase !== "over" && view.cues.findLast((cue) => speaker.isYetToSay(cue.line))?.line;
  // Writers are revealed one by one, so each has a wait of its own.
  const next = view.cues.find((cue) => cue.shows === "verdict" && speaker.isYetToSay(cue.line))?.line;
  useTimeout(last && (() => speaker.stopWaitingFor(last)), LONGEST_WAIT_MS, [last, next]);
  return html`<${Voice.Provider} value=${{ view, speaker }}>${children}<//>`;
}

// The line that reveals the latest of these. A verdict in several lines shows with the first.
export function lineOf({ cues }, shows, name) {
  const fits = (cue) => cue?.shows === shows && (!name || !cue.name || cue.name === name);
  let at = cues.findLastIndex(fits);
  while (shows === "verdict" && at > 0 && fits(cues[at - 1])) at--;
  return cues[at]?.line;
}

// A test of whether a card, or somebody's plan or verdict, still waits for its line.
export function useUnsaid() {
  const cued = useContext(Voice);
  return (shows, name) => Boolean(cued?.speaker.isYetToSay(lineOf(cued.view, shows, name)));
}

function charactersSaid({ view, speaker }, first, text) {
  const { current } = speaker;
  if (speaker.isYetToSay(first)) return 0;
  if (!current || !(current.id >= first) || first <= speaker.shownUpTo) return Infinity;
  const lines = view.lines.filter(({ id }) => id >= first).map((line) => line.text);
  const start = lines.slice(0, 2).join(" ").toLowerCase().indexOf(text.slice(0, OPENING).toLowerCase().replace(/\s+/g, " "));
  if (start < 0) return Infinity;
  return lines.slice(0, current.id - first).join(" ").length + speaker.progress * current.text.length - start + AHEAD;
}

// How much of a text that is being read out may be shown, to the end of a word.
export function useSaidLength(shows, name, text) {
  const cued = useContext(Voice);
  const redraw = useRedraw();
  const said = cued ? charactersSaid(cued, lineOf(cued.view, shows, name), text) : Infinity;
  const reading = said < text.length;
  useInterval(reading && redraw, 100, [reading]);
  return !reading ? text.length : text.slice(0, Math.max(0, said)).search(/\S*$/);
}
