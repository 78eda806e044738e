// The host's voice: one audio element, which a tap unlocks, and a queue that keeps up with the game. It drops whatever
// is stale, but never what somebody must do.

import { useLayoutEffect, useRef } from "../vendor/preact-htm.js";
import { request } from "./api.js";
import { unlockEffects } from "./effects.js";
import { useRedraw } from "./hooks.js";
import { keepInTab, recallInTab } from "./kept.js";
import { listed } from "./widgets.js";

const LONGEST_QUEUE = 5; // Moves, however many lines each brought.
const FETCHED_AHEAD = 2;
const HURRIED = 1.25; // The pace while lines of earlier moves are due.
const WARNING_SECONDS = 15;
const MAY_SLEEP = "I can't keep this screen awake, and the voice stops when it locks. Turn off auto-lock, or use the host's own computer.";
const NEARLY_DONE_SECONDS = 1;
const TO_ANSWER_MS = 7000; // After a question, before the host takes up what it broke off.
const STALLED_MS = 6000; // For a line to start, or beyond its time. After that, nothing waits for the voice.
const SLOWEST_MS_A_CHARACTER = 170;
const SILENCE = "UklGRigAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQQAAAAAAAAA";

class Speaker {
  on = false;
  refused = false;
  failure = "";
  warning = "";
  current = null;
  quietSince = 0;
  shownUpTo = 0; // Nothing waits for this line, or for an earlier one.
  waitedThen = []; // Who was waited on when the latest line came.
  #audio = new Audio();
  #queue = [];
  #seen = null;
  #moves = 0;
  #watch;
  #brokenOff = [];
  #resumes;

  constructor(code, token, changed) {
    this.code = code;
    this.token = token;
    this.changed = changed;
    this.#audio.onended = this.#audio.onerror = () => this.current?.url && this.#next();
    addEventListener("visibilitychange", () => this.#stayAwake());
    // After a reload, a browser plays nothing until it is clicked.
    addEventListener("click", () => !this.on && recallInTab(`speaks.${token}`) && this.toggle(), { once: true });
  }

  toggle() {
    Object.assign(this, { on: !this.on, refused: false });
    keepInTab(`speaks.${this.token}`, this.on ? "on" : "");
    this.#queue = [];
    this.#brokenOff = [];
    this.stopWaitingFor();
    this.#next();
    this.#stayAwake().then(() => this.#warn(this.on && !this.lock ? MAY_SLEEP : ""));
    if (!this.on) return;
    unlockEffects();
    this.#audio.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(SILENCE), (c) => c.charCodeAt(0))]));
    this.#audio.play().catch(() => {});
    const said = Number(recallInTab(`said.${this.token}`));
    if (this.#seen) this.#add(this.#seen.lines.slice(-this.#seen.fresh_lines).filter((line) => line.id > said), true);
  }

  get latest() {
    return this.#seen?.lines.at(-1)?.id ?? 0;
  }

  // Somebody has made a move aloud, or is asked about one, so the lines up to `last` are stale. Those that the present
  // wait needs go on after a move, since others may have yet to make theirs, and make room for a question.
  giveWay(last, asks) {
    if (!this.on || !this.#seen) return;
    const { must_hear, turn, paused } = this.#seen;
    const stale = (line) => line.id <= last && !must_hear.includes(line.id);
    const needed = (line) => line.wait === turn && !paused;
    const goes = (line) => stale(line) && (asks || !needed(line));
    if (asks) {
      this.#breakOff([this.current, ...this.#queue].filter((line) => line && stale(line) && needed(line)));
      this.stopWaitingFor(last);
    }
    this.#queue = this.#queue.filter((line) => !goes(line));
    if (this.current && goes(this.current)) this.#next();
    this.changed();
  }

  #breakOff(lines) {
    this.#brokenOff.push(...lines);
    clearTimeout(this.#resumes);
    this.#resumes = setTimeout(() => {
      const due = this.#brokenOff.splice(0).filter((line) => line.wait === this.#seen.turn && !this.#seen.paused);
      if (due.length) this.#add(due.map(({ id, text, sound }) => ({ id, text, sound })), true);
    }, TO_ANSWER_MS);
  }

  // Whether what this line reveals should still wait for it.
  isYetToSay(id) {
    if (!this.on || !this.#seen || !(id > this.shownUpTo)) return false;
    if (id > this.latest) return true; // A view is drawn just before it is heard.
    return [this.current, ...this.#queue].some((line) => line?.id === id && !line.playing);
  }

  stopWaitingFor(id = this.latest) {
    this.shownUpTo = Math.max(this.shownUpTo, id);
    this.changed();
  }

  // Through the current line, from 0 to 1.
  get progress() {
    return (this.current?.playing && this.#audio.currentTime / this.#audio.duration) || 0;
  }

  #expectProgressIn(ms) {
    clearTimeout(this.#watch);
    if (this.current) this.#watch = setTimeout(() => this.stopWaitingFor(), ms);
  }

  hear(view) {
    const before = this.#seen;
    if (view.lines.at(-1)?.id !== this.latest) this.waitedThen = view.waiting_on;
    this.#seen = view;
    if (!this.on || !before) return;
    let lines = view.lines.filter((line) => line.id > (before.lines.at(-1)?.id ?? 0));
    if (!lines.length) return;
    if (view.turn !== before.turn || view.caughtUp) {
      const fresh = view.lines.slice(-view.fresh_lines);
      const stays = (line) => !view.caughtUp && view.must_hear.includes(line.id);
      if (view.caughtUp || view.turn > before.turn + 1) lines = lines.filter((line) => fresh.includes(line) || stays(line));
      this.#queue = this.#queue.filter(stays);
      const nearlyDone = this.current?.url && this.#audio.duration - this.#audio.currentTime < NEARLY_DONE_SECONDS;
      if (!nearlyDone && !(this.current && stays(this.current))) this.#next();
    }
    this.#add(lines, view.turn !== before.turn || view.caughtUp || view.cues.some((cue) => cue.line >= lines[0]?.id));
  }

  // `ofTheWait`: they open the present wait, or reveal something in it.
  #add(lines, ofTheWait) {
    const wait = ofTheWait ? this.#seen.turn : null;
    const move = ++this.#moves;
    const isDue = (line) => line.move > move - LONGEST_QUEUE || this.#seen.must_hear.includes(line.id);
    this.#queue = [...this.#queue.filter(isDue), ...lines.map((line) => ({ ...line, move, wait }))];
    if (this.current) this.#fetchAhead();
    else this.#next();
    this.changed();
  }

  // A few at a time: a browser has six connections, and the game needs some.
  #fetchAhead() {
    for (const line of [this.current, ...this.#queue.slice(0, FETCHED_AHEAD)].filter(Boolean)) {
      const path = `/rooms/${this.code}/lines/${line.id}.wav`;
      line.sound ??= request(path, { token: this.token, blob: true, seconds: 30 }).catch((trouble) => trouble);
    }
  }

  async #next() {
    this.#audio.pause();
    if (this.current?.url) URL.revokeObjectURL(this.current.url);
    const line = this.#queue.shift() ?? null;
    this.current = line;
    this.quietSince = Date.now();
    this.#expectProgressIn(STALLED_MS);
    this.#fetchAhead();
    this.changed();
    const sound = await line?.sound;
    if (!line || line !== this.current) return;
    this.failure = sound instanceof Blob || sound.status !== 503 ? "" : sound.message;
    if (!(sound instanceof Blob)) return this.#next();
    this.#audio.src = line.url = URL.createObjectURL(sound);
    this.#audio.playbackRate = line.move < this.#moves ? HURRIED : 1;
    keepInTab(`said.${this.token}`, line.id);
    this.#audio.play().then(() => this.#began(line), (error) => {
      if (error.name !== "NotAllowedError" || !this.on) return;
      keepInTab(`said.${this.token}`, line.id - 1);
      this.toggle();
      this.refused = true;
    });
  }

  #began(line) {
    if (line !== this.current) return;
    line.playing = true;
    this.#expectProgressIn(STALLED_MS + line.text.length * SLOWEST_MS_A_CHARACTER);
    this.changed();
  }

  // Browsers offer the wake lock only over HTTPS and on localhost.
  #warn(warning) {
    this.warning = warning;
    this.changed();
    if (warning) setTimeout(() => this.#warn(""), WARNING_SECONDS * 1000);
  }

  async #stayAwake() {
    this.lock?.release();
    this.lock = this.on && !document.hidden && (await navigator.wakeLock?.request("screen").catch(() => null));
    this.lock ||= null;
  }
}

export function useSpeaker(code, token) {
  const redraw = useRedraw();
  const speaker = useRef();
  speaker.current ??= new Speaker(code, token, redraw);
  useLayoutEffect(() => () => speaker.current.on && speaker.current.toggle(), []);
  return speaker.current;
}

// Some moves bring no line, and the last may still be hurrying the player who made one.
function isOvertaken(text, view, speaker) {
  const hasMoved = (name) => !view.waiting_on.includes(name) && text.includes(name);
  return view.lines.at(-1)?.id === speaker.latest && view.waiting_on.length > 0 && speaker.waitedThen.some(hasMoved);
}

// The line being spoken, or else what the last move brought, unless that gives the results away.
export function caption(view, speaker, results) {
  if (speaker.current) return speaker.current.text;
  if (results && !results.decided) return "";
  const fresh = view.lines.slice(-view.fresh_lines).map((line) => line.text);
  while (fresh.length > 1 && (speaker.on || fresh.join(" ").length > 220)) fresh.shift();
  const text = fresh.join(" ");
  return isOvertaken(text, view, speaker) ? `Waiting on ${listed(view.waiting_on, 3)}.` : text;
}
