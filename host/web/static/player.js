// A player's page: only what this player can do now, and a box for anything else.

import { html, useEffect, useRef, useState } from "./vendor/preact-htm.js";
import { about, applyStylesOf, show } from "./games/catalog.js";
import { request } from "./lib/api.js";
import { keep, recall } from "./lib/kept.js";
import { Action, Confirmed, isRunning, Knocks, RoomControls, Starters } from "./lib/leading.js";
import { PushToTalk } from "./lib/microphone.js";
import { useRoom } from "./lib/room.js";
import { caption, useSpeaker } from "./lib/speaker.js";
import { Countdown, DeadEnd, Face, FreeWords, listed, Logo, Notice, onSubmit, openSheet, Reply, Sheet } from "./lib/widgets.js";

const { code } = document.body.dataset;
const SEAT = `seat.${code}`;

// The fragment holds an invitation from the QR code, or a seat's token from WEB.
const invite = new URLSearchParams(location.hash.slice(1)).get("invite");
if (location.hash.length > 1 && !invite) {
  keep(SEAT, location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());

function Door({ seated }) {
  const [name, setName] = useState(recall("name"));
  const [trouble, setTrouble] = useState(null);
  const busy = useRef(false);
  async function join(reclaim) {
    if (busy.current) return;
    busy.current = true;
    try {
      const seat = await request(`/rooms/${encodeURIComponent(code)}/players`, { json: { name, reclaim, invite, offer_seat: true } });
      keep("name", seat.name);
      seated(seat.token);
    } catch (failure) {
      setTrouble(failure);
    }
    busy.current = false;
  }
  function type(event) {
    setName(event.target.value);
    setTrouble(null);
  }
  return html`
    <main class="lone">
      <${Logo} />
      <h1>Room ${code}</h1>
      <form onSubmit=${onSubmit(() => join(false))}>
        <label>Your name
          <input value=${name} maxlength="24" required autofocus autocomplete="given-name" enterkeyhint="go"
            onInput=${type} />
        </label>
        <${Notice} text=${trouble?.message} />
        <button class="big">Join</button>
        ${["name_taken", "seat_kept"].includes(trouble?.error) && html`<button type="button" class="plain" onClick=${() => join(true)}>That's me: ask for my seat</button>`}
      </form>
      <a href="/">Try another code</a>
    </main>`;
}

function Between({ room, leads }) {
  const { view } = room;
  const over = view.phase === "over";
  const { score, bestFirst } = about(view.game);
  const players = over ? [...view.players].sort(bestFirst) : view.players;
  const won = view.winners.includes(view.you.name);
  return html`
    <h1 class=${over && !won && listed(view.winners).length > 16 ? "long" : ""}>${!over ? "You're in!" : won ? "You win!" : `${listed(view.winners)} ${view.winners.length > 1 ? "win" : "wins"}!`}</h1>
    ${leads ? html`<${Starters} room=${room} />` : null}
    ${(!leads || view.players.length < view.needs) && html`<p class="aside">${view.prompt}</p>`}
    <ol class="roster">
      ${players.map((player) => html`<li key=${player.name}>
        <${Face} view=${view} name=${player.name} /><span>${player.name}</span>${over && html`<b>${score(player)}</b>`}
      </li>`)}
    </ol>`;
}

function Now({ room, me, leads }) {
  const { view } = room;
  const { Player } = about(view.game);
  if (!me || me.away) {
    return html`<h1>${me ? "You're away" : "You've left"}</h1><p class="aside">Your seat and score are kept.</p>
      <${Action} room=${room} kind="huge" words="back">I'm back<//>`;
  }
  if (!isRunning(view)) return html`<${Between} room=${room} leads=${leads} />`;
  const short = view.players.filter((player) => !player.away).length < view.needs;
  return html`
    ${view.paused && html`<p class="knock">${short ? view.prompt : "Paused."}
      ${!short && html`<${Action} room=${room} kind="" words="resume">Resume<//>`}</p>`}
    ${Player ? html`<${Player} room=${room} me=${me} mine=${view.waiting_on.includes(me.name)} />` : html`<h1>${view.prompt}</h1>`}`;
}

function Menu({ room, speaker, leads, forget }) {
  const { view } = room;
  const Ask = ({ words, children }) => html`<button class="plain" data-closes onClick=${() => room.say(words)}>${children}</button>`;
  const does = (words, label) => html`<${Action} room=${room} words=${words}>${label}<//>`;
  return html`
    <${Sheet} id="menu" title="Room ${code}">
      <div class="row">
        ${Ask({ words: "rules", children: "Rules" })}
        ${isRunning(view) && [Ask({ words: "score", children: "Score" }), does("undo", "Undo"), does("wait", "More time"), does("pause", "Pause")]}
        ${isRunning(view) && leads && does("skip", "Skip this turn")}
        ${does("away", "Step away")}
        ${about(view.game).ownWords(view).map((button) => does(...button))}
        <button class="plain" data-closes aria-pressed=${speaker.on} onClick=${() => speaker.toggle(view)}>
          ${speaker.on ? "Stop being the speaker" : "Be the speaker"}
        </button>
        <${Confirmed} room=${room} words="leave">Leave the room<//>
        <button class="plain" onClick=${forget}>Join as somebody else</button>
      </div>
      ${leads && html`<h3>You lead this room</h3><${RoomControls} room=${room} />`}
    <//>`;
}

function Seat({ token, forget }) {
  const speaker = useSpeaker(code, token);
  const room = useRoom(code, token, () => speaker.on);
  const { view, trouble } = room;
  const mine = view?.waiting_on.includes(view.you.name);
  applyStylesOf(view?.game);
  useEffect(() => void (view && speaker.hear(view)), [view]);
  useEffect(() => {
    if (mine && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([120, 60, 120]);
  }, [mine, view?.turn]);
  // The button that had the focus may be gone, and a keyboard should not start again from the top.
  useEffect(() => {
    if (document.activeElement === document.body) document.querySelector("main")?.focus({ preventScroll: true });
  }, [view?.turn]);
  // Codes recur, so the seat that this browser remembers may be from another night.
  useEffect(() => void (trouble?.error === "foreign_token" && !view && forget()), [trouble]);

  if (trouble && (!trouble.passing || !view)) {
    const title = { not_admitted: "Knock, knock", turned_away: "Not let in", foreign_token: "That room has closed" }[trouble.error] ?? "No seat";
    return html`<${DeadEnd} title=${trouble.passing ? "Reconnecting" : title} text=${trouble.message}>
      ${!trouble.passing && html`<button class="plain" onClick=${forget}>Join again</button>`}<//>`;
  }
  if (!view) return null;
  const me = view.players.find((player) => player.name === view.you.name && view.you.seated);
  const leads = view.leader === view.you.name;
  const refused = speaker.refused ? "This browser refused to play sound. Choose Be the speaker again." : speaker.failure || speaker.warning;
  return html`
    <header>
      ${me && html`<${Face} view=${view} name=${me.name} />`}
      <p><b>${view.you.name}</b><small>${about(view.game).title}, room ${code}</small></p>
      <${Countdown} view=${view} />
      <button class="plain" onClick=${openSheet("menu")}>Menu</button>
    </header>
    <${Notice} text=${trouble ? `${trouble.message} I keep trying, and your seat is safe.` : refused} />
    <main tabindex="-1" class=${mine ? "mine" : ""}>
      <${Knocks} room=${room} />
      <${Now} room=${room} me=${me} leads=${leads} />
    </main>
    <footer>
      <${Reply} room=${room} />
      <p class="caption" aria-live="polite">${caption(view, speaker)}</p>
      <${FreeWords} room=${room} label="Say anything"><${PushToTalk} room=${room} /><//>
    </footer>
    <${Menu} ...${{ room, speaker, leads, forget }} />`;
}

function Page() {
  const [token, setToken] = useState(recall(SEAT));
  function seated(token) {
    keep(SEAT, token);
    setToken(token);
  }
  return token ? html`<${Seat} key=${token} token=${token} forget=${() => seated("")} />` : html`<${Door} seated=${seated} />`;
}

show(Page);
