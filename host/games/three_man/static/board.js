// The big screen's board of house rules. It keeps to one height, and turns its pages when they do not all fit.

import { html, useLayoutEffect, useState } from "/static/vendor/preact-htm.js";

const PAGE = 130; // Characters.
const CHIP = 8; // What a chip's edges and number take, in characters.
const TURN_MS = 7000;

function pagesOf(view) {
  const entries = [...view.standing_rules.map((text, at) => ({ text, number: at + 1 })), ...view.house_rules.map((text) => ({ text }))];
  const pages = [];
  let left = 0;
  for (const entry of entries) {
    const width = entry.text.length + CHIP;
    if (width > left) {
      pages.push([]);
      left = PAGE;
    }
    pages.at(-1).push(entry);
    left -= width;
  }
  return pages;
}

export function Board({ view }) {
  const pages = pagesOf(view);
  const [turned, setTurned] = useState(0);
  const newest = pages.findLastIndex((page) => page.some((entry) => entry.number));
  useLayoutEffect(() => {
    setTurned(Math.max(newest, 0));
    const timer = pages.length > 1 && setInterval(() => setTurned((count) => count + 1), TURN_MS);
    return () => clearInterval(timer);
  }, [pages.length, view.standing_rules.at(-1)]);
  const page = pages[turned % pages.length];
  const width = page?.reduce((sum, entry) => sum + entry.text.length + CHIP, 0);
  return page && html`<ul class="board ${width > PAGE / 2 ? "full" : ""}" aria-label="The house's rules">
    ${page.map(({ text, number }) => html`<li key=${text} class=${number ? "law" : ""}>${number && html`<b>${number}</b> `}${text}</li>`)}
  </ul>`;
}
