// How far the finale has got: the places from last to first, and then the epilogue.

import { html, useLayoutEffect, useRef } from "../vendor/preact-htm.js";
import { about } from "../games/catalog.js";
import { lineOf } from "./cues.js";
import { useRedraw } from "./hooks.js";
import { calm, Face, listed } from "./widgets.js";

const WHOLE_MS = 5500;
const SLOWEST_STEP_MS = 1300;
const MS_A_CHARACTER = 65; // As the voice speaks.
const ORDINALS = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const SUSPENSE = "And the results…";

export function headline(view, won = view.winners.length > 1 ? "win" : "wins") {
  const { winners, players, you } = view;
  const gamesOwn = about(view.game).headline?.(view);
  if (gamesOwn) return gamesOwn;
  if (!winners.length) return "What a night!";
  if (winners.includes(you?.name)) return "You win!";
  return winners.length > 1 && winners.length === players.length ? "Everybody wins!" : `${listed(winners, 3)} ${won}!`;
}

export const ordinal = (place) => `${place}${ORDINALS[ordinals.select(place)]}`;

export const Award = ({ standing }) => html`<span class="award"><strong>${standing.title}</strong> <span>${standing.why}</span></span>`;

export const saidIf = (shown) => (shown ? "said" : "unsaid");

export const Standings = ({ view, results }) => html`
  ${results.standings.length > 1 && html`<ol class="roster standings">${results.standings.map((standing) => html`
    <li key=${standing.name} class=${saidIf(results.shows(standing))}>
      <${Face} view=${view} name=${standing.name} />
      <span><b>${ordinal(standing.place)} ${standing.name}</b> <small>${standing.score}</small><${Award} standing=${standing} /></span>
    </li>`)}
  </ol>`}
  <p class="epilogue ${saidIf(results.finished)}">${results.epilogue}</p>`;

// Where another page is the speaker, this one keeps its pace, and so gives nothing away.
function msBefore(view, speaker, lines, step) {
  if (!view.has_speaker || speaker.on || !lines[step]) return Math.min(SLOWEST_STEP_MS, WHOLE_MS / lines.length);
  const from = step ? lines[step - 1] : view.lines.at(-view.fresh_lines).id;
  return view.lines.filter(({ id }) => id >= from && id < lines[step]).reduce((ms, { text }) => ms + text.length * MS_A_CHARACTER, 0);
}

// A step waits for its line, if the voice has it, and is never sooner than a brisk pace allows.
function useSteps(view, speaker, lines) {
  const redraw = useRedraw();
  const state = useRef({ taken: 0, at: 0, sawTheGame: false }).current;
  const unsaid = lines.findIndex((line) => speaker.isYetToSay(line));
  const due = unsaid < 0 ? lines.length : unsaid;
  if (!lines.length) Object.assign(state, { taken: 0, at: 0, sawTheGame: Boolean(view) });
  else if (!state.sawTheGame || (calm.matches && (speaker.on || !view.has_speaker))) state.taken = Math.max(state.taken, due);
  else state.at ||= Date.now();
  useLayoutEffect(() => {
    if (state.taken >= due) return;
    const timer = setTimeout(() => {
      Object.assign(state, { taken: state.taken + 1, at: Date.now() });
      redraw();
    }, state.at + msBefore(view, speaker, lines, state.taken) - Date.now());
    return () => clearTimeout(timer);
  }, [state.taken, due]);
  return state.taken;
}

// Null where the view has no finale.
export function useResults(view, speaker) {
  const standings = view?.finale?.standings ?? [];
  const lastToFirst = [...standings].reverse();
  const lines = standings.length ? [...lastToFirst.map(({ name }) => lineOf(view, "place", name)), lineOf(view, "epilogue")] : [];
  const steps = useSteps(view, speaker, lines);
  const shown = lastToFirst.slice(0, steps);
  return !standings.length ? null : {
    ...view.finale,
    latest: shown.at(-1),
    shows: (standing) => shown.includes(standing),
    of: (name) => standings.find((standing) => standing.name === name),
    decided: steps >= standings.length,
    finished: steps > standings.length,
  };
}
