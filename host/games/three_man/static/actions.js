// The controls that a player's page and the big screen share.

import { html, useState } from "/static/vendor/preact-htm.js";
import { Action, Pick } from "/static/lib/buttons.js";
import { isRunning, onSubmit, present } from "/static/lib/widgets.js";
import { HouseRows, LeadersRule, OwnRule, ReadyRules, StandingRules } from "./house.js";
import { FACES, ROLLS } from "./shared.js";

const TOTALS = Array.from({ length: 11 }, (_, n) => [`${n + 2}`, `Any total of ${n + 2}`]);
const PAIRS = ROLLS.map(([low, high]) => [`${low} ${high}`, `${low} and ${high}`]);
const EFFECTS = Object.entries({
  everyone: "Everybody takes",
  roller: "The roller takes",
  ahead: "The player ahead takes",
  behind: "The player behind takes",
  across: "The player across takes",
  three_man: "The 3 Man takes",
  race: "A race",
  say: "The host says",
  make: "The roller makes a rule",
  nothing: "Nothing happens",
});

// A race's loser, the next 3 Man, or who gets the doubles.
export function Choosing({ room }) {
  const { view } = room;
  const others = present(view).filter((name) => name !== view.roller);
  if (view.phase === "crown") return html`<${Pick} room=${room} move="crown" names=${others} />`;
  if (view.phase === "give") return html`<${Pick} room=${room} move="give" names=${others} two=${["Give both dice", "Give one die each"]} />`;
  return html`<${Pick} room=${room} move="loser" names=${present(view)} />
    ${room.who === view.roller && html`<${Action} room=${room} move=${view.options.dice === "real" ? "loser" : "roll"}>Nobody: roll on<//>`}`;
}

export function Actions({ room, me }) {
  const { view } = room;
  const plays = isRunning(view) && !me.away;
  const faults = [["sloppy", "A die off the table"], ["spill", "A spill"]].filter(([move]) => plays && view.options[move]);
  const sober = (off) => html`<${Action} room=${room} press=${{ move: "sober", text: off ? "off" : "" }}>${off ? "Drink again" : "No drinks, only points"}<//>`;
  return html`
    <div class="row">
      ${plays && html`<${Action} room=${room} move="restroom">Restroom<//>`}
      ${sober(me.sober)}
      ${room.speaksFor && faults.map(([move, label]) => html`<${Action} room=${room} move=${move}>${label}<//>`)}
    </div>
    ${!room.speaksFor && faults.map(([move, label]) => html`<details><summary>${label}: who?</summary>
      <${Pick} room=${room} move=${move} names=${present(view)} /></details>`)}
    ${room.speaksFor && me.earned_rules > 0 && !me.has_device && html`<${OwnRule} room=${room} label="The rule that ${me.name} earned" />`}
    ${!room.speaksFor && view.leader !== me.name && html`
      <${StandingRules} room=${room} /><${HouseRows} view=${view} /><${NewRule} room=${room} me=${me} />`}`;
}

export function NewRule({ room, me }) {
  const decides = me.earned_rules > 0 || room.view.leader === me.name;
  return html`<${OwnRule} room=${room} label="A new rule" button=${decides ? "Make it law" : "Propose"} />`;
}

export function Settings({ room }) {
  const [rule, setRule] = useState({ roll: "9", effect: "everyone", sips: "1", text: "" });
  const bind = (field) => ({ value: rule[field], onInput: (event) => setRule({ ...rule, [field]: event.target.value }) });
  const select = (label, field, choices) => html`<label>${label}
    <select ...${bind(field)}>${choices.map(([value, words]) => html`<option value=${value}>${words}</option>`)}</select></label>`;
  const worded = { race: "The gesture", say: "The words" }[rule.effect];
  const add = () => room.tap({ move: "rule", numbers: rule.roll.split(" ").map(Number), words: [rule.effect], value: Number(rule.sips), text: rule.text });
  return html`
    <h3>Standing rules</h3>
    <${StandingRules} room=${room} drops />
    <${LeadersRule} room=${room} />
    <${ReadyRules} room=${room} />
    <h3>Rules for a roll</h3>
    <form class="rule" onSubmit=${onSubmit(add)}>
      ${select("The roll", "roll", [...TOTALS, ...PAIRS])}
      ${select("What happens", "effect", EFFECTS)}
      ${worded ? html`<label>${worded}<input required maxlength="100" ...${bind("text")} /></label>`
        : !["nothing", "make"].includes(rule.effect) && select("How many", "sips", FACES.map((count) => [count, count]))}
      <button class="plain">Add this rule</button>
    </form>
    <${HouseRows} view=${room.view} />`;
}
