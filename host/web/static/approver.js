// The approver's page, for somebody who does not play: what waits, and OK or No.

import { html, useLayoutEffect, useRef, useState } from "./vendor/preact-htm.js";
import { about, show } from "./games/catalog.js";
import { request, sleep } from "./lib/api.js";
import { useTimeout } from "./lib/hooks.js";
import { rememberPlace, tokenFor } from "./lib/places.js";
import { Queue, useQueue } from "./lib/queue.js";
import { useRoom } from "./lib/room.js";
import { buzz, Countdown, DeadEnd, isRunning } from "./lib/widgets.js";

const { code } = document.body.dataset;
const NO_LINK = "This link has been used or replaced, or its room has closed. Each opens on one device only, and the big screen can show a new one.";

const attend = (token) => request(`/rooms/${code}/approver`, { token, method: "POST" });

// A link that this browser has used already leads back to the page that it opened.
async function enter(onTrouble) {
  const tokens = [location.hash.slice(1), tokenFor("approver", code)].filter(Boolean);
  while (tokens.length) {
    try {
      const { token } = await attend(tokens[0]);
      rememberPlace("approver", code, token, "The approver's page");
      history.replaceState(null, "", `#${token}`);
      return token;
    } catch (trouble) {
      if (trouble.passing) onTrouble(trouble);
      await (trouble.passing ? sleep(1500) : tokens.shift());
    }
  }
  return "";
}

// A phone that locks itself stops the heartbeat, so the screen is kept on where the browser allows.
function useHeartbeat(token, on) {
  useLayoutEffect(() => {
    if (!on) return;
    const beat = () => attend(token).catch(() => {}); // The view says what is wrong.
    const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
    const [pulse, end] = [new Worker("/static/lib/pulse.js"), new AbortController()];
    let timer;
    pulse.onmessage = beat;
    pulse.onerror = () => {
      timer ??= setInterval(beat, 15000);
    };
    for (const name of ["visibilitychange", "online"]) addEventListener(name, () => [beat(), stayAwake()], { signal: end.signal });
    stayAwake();
    return () => [pulse.terminate(), clearInterval(timer), end.abort()];
  }, [on]);
}

function Calm({ view }) {
  return html`<div class="calm">
    <h1>${view.approval ? "Nothing is waiting" : "Approving is off"}</h1>
    <p class="aside">${view.approval ? "What the players write comes here first. Keep this page open and your screen awake, or the OKs go back to the leader." : "The big screen's menu can switch it on again."}</p>
  </div>`;
}

function Approver({ token }) {
  const room = useRoom(code, token, () => true);
  const { view, trouble, answer } = room;
  const waiting = view?.to_approve ?? [];
  const queue = useQueue(waiting);
  const main = useRef();
  const ended = trouble && !trouble.passing;
  useHeartbeat(token, !ended);
  useLayoutEffect(() => {
    document.title = `${waiting.length ? `(${waiting.length}) ` : ""}Room ${code}, the approver's page`;
  }, [waiting.length]);
  useLayoutEffect(() => void (waiting.length && buzz(120)), [waiting.length > 0]);
  useTimeout(answer && room.hide, 5000, [answer]);

  if (ended) {
    const closed = trouble.error === "foreign_token";
    return html`<${DeadEnd} title=${closed ? "That room has closed" : "This page is closed"} text=${closed ? "There is nothing more to approve." : trouble.message} />`;
  }
  if (!view) return trouble && html`<${DeadEnd} title="Reconnecting" text=${trouble.message} />`;
  const card = isRunning(view) && view.scenario;
  function tidy() {
    queue.tidy();
    main.current.scrollTop = 0;
  }
  return html`
    <header>
      <p><b aria-live="polite">${waiting.length ? `${waiting.length} waiting for you` : "You give the OKs"}</b><small>${about(view.game).title}, room ${code}${view.paused && ", paused"}</small></p>
      <${Countdown} view=${view} />
    </header>
    <section class="context ${card ? "card" : ""}" tabindex="0" aria-label=${card ? "The card" : "The host's last words"}><p>${card || view.lines.at(-1)?.text}</p></section>
    <main ref=${main} tabindex="0">
      ${queue.rows.length ? html`<h1 class="unseen">Waiting for an OK</h1><${Queue} room=${room} queue=${queue} />` : html`<${Calm} view=${view} />`}
    </main>
    <footer>
      <p role="status" class=${trouble ? "lost" : ""}>${trouble ? `${trouble.message} I keep trying.` : answer?.reply}</p>
      ${waiting.length > 0 && queue.rows.length > waiting.length && html`<button class="plain" onClick=${tidy}>Clear the answered</button>`}
    </footer>`;
}

function Page() {
  const [{ token, trouble }, setState] = useState({});
  useLayoutEffect(() => void enter((trouble) => setState({ trouble })).then((token) => setState({ token })), []);
  if (token) return html`<${Approver} token=${token} />`;
  if (trouble) return html`<${DeadEnd} title="Reconnecting" text=${trouble.message} />`;
  return token === "" && html`<${DeadEnd} title="That link is spent" text=${NO_LINK} />`;
}

addEventListener("hashchange", () => location.reload());
show(Page);
