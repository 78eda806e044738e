// House rules on both pages: showing them, making them, and calling a breach.

import { html, useState } from "/static/vendor/preact-htm.js";
import { Action } from "/static/lib/buttons.js";
import { useForm } from "/static/lib/forms.js";
import { useReturned } from "/static/lib/returned.js";
import { isRunning, Named, onSubmit, present } from "/static/lib/widgets.js";

const leads = (room) => !room.view.you || room.view.you.name === room.view.leader;

export const mayCall = (view) => isRunning(view) && !view.paused && view.standing_rules.length > 0;

export function StandingRules({ room, drops }) {
  const rules = room.view.standing_rules;
  return rules.length > 0 && html`<ol class="laws" aria-label="Standing rules" tabindex="0">${rules.map((rule, at) => html`
    <li key=${rule}><b>${at + 1}</b><span>${rule}</span>
      ${drops && html`<${Action} room=${room} stays label="Drop rule ${at + 1}" press=${{ move: "drop", words: [rule] }}>Drop<//>`}
    </li>`)}</ol>`;
}

export const HouseRows = ({ view }) => view.house_rules.length > 0 && html`
  <ul class="own-rows" aria-label="House rules">${view.house_rules.map((rule) => html`<li key=${rule}>${rule}</li>`)}</ul>`;

// The latest, for whoever may decide.
export function Proposal({ room }) {
  const proposal = room.view.proposals.at(-1);
  const answer = (move, label) => html`<${Action} room=${room} press=${{ move, players: [proposal.name] }}>${label}<//>`;
  return proposal && leads(room) && html`<p class="proposal">
    <span>${proposal.name} proposes: <b>${proposal.rule}</b></span>${answer("allow_rule", "Allow")}${answer("veto_rule", "Veto")}
  </p>`;
}

function Words({ label, button, field, send }) {
  return html`<form class="words" onSubmit=${onSubmit(send)}>
    <input aria-label=${label} placeholder=${label} maxlength="100" required autocomplete="off" ...${field} /><button>${button}</button>
  </form>`;
}

// A player's own form. What they type is kept through a reload, and past the timer.
export function OwnRule({ room, label = "Your own rule", button = "Make it law" }) {
  const form = useForm(room, "rule");
  useReturned(room, "rule", (text) => form.text("words") || form.set("words", text.split("\n")[0]));
  const send = async () => (await form.submit({ move: "rule", text: form.text("words") })) && form.clear();
  return html`<${Words} label=${label} button=${button} field=${form.bind("words")} send=${send} />`;
}

// The leader may be the big screen, which has no drafts at the host.
export function LeadersRule({ room }) {
  const [value, setValue] = useState("");
  useReturned(room, "rule", (text) => setValue((typed) => typed || text.split("\n")[0]));
  const send = async () => (await room.tap({ move: "rule", text: value })) && setValue("");
  return html`<${Words} label="A new rule" button="Make it law" field=${{ value, onInput: (event) => setValue(event.target.value) }} send=${send} />`;
}

export function ReadyRules({ room }) {
  const { view } = room;
  const press = (text, at) => (view.phase === "make" && view.waiting_on.includes(room.who) ? { move: "ready_rule", numbers: [at + 1] } : { move: "rule", text });
  return html`<div class="ready">${view.ready_rules.map((text, at) => html`<${Action} key=${text} room=${room} press=${press(text, at)}>${text}<//>`)}</div>`;
}

// For the player whose roll has earned a rule. The big screen types only for somebody who has no device.
export const Making = ({ room, types = true }) => html`
  <${ReadyRules} room=${room} />
  <div class="making">${types && html`<${OwnRule} room=${room} />`}<${Action} room=${room} move="pass">Save it for later<//></div>`;

export function Fouls({ room, done }) {
  const { view } = room;
  const [twice, setTwice] = useState(false);
  async function call(name) {
    // The big screen calls it in the culprit's name, so that they can take it back.
    const caller = view.you ? room : room.as(name);
    if (await caller.tap({ move: "sip", players: [name], numbers: [twice ? 2 : 1] })) done();
  }
  return html`
    <div class="names">${present(view).map((name) => html`
      <button key=${name} class="plain" aria-label="Foul on ${name}" onClick=${() => call(name)}><${Named} view=${view} name=${name} /></button>`)}</div>
    <label class="switch"><input type="checkbox" checked=${twice} onChange=${() => setTwice(!twice)} />A bad one: it costs 2</label>`;
}
