// A player's page: only what this player can do now, and a box for anything else.

import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { Chosen } from "./lib/evening.js";
import { about, applyStylesOf, show, standings } from "./games/catalog.js";
import { keepBests } from "./lib/bests.js";
import { Action } from "./lib/buttons.js";
import { Cued } from "./lib/cues.js";
import { ThemedDeck } from "./lib/decks.js";
import { Door } from "./lib/door.js";
import { HeldBack } from "./lib/held.js";
import { keep, recall } from "./lib/kept.js";
import { GameActions, LeaderActions, PlayerActions, Starters } from "./lib/menus.js";
import { PushToTalk } from "./lib/microphone.js";
import { Notices, Sheet } from "./lib/notices.js";
import { isWatchers, rememberPlace } from "./lib/places.js";
import { Desk, WholeQueue } from "./lib/queue.js";
import { Recap } from "./lib/recap.js";
import { Award, headline, ordinal, Standings, SUSPENSE, saidIf, useResults } from "./lib/results.js";
import { useRoom } from "./lib/room.js";
import { caption, useSpeaker } from "./lib/speaker.js";
import { buzz, Countdown, DeadEnd, Face, FreeWords, isRunning, listed, missing } from "./lib/widgets.js";

const { code } = document.body.dataset;
const SEAT = `seat.${code}`;
const WATCHING = `watching.${code}`;

function hold(token) {
  if (!isWatchers(token)) keep(WATCHING, "");
  keep(isWatchers(token) ? WATCHING : SEAT, token);
}

// The fragment holds an invitation from the QR code or from WATCH, or else a token.
const fragment = new URLSearchParams(location.hash.slice(1));
const invite = fragment.get("invite") ?? fragment.get("watch");
if (location.hash.length > 1 && invite === null) {
  hold(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());

function OwnAward({ view, results }) {
  const standing = results.of(view.you.name);
  return standing && html`<p class="card own-award ${saidIf(results.shows(standing))}">
    <${Face} view=${view} name=${standing.name} /><small>${results.standings.length > 1 && `${ordinal(standing.place)}, `}${standing.score}</small><${Award} standing=${standing} />
  </p>`;
}

function Between({ room, leads, results }) {
  const { view } = room;
  const over = view.phase === "over";
  const { score, Outcome, Meanwhile, Offer } = about(view.game);
  const won = view.winners.includes(view.you.name);
  const heading = over ? headline(view) : "You're in!";
  const secret = results && !results.decided;
  return html`
    <h1 class=${over && !won && listed(view.winners).length > 16 ? "long" : ""} data-meanwhile=${secret ? SUSPENSE : null}>
      <span class=${secret ? "unsaid" : ""}>${heading}</span>
    </h1>
    ${results ? html`<${OwnAward} view=${view} results=${results} />` : over && Outcome && html`<${Outcome} view=${view} />`}
    ${leads ? html`<${Starters} room=${room} />` : html`<${Recap} room=${room} />`}
    ${(!leads || view.players.length < view.needs) && html`<p class="aside">${view.prompt}</p>`}
    ${Offer && html`<${Offer} room=${room} />`}
    ${!over && html`<${Chosen} room=${room} leads=${leads} />`}
    ${results ? html`<${Standings} view=${view} results=${results} />` : html`<ol class="roster">
      ${(over ? standings(view) : view.players).map((player) => html`<li key=${player.name}>
        <${Face} view=${view} name=${player.name} /><span>${player.name}</span>${over && html`<b>${score(player)}</b>`}
      </li>`)}
    </ol>`}
    ${results?.decided && Outcome && html`<${Outcome} view=${view} />`}
    ${Meanwhile && html`<${Meanwhile} room=${room} />`}`;
}

function Now({ room, me, leads, results }) {
  const { view } = room;
  const { Player } = about(view.game);
  if (!me || me.away) {
    return html`<h1>${me ? "You're away" : "You've left"}</h1><p class="aside">Your seat and score are kept.</p>
      <${Action} room=${room} kind="huge" move="back">I'm back<//>`;
  }
  if (!isRunning(view)) return html`<${Between} room=${room} leads=${leads} results=${results} />`;
  const short = missing(view) > 0;
  return html`
    ${view.paused && html`<p class="knock"><span>${short ? view.prompt : "Paused."}</span>
      ${!short && html`<${Action} room=${room} kind="" move="resume">Resume<//>`}</p>`}
    ${Player ? html`<${Player} room=${room} me=${me} mine=${view.waiting_on.includes(me.name)} />` : html`<h1>${view.prompt}</h1>`}`;
}

function Menu({ room, me, speaker, leads, forget }) {
  function toggleSpeaker() {
    speaker.toggle();
    room.open(null);
  }
  const other = html`<button class="plain" onClick=${forget}>Join as somebody else</button>`;
  return html`
    <${GameActions} room=${room} leads=${leads} />
    ${me ? html`<${PlayerActions} room=${room} me=${me}>
      <button class="plain" aria-pressed=${speaker.on} onClick=${toggleSpeaker}>${speaker.on ? "Stop being the speaker" : "Be the speaker"}</button>
      ${other}<//>` : other}
    ${leads && html`<h3>You lead this room</h3><${LeaderActions} room=${room} />`}`;
}

// Each new wait starts at the top, unless they are typing. The button that had the focus may be gone by then.
function useFreshStart(view) {
  const main = useRef();
  useLayoutEffect(() => {
    if (!main.current || document.activeElement.matches("main textarea")) return;
    main.current.scrollTop = 0;
    if (document.activeElement === document.body) main.current.focus({ preventScroll: true });
  }, [view?.turn]);
  return main;
}

function Seat({ token, forget }) {
  const speaker = useSpeaker(code, token);
  const room = useRoom(code, token, () => speaker.on);
  const { view, trouble, sheet } = room;
  const mine = view?.waiting_on.includes(view.you.name);
  const main = useFreshStart(view);
  const results = useResults(view, speaker);
  const { title, prepare } = about(view?.game);
  applyStylesOf(view?.game);
  useLayoutEffect(() => void prepare?.(), [prepare]);
  useLayoutEffect(() => keepBests(view?.bests), [view]);
  useLayoutEffect(() => void (view && speaker.hear(view)), [view]);
  useLayoutEffect(() => void (view && rememberPlace("join", code, token, `${view.you.name}'s seat, ${title}`)), [view?.you.name, title]);
  useLayoutEffect(() => void (mine && buzz([120, 60, 120])), [mine, view?.turn]);
  // Codes recur, so the seat that this browser remembers may be from another night.
  useLayoutEffect(() => void (trouble?.error === "foreign_token" && !view && forget()), [trouble]);

  if (trouble && (!trouble.passing || !view)) {
    const heading = { not_admitted: "Knock, knock", turned_away: "Not let in", foreign_token: "That room has closed" }[trouble.error] ?? "No seat";
    return html`<${DeadEnd} title=${trouble.passing ? "Reconnecting" : heading} text=${trouble.message}>
      ${!trouble.passing && html`<button class="plain" onClick=${forget}>Join again</button>`}<//>`;
  }
  if (!view) return null;
  const me = view.players.find((player) => player.name === view.you.name && view.you.seated);
  const leads = view.leader === view.you.name;
  const refused = speaker.refused ? "This browser refused to play sound. Choose Be the speaker again." : speaker.failure || speaker.warning;
  const marks = [view.locked && "locked", view.you.sober && "no drinks for you", view.plans_leave && view.phase !== "lobby" && "plans go to an AI"].filter(Boolean);
  return html`
    <header>
      ${me && html`<${Face} view=${view} name=${me.name} />`}
      <p><b>${view.you.name}</b><small>${[`${title}, room ${code}`, ...marks].join(", ")}</small></p>
      <${Countdown} view=${view} />
      <button class="plain" onClick=${() => room.open({ name: "menu" })}>Menu</button>
    </header>
    <main ref=${main} tabindex="0">
      <${HeldBack} room=${room} />
      <${Cued} view=${view} speaker=${speaker}><${Now} ...${{ room, me, leads, results }} /><//>
    </main>
    <footer>
      ${leads && view.approval?.by && html`<${Desk} room=${room} />`}
      <${Notices} room=${room} caption=${caption(view, speaker, results)} trouble=${trouble ? `${trouble.message} I keep trying, and your seat is safe.` : refused} />
      <${FreeWords} room=${room} label="Say anything"><${PushToTalk} room=${room} /><//>
    </footer>
    ${sheet && html`<${Sheet} key=${sheet.name} room=${room} title=${sheet.name === "queue" ? "Waiting for your OK" : `Room ${code}`}>
      ${sheet.name === "queue" ? html`<${WholeQueue} room=${room} />`
        : sheet.name === "deck" ? html`<${ThemedDeck} room=${room} />` : sheet.name === "menu" && html`<${Menu} ...${{ room, me, speaker, leads, forget }} />`}<//>`}`;
}

function useModule(address, wanted) {
  const [module, setModule] = useState(null);
  useLayoutEffect(() => void (wanted && import(address).then(setModule, () => setModule({}))), [wanted]);
  return module;
}

// A browser holds a seat or a place in the audience, never both.
function Page() {
  const [{ token, atTheDoor, stale }, setPlace] = useState({ token: recall(SEAT) || recall(WATCHING), atTheDoor: false, stale: false });
  const watcher = useModule("./watcher.js", isWatchers(token));
  function entered(token) {
    hold(token);
    setPlace({ token, atTheDoor: false, stale: false });
  }
  function forget() {
    keep(isWatchers(token) ? WATCHING : SEAT, "");
    setPlace({ token: isWatchers(token) ? recall(SEAT) : "", atTheDoor: false, stale: true });
  }
  if (!token || atTheDoor) {
    const toWatch = fragment.has("watch") && !atTheDoor && !stale;
    return html`<${Door} ...${{ code, invite, toWatch, stale }} held=${() => recall(WATCHING)} entered=${entered} />`;
  }
  if (!isWatchers(token)) return html`<${Seat} key=${token} token=${token} forget=${forget} />`;
  if (watcher && !watcher.Watcher) return html`<${DeadEnd} title="Reconnecting" text="The page did not load, so reload it." />`;
  return watcher && html`<${watcher.Watcher} ...${{ code, token, forget }} wantsSeat=${() => setPlace({ token, atTheDoor: true, stale: false })} />`;
}

show(Page);
