// What survives a reload: a seat, and drafts. Where a browser forbids storage, they last as long as the page.

import { useState } from "../vendor/preact-htm.js";

const fallback = new Map();

// A tab's own value comes first, so that two tabs can be two players.
export function recall(name) {
  try {
    return sessionStorage.getItem(name) ?? localStorage.getItem(name) ?? "";
  } catch {
    return fallback.get(name) ?? "";
  }
}

export function keep(name, value) {
  fallback.set(name, value);
  try {
    for (const storage of [sessionStorage, localStorage]) {
      if (value) storage.setItem(name, value);
      else storage.removeItem(name);
    }
  } catch {
    // The fallback has it.
  }
}

export function recallInTab(name) {
  try {
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

export function keepInTab(name, value) {
  try {
    sessionStorage.setItem(name, value);
  } catch {
    // A reload then starts afresh.
  }
}

// Texts by field name, kept for as long as `about` stays the same.
export function useDraft(name, about = "") {
  const [, redraw] = useState(0);
  const read = () => {
    const [was, fields] = JSON.parse(recall(name) || "[]");
    return was === about ? fields : {};
  };
  const write = (field, text) => {
    keep(name, field === undefined ? "" : JSON.stringify([about, { ...read(), [field]: text }]));
    redraw((count) => count + 1);
  };
  const fields = read();
  const text = (field) => (typeof fields[field] === "string" ? fields[field] : "");
  return {
    text,
    write,
    clear: () => write(),
    bind: (field) => ({ value: text(field), onInput: (event) => write(field, event.target.value) }),
  };
}
