// What survives a reload: a seat, and drafts. Where a browser forbids storage, they last as long as the page.

import { useRedraw } from "./hooks.js";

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

// For the whole browser. Where it forbids storage, these are lost.
export function recallJson(name) {
  try {
    return JSON.parse(localStorage.getItem(name));
  } catch {
    return null;
  }
}

export function keepJson(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Nothing depends on them.
  }
}

// Texts by field name, kept for as long as `about` stays the same.
export function useDraft(name, about = "") {
  const redraw = useRedraw();
  const read = () => {
    const [was, fields] = JSON.parse(recall(name) || "[]");
    return was === about ? fields : {};
  };
  const write = (field, text) => {
    keep(name, field === undefined ? "" : JSON.stringify([about, { ...read(), [field]: text }]));
    redraw();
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
