import { html, useLayoutEffect, useRef } from "/static/vendor/preact-htm.js";
import { note } from "/static/lib/effects.js";
import { Action } from "/static/lib/leading.js";
import { counted, hasLongWord, listed } from "/static/lib/widgets.js";
import { allChips, beingScored, lastRulings, onAppeal, Pitch, Rulings, Scenario, Things } from "./shared.js";

export { bestFirst } from "./shared.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const deviceless = (view) => view.players.filter((player) => player.channel === "table" && view.waiting_on.includes(player.name));

function Pool({ room, chosen }) {
  const name = chosen[0] ?? deviceless(room.view)[0]?.name;
  return html`<div class="pool">${allChips(room.view).map((chip) => html`
    <${name && !chip.name ? "button" : "span"} key=${chip.number} id="chip-${chip.number}" class="chip ${chip.name ? "taken" : hasLongWord(chip.thing) ? "long" : ""}"
      onClick=${name && !chip.name ? () => room.tap(`${name}: ${chip.number}`, chip.number) : null}>
      ${!chip.name && html`<b>${chip.number}</b><span>${chip.thing}</span>`}
    <//>`)}
    ${name && html`<span class="picker" role="status">${name} picks</span>`}
  </div>`;
}

function Doing({ room, chosen }) {
  const { view } = room;
  const pitch = beingScored(view);
  const each = (words, label) => deviceless(view).slice(0, 6).map(({ name }) => html`<${Action} room=${room} words="${name}: ${words}">${label(name)}<//>`);
  switch (view.phase) {
    case "scenario":
      return html`<h1>${view.judge} is inventing a disaster</h1>`;
    case "grab":
      return view.made_up ? html`<h1>Make up any three Things!</h1>` : html`<${Pool} room=${room} chosen=${chosen} />`;
    case "pitch":
      return html`<h1>How do you survive?</h1><p class="aside">Waiting for plans from ${listed(view.waiting_on)}</p>
        <div class="row">${view.judge && each("aloud", (name) => `${name} tells it aloud`)}</div>`;
    case "score":
      if (!pitch) return html`<${Rulings} rulings=${lastRulings(view, view.rulings.at(-1)?.name)} /><h1>Any last appeals?</h1>`;
      return html`<${Pitch} key=${pitch.name} pitch=${pitch} />
        ${!view.waiting_on.length ? html`<p class="aside">The host is thinking...</p>` : html`<div class="row"><span class="aside">${view.judge}, how many work?</span>
          ${[0, ...pitch.things.map((_, n) => n + 1)].map((count) => html`<${Action} room=${room} kind="" words="${view.judge}: ${count}">${count}<//>`)}
        </div>`}`;
    case "appeal":
      return html`<${Pitch} pitch=${onAppeal(view)} /><h1>The ${view.appeal.thing} was refused. Fair or unfair?</h1>
        <div class="row">${each("fair", (name) => `${name}: fair`)}${each("unfair", (name) => `${name}: unfair`)}</div>`;
    case "tiebreak":
      return html`<h1>${view.pitcher} draws blind</h1>
        <${Things} things=${view.players.find((player) => player.name === view.pitcher)?.things ?? []} />
        <div class="row">${each("done", (name) => `${name} is done`)}</div>`;
    case "vote":
      return html`<h1>Who survives? Vote!</h1>
        <div class="rivals">${view.pitches.slice(0, 4).map((each) => html`<${Pitch} pitch=${each} />`)}</div>
        ${deviceless(view)[0] && html`<p class="aside">Tap the seat that ${deviceless(view)[0].name} votes for.</p>`}`;
    default:
      return null;
  }
}

export function Stage({ room, chosen }) {
  const { view } = room;
  if (view.phase === "first_judge") {
    return html`<h1 class="grand">Who used a porta-potty most recently?</h1><p class="aside">The first to say ME is the first judge.</p>`;
  }
  return html`<${Scenario} view=${view.appeal ? onAppeal(view) : view} /><${Doing} room=${room} chosen=${chosen} />`;
}

// A grabbed chip flies from its place in the pool to its holder's hand.
function Held({ thing, number, n }) {
  const element = useRef();
  useLayoutEffect(() => {
    const from = document.getElementById(`chip-${number}`)?.getBoundingClientRect();
    const to = element.current.getBoundingClientRect();
    if (!from || calm.matches) return;
    const start = `translate(${from.x - to.x}px, ${from.y - to.y}px) scale(1.5)`;
    element.current.animate({ transform: [start, "none"] }, { duration: 650, easing: "cubic-bezier(.5, 0, .2, 1)" });
  }, []);
  return html`<span ref=${element} class="chip hue-${n}">${thing}</span>`;
}

export function Seat({ view, player }) {
  const award = view.awards.findLast((each) => each.name === player.name);
  const fresh = award && (award.round === view.round || view.phase === "grab") && !view.survivors.length;
  const title = view.judge === player.name ? "Judge" : view.survivors.includes(player.name) ? "Survivor" : player.ready && !(fresh && award.round === view.round) ? "✓ Plan in" : "";
  return html`
    ${title && html`<span class="title">${title}</span>`}
    <span class="held">${player.things.map((thing, n) => html`
      <${Held} key=${thing} thing=${thing} n=${n} number=${view.held.find((chip) => chip.thing === thing)?.number} />`)}</span>
    ${fresh && html`<span class="landed" key=${award.round}>+${award.count}<span class="unseen"> rations</span></span>`}`;
}

export const encore = (view) => view.most_cheered && html`<div class="encore"><h2>The plan of the night</h2><${Pitch} pitch=${view.most_cheered} /></div>`;

export const heading = (view) => (view.survivors.length ? "Tie-break" : view.round && `Round ${view.round}`);

export const score = (player) => counted(player.rations, "ration");

export const won = "survived best";

export const tableWords = ({ phase }) => (phase === "grab" ? [["whistle", "Whistle"], ["redraw", "New card"]] : []);

const whistle = () => Array.from({ length: 16 }, (_, n) => note("sine", n % 2 ? 2750 : 2450, n * 0.035, 0.09));
const clink = () => note("triangle", 900, 0, 0.08);
const chime = () => [660, 990].map((pitch, n) => note("triangle", pitch, n * 0.09, 0.25));

export function effect(before, view) {
  if (before.phase === "grab" && view.phase !== "grab") return whistle;
  if (view.held?.length > before.held?.length) return clink;
  return JSON.stringify(view.awards?.at(-1)) !== JSON.stringify(before.awards?.at(-1)) && chime;
}

export function seatTap(view, player) {
  const [voter] = deviceless(view);
  if (view.phase === "first_judge" && !player.away) return { words: `go ${player.name}` };
  if (view.phase === "vote" && voter && view.survivors.includes(player.name)) return { words: `${voter.name}: ${player.name}` };
  return view.phase === "grab" && deviceless(view).includes(player) ? { most: 1 } : null;
}
