// The host's face. Its mouth follows the loudness in a line's WAV: playing the voice through Web Audio would silence iPhones.

import { html, useLayoutEffect, useRef } from "../vendor/preact-htm.js";
import { calm } from "./widgets.js";

const SLICES_A_SECOND = 20;

// From 0 to 1 for each slice, or nothing unless the samples have 16 bits.
async function loudnessOf(wav) {
  const bytes = await wav.arrayBuffer();
  const head = String.fromCharCode(...new Uint8Array(bytes.slice(0, 8192)));
  const [format, data] = [head.indexOf("fmt "), head.indexOf("data")];
  const numbers = new DataView(bytes);
  if (format < 0 || data < 0 || numbers.getUint16(format + 22, true) !== 16) return [];
  const slice = 2 * Math.round(numbers.getUint32(format + 16, true) / 2 / SLICES_A_SECOND);
  const levels = [];
  for (let start = data + 8; slice && start + slice <= bytes.byteLength; start += slice) {
    let sum = 0;
    for (let at = start; at < start + slice; at += 8) sum += Math.abs(numbers.getInt16(at, true));
    levels.push(sum);
  }
  const loudest = Math.max(1, ...levels);
  return levels.map((level) => Math.min(1, (1.3 * level) / loudest));
}

export function HostFace({ speaker }) {
  const face = useRef();
  const line = speaker.current?.playing ? speaker.current : null;
  useLayoutEffect(() => {
    const open = (amount) => face.current?.style.setProperty("--open", amount.toFixed(2));
    open(line ? 0.6 : 0);
    if (!line || calm.matches) return;
    let levels = [];
    line.sound.then(loudnessOf).then((found) => {
      levels = found;
    }, () => {});
    const level = () => levels[Math.floor(speaker.progress * levels.length)] ?? Math.abs(Math.sin(Date.now() / 90));
    const timer = setInterval(() => open(level()), 1000 / SLICES_A_SECOND);
    return () => clearInterval(timer);
  }, [line]);
  return html`<svg ref=${face} class="host ${line ? "speaking" : ""}" viewBox="0 0 64 64" aria-hidden="true"
    stroke="#22123b" stroke-width="1.6" stroke-linecap="round" stroke-linejoin="round">
    <path fill="#b99cff" d="M10 65q1-12 22-12t22 12z" /><path fill="#fff4dc" d="M25 53l7 12 7-12z" />
    <g class="head">
      <rect x="10" y="13" width="44" height="40" rx="12" fill="#ffc53d" stroke="#fff4dc" stroke-width="4.5" />
      <rect x="10" y="13" width="44" height="40" rx="12" fill="#ffc53d" />
      <path fill="#6fe3c1" d="M36 13L49 3l3 16q-9 0-16-6z" /><path fill="none" stroke="#ff7fa8" stroke-width="2.2" d="M43 10q3 3 6.5 3" />
      <circle cx="49" cy="3.5" r="2.8" fill="#ffa3d7" />
      <path class="brows" fill="none" stroke-width="2" d="M18 22q4-3 9-1M37 21q5-2 9 1" />
      <g class="eyes">
        ${[23.5, 40.5].map((x) => html`<ellipse cx=${x} cy="30" rx="5.2" ry="5.8" fill="#fff" />
          <circle cx=${x + 1} cy="29.6" r="2.3" fill="#22123b" /><circle cx=${x + 1.9} cy="28.5" r="1" fill="#fff" stroke="none" />`)}
      </g>
      <g fill="#ff8a75" stroke="none"><ellipse cx="16.5" cy="39" rx="3.3" ry="2.2" /><ellipse cx="47.5" cy="39" rx="3.3" ry="2.2" /></g>
      <path fill="none" d="M23 39.5q9 6.5 18 0" />
      <g class="mouth">
        <path fill="#22123b" d="M23 39.5q9 2 18 0-1 11-9 11t-9-11z" />
        <path fill="#ff7fa8" stroke="none" d="M27 48q5-4.5 10 0-5 3.5-10 0z" /><path fill="#fff" stroke="none" d="M26 40.7q6 1 12 0v2H26z" />
      </g>
    </g>
    <path fill="#ff8a75" d="M32 56l-9-4v9zM32 56l9-4v9z" /><circle cx="32" cy="56" r="2.2" fill="#ff8a75" />
  </svg>`;
}
