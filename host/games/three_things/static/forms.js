// The forms, on a player's page or on the big screen. rules/forms.py counts what is in them when time is up.

import { html } from "/static/vendor/preact-htm.js";
import { Action } from "/static/lib/buttons.js";
import { useForm } from "/static/lib/forms.js";
import { useReturned } from "/static/lib/returned.js";
import { counted, onSubmit } from "/static/lib/widgets.js";
import { HAND } from "./actions.js";
import { Picture } from "./pictures.js";
import { Pitch, Things } from "./shared.js";

export function CardForm({ room }) {
  const form = useForm(room, `card ${room.view.round}`);
  return html`<form class="stack" onSubmit=${onSubmit(() => form.submit({ move: "scenario", text: form.text("card") }))}>
    <h1><label for="card">${room.speaksFor ? `${room.who}, invent` : "Invent"} a disaster</label></h1>
    <textarea id="card" rows="3" maxlength="500" required placeholder="In a sentence or two" ...${form.bind("card")} />
    <div class="row"><button class="big">Read it out</button><${Action} room=${room} move="redraw">Draw a card instead<//></div>
  </form>`;
}

export function ThingForm({ room }) {
  const form = useForm(room, `thing ${room.view.round}`);
  useReturned(room, "Thing", (thing) => form.text("thing") || form.set("thing", thing));
  async function grab() {
    const thing = form.text("thing");
    form.clear(); // So that the next can be typed at once.
    if (!(await form.submit({ move: "grab", words: [thing] })) && !form.text("thing")) form.set("thing", thing);
  }
  return html`<form class="words" onSubmit=${onSubmit(grab)}>
    <input aria-label="Make up a Thing" placeholder="Make up a Thing" maxlength="60" required autocomplete="off" ...${form.bind("thing")} />
    <button>Grab</button>
  </form>`;
}

export const usePlanForm = (room) => useForm(room, room.view.survivors.length ? "tiebreak" : `plan ${room.view.round}`);

// Until it is scored. In a tie-break, only in their own turn.
export function mayWrite(view, me) {
  if (view.survivors.length) return view.phase === "tiebreak" && view.pitcher === me.name;
  if (view.phase === "ballot" || view.hands_will_change) return false;
  const scored = view.awards.some((award) => award.name === me.name && award.round === view.round);
  return !scored && me.things.length >= (view.phase === "grab" ? HAND : 1);
}

// As rules/twists.py counts them: the names of their Things are free.
function ownWords(text, things) {
  const words = (each) => ` ${(each.toLowerCase().match(/[\p{L}\p{N}]+(?:['’][\p{L}\p{N}]+)*/gu) ?? []).join("  ")} `;
  const longestFirst = things.map(words).sort((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, thing) => rest.replaceAll(thing, " "), words(text)).split(" ").filter(Boolean).length;
}

// Where the room votes there is one box, since a line for each Thing would tell a page's plan from a texter's.
const WHOLE = "";
export const planFields = (view, me) => (view.secret ? [WHOLE] : me.things);

export function PlanForm({ room, me, form, sent }) {
  const { view } = room;
  const fields = planFields(view, me);
  const typed = fields.filter((field) => form.text(field).trim());
  const blank = fields.filter((thing) => !typed.includes(thing) && (me.uncovered ?? me.things).includes(thing)).length;
  const press = async (what) => (await form.submit(what)) && sent();
  const send = () => press({ move: "plan", fields: Object.fromEntries(fields.map((field) => [field, form.text(field)])) });
  const aloud = () => press({ move: "aloud" });
  const words = ownWords(fields.map(form.text).join("\n"), me.things);
  const empty = !typed.length && !me.plan && !me.aloud;
  return html`<form class="stack plan" onSubmit=${onSubmit(send)}>
    <h1>${view.phase === "score" && view.pitcher === me.name ? "You're up! Send any more now" : "How do you survive?"}</h1>
    ${view.secret ? html`<${Things} things=${me.things} />
      <textarea rows="3" maxlength="1380" aria-label="Your plan" placeholder="How do they save you? Don't sign it." required=${empty} ...${form.bind(WHOLE)} />`
    : me.things.map((thing, n) => html`<label key=${thing}><span class="chip hue-${n}"><${Picture} thing=${thing} />${thing}</span>
      <textarea rows="2" maxlength="460" placeholder="How does it save you?" required=${empty && !n} ...${form.bind(thing)} />
    </label>`)}
    ${view.most_words && html`<p class="aside ${words > view.most_words ? "too-many" : ""}">${words} of ${view.most_words} words</p>`}
    <button class="big">${typed.length && blank ? `Send, with ${blank} left blank` : "Send my plan"}</button>
    <div class="row">
      ${!me.aloud && !view.written_only && html`<button type="button" class="plain" onClick=${aloud}>I'll tell it in person</button>`}
      ${empty && ["grab", "pitch"].includes(view.phase) && html`<${Action} room=${room} move="pass">Sit this round out<//>`}
    </div>
  </form>`;
}

// A plan from the form has a line for each Thing, which then stands on that Thing's button.
function inParts({ things, plan }) {
  const lines = plan.split("\n");
  const owner = (line) => things.find((thing) => line.startsWith(`${thing}: `));
  const parts = things.map((thing) => lines.filter((line) => owner(line) === thing).map((line) => line.slice(thing.length + 2)).join(" "));
  return { parts, rest: lines.filter((line) => !owner(line)).join("\n") };
}

export function VerdictForm({ room, pitch, sent }) {
  const form = useForm(room, `verdict ${pitch.round} ${pitch.things[0]}`);
  const passed = pitch.things.filter((_, n) => form.text(n));
  const { parts, rest } = inParts(pitch);
  const rule = async () => (await form.submit({ move: "count", players: [pitch.name], words: passed, text: form.text("remark") })) && sent?.();
  return html`<form class="stack judging" onSubmit=${onSubmit(rule)}>
    ${(rest || !pitch.plan) && html`<${Pitch} pitch=${{ ...pitch, plan: rest }} whole><span /><//>`}
    <h1>Tap what works for ${pitch.name}</h1>
    <div class="rulings">${pitch.things.map((thing, n) => html`
      <button type="button" class="plain" aria-pressed=${passed.includes(thing)} onClick=${() => form.set(n, form.text(n) ? "" : "yes")}>
        <span><${Picture} thing=${thing} />${thing}</span><b aria-hidden="true">${passed.includes(thing) ? "✓ works" : "no"}</b>${parts[n] && html` <small>${parts[n]}</small>`}
      </button>`)}
    </div>
    <input aria-label="A remark, to be read out" placeholder="A remark, if you like" maxlength="300" autocomplete="off" ...${form.bind("remark")} />
    <button class="big">Give ${counted(passed.length, "ration")}</button>
  </form>`;
}
