// A watcher's page: the card, the latest lines, and buttons to vote and cheer. The join page loads it when it is needed.

import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { about } from "./games/catalog.js";
import { Heads, isFull } from "./lib/crowd.js";
import { useTimeout } from "./lib/hooks.js";
import { useDraft } from "./lib/kept.js";
import { rememberPlace } from "./lib/places.js";
import { headline, Standings, SUSPENSE, useResults } from "./lib/results.js";
import { useRoom } from "./lib/room.js";
import { buzz, Countdown, counted, DeadEnd, Face, isRunning, Notice } from "./lib/widgets.js";

const LINES = 3;
const SILENT = { on: false, isYetToSay: () => false };

// All watchers share one view, so the page remembers what its own answers were.
function useAnswers(room) {
  const kept = useDraft(`answers.${room.code}`, room.token);
  const last = useRef(Promise.resolve());
  // One at a time, so that the last tap is the one that counts.
  function send(move, poll, choice) {
    const press = { move, words: move === "vote" ? [choice] : [], fields: { poll: poll?.id ?? "" } };
    last.current = last.current.then(async () => {
      const counts = await room.tap(press);
      if (counts && poll) kept.write(poll.id, choice);
      return counts;
    });
    return last.current;
  }
  return { to: (poll) => kept.text(poll.id), send };
}

function Choice({ view, choice, label }) {
  const entry = view.ballot?.find(({ number }) => String(number) === choice);
  if (entry) return html`<b>${choice}</b><span><strong>${entry.things.join(", ")}</strong>${entry.plan}</span>`;
  const isPlayer = view.players.some(({ name }) => name === choice);
  const pitch = isPlayer && view.pitches?.findLast(({ name }) => name === choice);
  if (isPlayer) return html`<${Face} view=${view} name=${choice} /><span><strong>${choice}</strong>${pitch?.plan}</span>`;
  return html`<b>${choice}</b><span>${label !== choice && label}</span>`;
}

const Vote = ({ view, poll, answers }) => html`
  <h1 id=${poll.id}>${poll.about || "Vote!"}</h1>
  <div class="choices" role="group" aria-labelledby=${poll.id}>${poll.choices.map(({ choice, label }) => html`
    <button key=${choice} class="plain" aria-pressed=${answers.to(poll) === choice} onClick=${() => answers.send("vote", poll, choice)}>
      <${Choice} ...${{ view, choice, label }} />
    </button>`)}
  </div>`;

function Story({ view, results }) {
  if (results) {
    return html`<h1 class="long">${results.decided ? headline(view) : SUSPENSE}</h1><${Standings} view=${view} results=${results} />`;
  }
  return html`
    <h1 class=${isRunning(view) ? "unseen" : "long"}>You're in the audience</h1>
    <ol class="lines" aria-live="polite">${view.lines.slice(-LINES).filter(({ text }) => !(isRunning(view) && text === view.scenario)).map(({ id, text }) => html`<li key=${id}>${text}</li>`)}</ol>`;
}

function Cheer({ poll, answers, cheered }) {
  const cheer = async () => (await answers.send("cheer", poll, poll?.choices[0].choice)) && cheered();
  return html`<button class="big" onClick=${cheer}>Cheer${poll?.about && html`<small> for ${poll.about}</small>`}</button>`;
}

// During a vote, a cheer is for whatever has their vote.
const isAbout = (poll, choice) => Boolean(choice) && (poll.about.endsWith(` ${choice}`) || poll.about.startsWith(`${choice}'s `));

function status(room, voted, votes, cheers) {
  if (room.answer) return room.answer.reply;
  if (voted) return `Your vote is in: ${/^\d+$/.test(voted) ? "number " : ""}${voted}. Tap another to change it.`;
  if (votes.length) return "Tap your favorite.";
  return cheers ? `They heard that: ${counted(cheers, "cheer")} from you.` : room.view.paused ? "Paused." : "Your cheers show on the big screen.";
}

export function Watcher({ code, token, forget, wantsSeat }) {
  const room = useRoom(code, token, () => false);
  const { view, trouble } = room;
  const answers = useAnswers(room);
  const results = useResults(view, SILENT);
  const [cheers, setCheers] = useState(0);
  const { title } = about(view?.game);
  const polls = (move) => view?.polls.filter((poll) => poll.move === move) ?? [];
  const [votes, cheerable] = [polls("vote"), polls("cheer")];
  const voted = votes.map(answers.to).find(Boolean);
  useLayoutEffect(() => void (view && rememberPlace("join", code, token, `In the audience, ${title}`)), [title]);
  useLayoutEffect(() => void (trouble?.error === "foreign_token" && !view && forget()), [trouble]);
  useTimeout(room.answer && room.hide, 5000, [room.answer]);
  useLayoutEffect(() => void (votes.length && buzz(120)), [votes[0]?.id]);

  if (trouble && (!trouble.passing || !view)) return html`<${DeadEnd} title=${trouble.passing ? "Reconnecting" : "That room has closed"} text=${trouble.message} />`;
  if (!view) return null;
  return html`
    <link rel="stylesheet" href="/static/watcher.css" />
    <header>
      <p><b>${view.audience} watching</b><small>${title}, room ${code}</small></p>
      <${Countdown} view=${view} />
      ${!isFull(view) && !view.locked && html`<button class="plain" onClick=${wantsSeat}>Take a seat</button>`}
    </header>
    <main class="watching" tabindex="0">
      ${isRunning(view) && view.scenario && html`<blockquote class="card">${view.scenario}</blockquote>`}
      ${votes.length ? votes.map((poll) => html`<${Vote} key=${poll.id} ...${{ view, poll, answers }} />`) : html`<${Story} view=${view} results=${results} />`}
      ${!votes.length && cheerable.length > 1 && html`<div class="row">${cheerable.slice(0, -1).map((poll) => html`
        <button key=${poll.id} class="plain" aria-pressed=${Boolean(answers.to(poll))} onClick=${() => answers.send("cheer", poll, poll.choices[0].choice)}>Cheer for ${poll.about}</button>`)}
      </div>`}
      ${!votes.length && html`<button class="plain leave" onClick=${() => room.tap({ move: "leave" }).then(forget)}>Stop watching</button>`}
    </main>
    <footer class="watching">
      <${Notice} text=${trouble && `${trouble.message} I keep trying.`} />
      <div class="news"><${Heads} count=${Math.min(view.audience, 3)} cheers=${view.applause + cheers} /><p role="status">${status(room, voted, votes, cheers)}</p></div>
      <${Cheer} poll=${votes.length ? cheerable.findLast((poll) => isAbout(poll, voted)) : cheerable.at(-1)} answers=${answers} cheered=${() => setCheers((count) => count + 1)} />
    </footer>`;
}
