// The big screen: the seats in a ring around the game, with captions and a few controls.

import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { about, applyStylesOf, show } from "./games/catalog.js";
import { request } from "./lib/api.js";
import { Approval, ApproverButton, ApproverLink, ApproverOffer } from "./lib/approval.js";
import { keepBests } from "./lib/bests.js";
import { Action, Undo } from "./lib/buttons.js";
import { Crowd, isFull } from "./lib/crowd.js";
import { Cued } from "./lib/cues.js";
import { ThemedDeck } from "./lib/decks.js";
import { fanfare, playEffect } from "./lib/effects.js";
import { Chosen } from "./lib/evening.js";
import { Finale, SeatResult } from "./lib/finale.js";
import { HostFace } from "./lib/host-face.js";
import { AddFriends, GameActions, LeaderActions, PlayerActions, Seats, Starters } from "./lib/menus.js";
import { PushToTalk } from "./lib/microphone.js";
import { ModelList, ModelOffer, ModelsButton, useModels } from "./lib/models.js";
import { Music } from "./lib/music.js";
import { Notices, Sheet } from "./lib/notices.js";
import { OpenMicrophone } from "./lib/open-microphone.js";
import { rememberPlace, tokenFor } from "./lib/places.js";
import { useResults } from "./lib/results.js";
import { useRoom } from "./lib/room.js";
import { caption, useSpeaker } from "./lib/speaker.js";
import { Voices, VoicesButton } from "./lib/voices.js";
import { Countdown, DeadEnd, Face, FreeWords, isRunning, Logo, missing, Notice, sized } from "./lib/widgets.js";

const { code, number } = document.body.dataset;
const token = location.hash.slice(1) || tokenFor("screen", code);

// The page's own way in comes first, and then each transport's. The QR code shows the chosen one.
function useInvitation(ready) {
  const [ways, setWays] = useState([]);
  const [chosen, choose] = useState("");
  useLayoutEffect(() => {
    if (!ready) return;
    let links;
    const ask = () => request(`/rooms/${code}/invitation`, { token }).then(({ others, ...own }) => {
      const all = [{ ...own, label: "Browser", address: own.address.replace(/^https?:\/\//, "") }, ...others];
      if (links === all.map((way) => way.link).join()) return;
      links = all.map((way) => way.link).join();
      setWays(all.map((way) => ({ ...way, qr: URL.createObjectURL(new Blob([way.qr], { type: "image/svg+xml" })) })));
    }, () => {});
    ask();
    const timer = setInterval(ask, 15000); // The host may move to another Wi-Fi.
    return () => clearInterval(timer);
  }, [ready]);
  const [own, ...others] = ways;
  return own && { address: own.address, ways, others, choose, shown: ways.find((way) => way.label === chosen) ?? own };
}

const Qr = ({ invitation }) => invitation && html`<a class="qr" href=${invitation.shown.link} target="_blank" rel="noopener">
  <img src=${invitation.shown.qr} alt="Join this room: scan the QR code, or open it on this device" /></a>`;

const QrSwitch = ({ invitation }) => invitation?.others.length > 0 && html`<div class="qr-switch" role="group" aria-label="What the QR code opens">
  <span>QR for</span>
  ${invitation.ways.map((way) => html`<button class=${way === invitation.shown ? "" : "plain"} aria-pressed=${way === invitation.shown} onClick=${() => invitation.choose(way.label)}>${way.label}</button>`)}
</div>`;

const toWatch = (view) => isFull(view) && !view.locked;

function Lobby({ room, invitation }) {
  const { view } = room;
  const { Meanwhile, Offer } = about(view.game);
  return html`
    <div class="welcome">
      <div class="scannable"><${Qr} invitation=${invitation} /><${QrSwitch} invitation=${invitation} /></div>
      <div>
        ${toWatch(view) && html`<p><b>The seats are full, so come and watch!</b></p>`}
        <p>Scan it, or open <b>${invitation?.address}</b></p>
        ${invitation?.others.map((way) => html`<p>or write to <b>${way.address}</b> on ${way.label}</p>`)}
        ${number && html`<p>or ${toWatch(view) ? "text WATCH to" : "text or call"} <b>${number}</b></p>`}
        <p>with the code</p>
        <h1 class="code">${code}</h1>
      </div>
    </div>
    ${missing(view) > 0 && html`<p class="aside">${about(view.game).title} needs ${missing(view)} more.</p>`}
    ${Offer && html`<${Offer} room=${room} />`}
    <${Chosen} room=${room} leads />
    ${Meanwhile && html`<${Meanwhile} room=${room} />`}
    <div class="row"><${Starters} room=${room} /><button class="plain" onClick=${() => room.open({ name: "friends" })}>Add friends with no phone</button><${VoicesButton} room=${room} /><${ApproverOffer} room=${room} /></div>`;
}

const PlainStage = ({ room }) => html`<h1>${room.view.prompt}</h1>`;

// Clockwise from the top left: how many seats go along the top, the right, the bottom and the left.
function sides(count) {
  if (count < 4) return [Math.min(count, 1), count > 1 ? 1 : 0, 0, count > 2 ? 1 : 0];
  const side = count < 8 ? 1 : count < 13 ? 2 : 3;
  const rest = count - 2 * side;
  return [Math.ceil(rest / 2), side, Math.floor(rest / 2), side];
}

function Ring({ room, game, results }) {
  const { view } = room;
  const running = isRunning(view);
  function seat(player) {
    const { name } = player;
    const waited = view.waiting_on.includes(name);
    const won = view.winners.includes(name) && (results?.decided ?? true);
    const lit = results?.latest?.name === name && !results.decided;
    const marks = { away: player.away, waited, won, lit, long: name.length > 12 };
    return html`<li key=${name} class="seat ${Object.keys(marks).filter((mark) => marks[mark]).join(" ")}">
      <${Face} view=${view} name=${name} />
      <span class="name" style=${sized(name)}>${name}${player.away && html`<small> away</small>`}${waited && html`<span class="unseen">, waited on</span>`}</span>
      ${running && game.Seat && html`<${game.Seat} view=${view} player=${player} />`}
      ${view.phase === "over" && html`<${SeatResult} ...${{ view, game, player, results }} />`}
      ${won && !results?.of(name) && html`<span class="title">Winner</span>`}
      ${view.phase === "lobby" && view.leader === name && html`<span class="title">Leader</span>`}
      <button aria-label="Actions for ${name}" onClick=${() => room.open({ name: "seat", player: name })} />
    </li>`;
  }
  let start = 0;
  return sides(view.players.length).map((count, side) => {
    const players = view.players.slice(start, start + count);
    start += count;
    return count > 0 && html`<ol class="side ${["top", "right", "bottom", "left"][side]}">${players.map(seat)}</ol>`;
  });
}

const Controls = ({ room, speaker, game, results }) => html`
  <nav aria-label="The table's controls">
    <button class="voice ${speaker.on ? "plain" : "calling"}" onClick=${() => speaker.toggle()}>
      ${speaker.on ? "Mute" : speaker.refused ? "Sound was refused: tap again" : "Turn on the host's voice"}
    </button>
    <${Music} view=${room.view} ...${{ game, results, speaker }} />
    <${FreeWords} room=${room} label="Speak for the table"><${PushToTalk} room=${room} /><//>
    <${OpenMicrophone} room=${room} speaker=${speaker} />
    <span class="undo">${room.view.phase !== "lobby" && html`<${Undo} room=${room} />`}</span>
    <button class="plain" onClick=${() => room.open({ name: "menu" })}>Menu</button>
  </nav>`;

const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());

function Sheets({ room, invitation, supply }) {
  const { view, sheet } = room;
  const me = view.players.find((player) => player.name === sheet.player);
  const gone = sheet.player && !me; // Or renamed.
  useLayoutEffect(() => void (gone && room.open(null)), [gone]);
  if (sheet.player) return me && html`<${Sheet} room=${room} title=${me.name}><${PlayerActions} room=${room.as(me.name)} me=${me} /><//>`;
  if (sheet.name === "deck") return html`<${Sheet} room=${room} title="A new deck"><${ThemedDeck} room=${room} /><//>`;
  if (sheet.name === "voices") return html`<${Sheet} room=${room} title="The host's voice"><${Voices} room=${room} /><//>`;
  if (sheet.name === "approver") return html`<${Sheet} room=${room} title="The approver's page"><${ApproverLink} room=${room} /><//>`;
  if (sheet.name === "models") return html`<${Sheet} room=${room} title="Voice and listening"><${ModelList} supply=${supply} /><//>`;
  return html`<${Sheet} room=${room} title="Room ${code}">
    ${sheet.name === "friends" ? html`<${AddFriends} room=${room} autofocus /><${Seats} room=${room} />`
      : sheet.name === "menu" && html`<${GameActions} room=${room} leads />
        ${view.phase !== "lobby" && html`<${QrSwitch} invitation=${invitation} />`}
        <${VoicesButton} room=${room} />
        ${document.fullscreenEnabled && html`<button class="plain" onClick=${fullScreen}>Full screen</button>`}
        <${ModelsButton} room=${room} supply=${supply} />
        <${ApproverButton} room=${room} />
        <${LeaderActions} room=${room} />`}
  <//>`;
}

function Paused({ room }) {
  const { view } = room;
  return html`<h1 class="grand">Paused</h1>
    ${missing(view) ? html`<p class="aside">${view.prompt} Click a seat to bring its player back.</p>` : html`<${Action} room=${room} kind="big" move="resume">Resume<//>`}`;
}

function Screen() {
  const speaker = useSpeaker(code, token);
  const room = useRoom(code, token, () => speaker.on);
  const { view, trouble } = room;
  const invitation = useInvitation(Boolean(view) && !trouble);
  const supply = useModels(room);
  const before = useRef();
  const game = about(view?.game);
  const results = useResults(view, speaker);
  const decided = view?.phase === "over" && (results?.decided ?? true);
  applyStylesOf(view?.game);
  useLayoutEffect(() => void game.prepare?.(), [game.prepare]);
  useLayoutEffect(() => keepBests(view?.bests), [view]);
  useLayoutEffect(() => void (decided && speaker.on && playEffect(fanfare)), [decided]);
  useLayoutEffect(() => void (view && rememberPlace("screen", code, token, `The big screen, ${game.title}`)), [view?.game]);
  useLayoutEffect(() => {
    if (!view) return;
    speaker.hear(view);
    if (speaker.on && before.current && !view.caughtUp && view.phase !== "over") playEffect(game.effect?.(before.current, view));
    before.current = view;
  }, [view]);

  if (trouble && (!trouble.passing || !view)) {
    const text = ![401, 403].includes(trouble.status) ? trouble.message
      : view && trouble.error === "foreign_token" ? "That room has closed."
      : "This is not the room's screen link, or the room has closed. Its leader gets a link by sending SCREEN.";
    return html`<${DeadEnd} title=${trouble.passing ? "Reconnecting" : "No room here"} text=${text} />`;
  }
  if (!view) return null;
  const size = view.players.length > 8 ? "crowd" : "few";
  return html`
    <header>
      <${Logo} />
      <p class="heading">${game.title}${isRunning(view) && game.heading?.(view) && html`<span>${game.heading(view)}</span>`}</p>
      ${view.trouble && html`<${Notice} text=${view.trouble} />`}
      <${ModelOffer} room=${room} supply=${supply} />
      ${view.locked && html`<span class="chip">Locked</span>`}
      ${view.plans_leave && view.phase !== "lobby" && html`<span class="chip">Plans go to an outside AI</span>`}
      <${Approval} room=${room} />
      <${Crowd} view=${view} />
      <${Countdown} view=${view} />
      ${view.phase !== "lobby" && html`<div class="invitation">
        <p>${toWatch(view) && html`<strong>Join the audience</strong><br />`}${invitation?.shown.address}${number && html`<br />${toWatch(view) && "Text WATCH: "}${number}`}</p><b>${code}</b><${Qr} invitation=${invitation} />
      </div>`}
    </header>
    <main class="${size} in-${view.phase}"><${Cued} view=${view} speaker=${speaker}>
      <section class="stage">
        ${view.phase === "lobby" ? html`<${Lobby} room=${room} invitation=${invitation} />`
          : view.phase === "over" ? html`<${Finale} room=${room} game=${game} results=${results} />`
          : view.paused ? html`<${Paused} room=${room} />`
          : html`<${game.Stage ?? PlainStage} room=${room} />`}
      </section>
      <${Ring} room=${room} game=${game} results=${results} />
    <//></main>
    <footer>
      <${HostFace} speaker=${speaker} />
      <${Notices} room=${room} caption=${caption(view, speaker, results)}
        trouble=${trouble ? `${trouble.message} I keep trying, and the game is safe.` : speaker.failure || speaker.warning} />
      <${Controls} ...${{ room, speaker, game, results }} />
    </footer>
    ${room.sheet && html`<${Sheets} key=${room.sheet.name} room=${room} invitation=${invitation} supply=${supply} />`}`;
}

addEventListener("hashchange", () => location.reload());
show(Screen);
