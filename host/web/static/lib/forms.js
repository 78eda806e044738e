// A form whose fields reach the host as they are typed, so that they count even if time runs out first.

import { useLayoutEffect } from "../vendor/preact-htm.js";
import { request, sleep } from "./api.js";
import { useRedraw } from "./hooks.js";
import { keep, recall } from "./kept.js";
import { seatOf } from "./widgets.js";

const BETWEEN_MS = 300;
const RETRY_MS = 2000;
const drafts = new Map();

class Draft {
  touched = false;
  #unsent = false;
  #sending = null;
  #busy = false;

  // What the host has not yet got is kept in the browser, and wins over the host's copy.
  constructor(key, room, form) {
    this.key = key;
    this.speaksFor = room.speaksFor;
    this.post = () => {
      const json = { press: { move: "draft", text: form, fields: this.fields, for: this.speaksFor } };
      return request(`/rooms/${room.code}/say`, { token: room.token, json, keepalive: true });
    };
    const unsent = JSON.parse(recall(key) || "null");
    this.fields = unsent ?? room.view.drafts[room.who]?.[form] ?? {};
    if (unsent) this.set(unsent);
  }

  set(fields) {
    this.fields = fields;
    this.#unsent = this.touched = true;
    keep(this.key, JSON.stringify(fields));
    this.#send();
  }

  async #send() {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#unsent) {
      this.#unsent = false;
      this.#sending = this.post().then(() => false, (trouble) => trouble.passing);
      const failed = await this.#sending;
      this.#unsent ||= failed;
      if (!this.#unsent) keep(this.key, "");
      await sleep(failed ? RETRY_MS : BETWEEN_MS);
    }
    this.#busy = false;
  }

  // A page that is hidden may get no more time.
  flush() {
    return this.#unsent && this.post().catch(() => {});
  }

  // The host has the latest draft before the move, and no older one arrives after it.
  async submit(send) {
    await this.#sending;
    await this.flush();
    const made = await send();
    this.touched &&= !made;
    return made;
  }
}

addEventListener("visibilitychange", () => {
  for (const draft of document.hidden ? drafts.values() : []) draft.flush();
});

// The next game's forms have the same names.
export const forgetDrafts = () => drafts.clear();

export function useForm(room, form) {
  const redraw = useRedraw();
  const key = `draft.${room.view.invite}.${seatOf(room.view, room.who)}.${form}`;
  if (!drafts.has(key)) drafts.set(key, new Draft(key, room, form));
  const draft = drafts.get(key);
  draft.speaksFor = room.speaksFor; // They may have been renamed.
  useLayoutEffect(() => () => void draft.flush(), [draft]);
  const text = (field) => (Object.hasOwn(draft.fields, field) ? draft.fields[field] : "");
  function write(fields) {
    draft.set(fields);
    redraw();
  }
  const set = (field, value) => write({ ...draft.fields, [field]: value });
  return {
    touched: draft.touched,
    text,
    set,
    clear: () => write({}),
    bind: (field) => ({ value: text(field), onInput: (event) => set(field, event.target.value) }),
    submit: (press) => draft.submit(() => room.tap(press)).finally(redraw),
  };
}
