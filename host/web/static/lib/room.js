// Following a room, and sending it words and presses.

import { useLayoutEffect, useRef, useState } from "../vendor/preact-htm.js";
import { newId, request, sleep, stream } from "./api.js";
import { forgetDrafts } from "./forms.js";
import { isRunning } from "./widgets.js";

const ATTEMPTS = 4;
const MAY_END = ["not_admitted", "was_kicked"]; // The leader can let them in.

const visible = () => new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));

async function follow(code, token, { onView, onTrouble, inBackground, ended }) {
  let version = -1;
  let poll, seen;
  let streams = true; // Some tunnels hold a stream back, and then long polls do instead.
  function take(view) {
    if (view.version <= version) return;
    view.caughtUp = version < 0;
    view.endsAt = view.seconds_left === null ? null : Date.now() + view.seconds_left * 1000;
    version = view.version;
    seen = true;
    onView(view);
  }
  // A phone that was locked may hold a dead request, and its countdown is out of date.
  const refresh = () => (document.hidden && inBackground()) || poll.abort();
  for (const name of ["visibilitychange", "online"]) addEventListener(name, refresh, { signal: ended });
  ended.addEventListener("abort", () => poll.abort());
  while (!ended.aborted) {
    poll = new AbortController();
    try {
      if (document.hidden && seen && !inBackground()) {
        await visible();
        version = -1;
        continue;
      }
      take(await request(`/rooms/${code}?after=${version}&wait=25`, { token, signal: poll.signal, seconds: 35 }));
      if (!streams) continue;
      streams = (await stream(`/rooms/${code}/stream`, { token, signal: poll.signal }, take)) || poll.signal.aborted;
      version = -1;
    } catch (trouble) {
      version = -1;
      if (poll.signal.aborted) continue;
      streams = true;
      if (trouble.error === "too_many_open") { // The host has no connection to spare, so it is asked now and then.
        await request(`/rooms/${code}`, { token }).then(take, onTrouble);
        await sleep(3000);
        continue;
      }
      onTrouble(trouble);
      if (!trouble.passing && !MAY_END.includes(trouble.error)) return;
      await sleep(1500);
    }
  }
}

export function useRoom(code, token, inBackground) {
  const [{ view, trouble }, setState] = useState({});
  const [answer, setAnswer] = useState(null);
  const [sheet, setSheet] = useState(null);
  const [leftOut, setLeftOut] = useState(null); // What `family` barred, of the last thing sent.
  const unanswered = useRef(new Map()).current;

  useLayoutEffect(() => {
    const end = new AbortController();
    follow(code, token, {
      onView: (view) => setState({ view }),
      onTrouble: (trouble) => setState((state) => ({ view: state.view, trouble })),
      inBackground,
      ended: end.signal,
    });
    return () => end.abort();
  }, [token]);

  // A question lapses with the wait that it was asked in, and nothing may cover a game's end.
  useLayoutEffect(() => setAnswer((shown) => (shown?.asks ? null : shown)), [view?.turn]);
  useLayoutEffect(() => void (view?.phase === "over" && setSheet(null)), [view?.phase]);
  useLayoutEffect(() => void (view?.returned && setLeftOut(null)), [view?.returned?.text]);
  useLayoutEffect(() => forgetDrafts, [view?.game, view && isRunning(view)]);

  // The answer, if one came. The same id rides with every attempt, so it can only count once.
  async function post(how, shows) {
    for (let attempt = 1; ; attempt++) {
      try {
        const answer = await request(`/rooms/${code}/say${how.query ?? ""}`, { token, ...how });
        if (answer.reply || !how.query) setAnswer(shows || !answer.understood ? { ...answer, at: Date.now() } : null);
        if (answer.left_out) setLeftOut({ sort: answer.left_out, why: answer.understood ? "family" : "barred", at: Date.now() });
        else if (answer.understood) setLeftOut(null);
        return answer;
      } catch (trouble) {
        if (trouble.status !== 0 || attempt === ATTEMPTS) {
          setAnswer({ understood: null, reply: trouble.message, error: trouble.error, at: Date.now() });
          return null;
        }
        await sleep(attempt * 700);
      }
    }
  }

  // What was understood. To send it again unanswered is a retry, but only until the game has moved on.
  async function send(said, shows) {
    const key = JSON.stringify([said, view.turn]);
    if (!unanswered.has(key)) unanswered.set(key, newId());
    const answer = await post({ json: { ...said, id: unanswered.get(key) } }, shows);
    if (answer) unanswered.delete(key);
    return answer?.understood;
  }

  function open(next) {
    if (next?.name !== "reply") setAnswer(null);
    setSheet(next);
  }

  // As one player, for whom the table speaks.
  const as = (speaksFor) => ({
    code, token, view, trouble, answer, setAnswer, leftOut, sheet, open, as, speaksFor,
    who: speaksFor ?? view?.you?.name,
    hide: () => setAnswer(null),
    tell: (reply, more) => setAnswer({ understood: null, reply, at: Date.now(), ...more }), // The page's own reply.
    say: (text) => send({ text }, true),
    ask: (move) => send({ press: { move } }, true),
    tap: (what) => send(typeof what === "string" ? { text: what } : { press: { ...what, for: speaksFor, turn: view.turn } }, false),
    sayAloud: (body, overheard, over) => post({ body, query: `?id=${newId()}${overheard ? "&open=1" : ""}${over ? "&over=1" : ""}`, seconds: 60 }, true),
  });
  return as(undefined);
}
