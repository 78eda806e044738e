// A plan's Things and its words, whoever wrote it.

import { html, useLayoutEffect, useRef } from "/static/vendor/preact-htm.js";
import { useSaidLength } from "/static/lib/cues.js";
import { calm, fit } from "/static/lib/widgets.js";
import { Picture } from "./pictures.js";

export const Things = ({ things }) => html`
  <ul class="things">${things.map((thing, n) => html`<li key=${thing} class="chip hue-${n}"><${Picture} thing=${thing} />${thing}</li>`)}</ul>`;

const CHARACTERS_A_SECOND = 15;

// Nobody scrolls a big screen, so there a long plan moves up at the pace at which it is read out.
export function Plan({ name, text, whole }) {
  const element = useRef();
  const saidLength = useSaidLength("plan", name, text);
  const shown = whole ? text.length : saidLength;
  const voiced = useRef();
  voiced.current = shown < text.length ? shown : null;
  useLayoutEffect(() => {
    if (!element.current.closest(".stage")) return;
    let start = Date.now();
    const timer = setInterval(() => {
      const box = element.current;
      if (voiced.current !== null) start = Date.now() - (voiced.current / CHARACTERS_A_SECOND) * 1000;
      const read = ((Date.now() - start) / 1000) * CHARACTERS_A_SECOND / text.length;
      if (box !== document.activeElement) box.scrollTop = (read % 1.2) * box.scrollHeight - box.clientHeight / 2;
    }, calm.matches ? 8000 : 100);
    return () => clearInterval(timer);
  }, [text]);
  return html`<p ref=${element} class=${fit(text)} tabindex="0">
    ${text ? html`${text.slice(0, shown)}<span class="unsaid">${text.slice(shown)}</span>` : html`<i>Nothing in writing. Hear them out!</i>`}
  </p>`;
}
