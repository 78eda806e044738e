// The players' characters: sixteen creatures, each in six coats.

import { html } from "../vendor/preact-htm.js";

const [INK, CREAM, ROSE, GOLD] = ["#22123b", "#fff4dc", "#ff7fa8", "#ffc53d"];
const COATS = ["#ff9d57", "#b4e35c", "#86ccff", "#ffa3d7", "#ffd95e", "#b99cff", "#6fe3c1", "#ff8071", "#d9a273", "#ece6fa"];
const COAT = "coat";

const oval = (x, y, wide, high = wide) => `M${x - wide} ${y}a${wide} ${high} 0 1 0 ${2 * wide} 0a${wide} ${high} 0 1 0 ${-2 * wide} 0`;
const pair = (apart, y, wide, high = wide) => oval(20 - apart, y, wide, high) + oval(20 + apart, y, wide, high);

// A part is [fill, path], or [fill, path, "flat"] where it has no outline.
const line = (path) => ["none", path];
const flat = (fill, path) => [fill, path, "flat"];
const eyes = (apart, y) => [flat(INK, pair(apart, y, 2, 2.5)), flat("#fff", oval(20.6 - apart, y - 0.9, 0.75) + oval(20.6 + apart, y - 0.9, 0.75))];
const cheeks = (apart, y) => flat(ROSE, pair(apart, y, 2.1, 1.4));
const smile = (y) => line(`M17 ${y}q3 3 6 0`);
const grin = (y) => [ROSE, `M16 ${y}h8a4 4 0 0 1-8 0z`];
const muzzle = (y) => line(`M16.5 ${y}q1.7 2.4 3.5 0q1.8 2.4 3.5 0`);
const HEAD = [COAT, oval(20, 23, 15, 13)];

// Each has its first coat, the parts that make its outline, and those of its face.
/** @type {Record<string, [number, string[][], string[][]]>} */
const DRAWINGS = {
  fox: [0, [[COAT, "M6 4l10 7h8l10-7 1 15 3 5Q30 35 20 37 10 35 2 24l3-5z"]],
    [[CREAM, "M2 24q12-3 18 7 6-10 18-7Q30 35 20 37 10 35 2 24z"], flat(INK, `M9 9l4 3-4 3zM31 9l-4 3 4 3z${oval(20, 30.5, 2.3, 1.8)}`), ...eyes(6, 21)]],
  frog: [1, [[COAT, "M6 18a7 7 0 1 1 12.5-5h3A7 7 0 1 1 34 18q3 3 3 7c0 14-34 14-34 0q0-4 3-7z"]],
    [["#fff", pair(8.5, 13, 4)], ...eyes(8.5, 13), [ROSE, "M12 24h16q-2 7-8 7t-8-7z"], cheeks(12.5, 23)]],
  cat: [2, [[COAT, "M6 5l9 6h10l9-6 1 18c1 17-31 17-30 0z"]],
    [flat(ROSE, "M8.5 9l4 3-4 3zM31.5 9l-4 3 4 3zM18 25h4l-2 2.5z"), ...eyes(6.5, 22), muzzle(28), line("M3 25l6 1M4 31l5-2M37 25l-6 1M36 31l-5-2M20 11v4")]],
  pig: [3, [[COAT, "M6 17Q2 8 6 6q7 0 10 5zM34 17q4-9 0-11-7 0-10 5z"], HEAD],
    [[ROSE, oval(20, 26, 6, 4.2)], flat(INK, pair(2.2, 26, 1, 1.5)), ...eyes(7.5, 19.5), line("M18 32.5q2 1 4 0")]],
  chick: [4, [[COAT, "M17 12q-6-6-2-7 3 0 4 3 1-6 4-5t0 9z"], [COAT, oval(20, 23, 14.5, 13.5)]],
    [...eyes(6.5, 20), [COATS[0], "M15 25l5-3 5 3-5 5z"], line("M15 25h10"), cheeks(10, 26)]],
  owl: [5, [[COAT, "M5 5l9 4h12l9-4v18c0 18-30 18-30 0z"]],
    [[CREAM, pair(6.5, 19, 6.5)], ...eyes(6, 19), [GOLD, "M17.5 24l2.5-2 2.5 2-2.5 5z"], line("M12 30l2 2 2-2M24 30l2 2 2-2")]],
  alien: [6, [line("M14 12l-4-6M26 12l4-6"), [GOLD, pair(11, 5.5, 2.6)], [COAT, "M5 21c0-15 30-15 30 0 0 8-9 16-15 16S5 29 5 21z"]],
    [["#fff", pair(8.5, 22, 3.7) + oval(20, 18.5, 4)], flat(INK, pair(8.2, 22.3, 1.7) + oval(20, 19, 1.9)), smile(29)]],
  octopus: [7, [[COAT, "M7 18C7 0 33 0 33 18q0 8 4 10c2 5-5 6-8 2 2 8-8 8-9 2-1 6-11 6-9-2-3 4-10 3-8-2q4-2 4-10z"]],
    [...eyes(6, 18), smile(23), flat(CREAM, oval(14, 10, 1.6) + oval(18.5, 8, 1.1))]],
  bear: [8, [[COAT, pair(11, 10.5, 5.5)], flat(ROSE, pair(11.5, 10, 2.4)), HEAD],
    [[CREAM, oval(20, 28, 6.7, 5.5)], flat(INK, oval(20, 26, 2.4, 1.7)), muzzle(28.5), ...eyes(7, 20)]],
  robot: [2, [line("M20 11V6"), [ROSE, oval(20, 5, 2.5)], [GOLD, "M3 19h34v9H3z"], [COAT, "M11 11h18q5 0 5 5v15q0 5-5 5H11q-5 0-5-5V16q0-5 5-5z"]],
    [[INK, "M13 16h14a4 4 0 0 1 0 8H13a4 4 0 0 1 0-8z"], flat(COATS[6], pair(6, 20, 2.3)), [CREAM, "M13 28h14q-1 4.5-7 4.5T13 28z"], line("M17.5 28v4M22.5 28v4")]],
  rabbit: [9, [[COAT, pair(6.5, 12, 4.3, 9.5)], flat(ROSE, pair(6.5, 11, 1.6, 5.5)), [COAT, oval(20, 26.5, 13.5, 10.5)]],
    [...eyes(6, 24), ["#fff", "M18 30h4v4h-4z"], muzzle(29), flat(ROSE, oval(20, 27.5, 1.7, 1.2)), cheeks(9.5, 29)]],
  cyclops: [5, [[CREAM, "M9 15Q3 10 6 4q2 5 9 6zM31 15q6-5 3-11-2 5-9 6z"], [COAT, "M6 22C6 4 34 4 34 22l1 14-6-2-4 3-5-2-5 2-4-3-6 2z"]],
    [["#fff", oval(20, 19, 5.7)], flat(INK, oval(20, 19.5, 2.7)), [INK, "M13 27h14q-7 8-14 0z"], flat("#fff", "M16 27.5h3l-1.5 2.7zM21 27.5h3l-1.5 2.7z")]],
  cactus: [1, [[COAT, "M12 29Q3 29 3 18c0-4 5-4 5 0q0 5 4 5zM28 27q9 0 9-11c0-4-5-4-5 0q0 5-4 5z"], [COAT, "M10 33V17c0-13 20-13 20 0v16z"], [COATS[0], "M8 31h24l-2 6H10z"], [ROSE, "M16 8l-1-5 3 1 2-2 2 2 3-1-1 5z"]],
    [...eyes(4.7, 18), grin(23)]],
  ghost: [9, [[COAT, "M7 18C7-1 33-1 33 18v3l4-1q1 5-4 7v9l-4.5-3-4 4-4.5-4-4.5 4-4-4L7 36v-9q-5-2-4-7l4 1z"]],
    [...eyes(5.5, 16), grin(22), cheeks(9, 21)]],
  toadstool: [7, [[CREAM, "M11 19h18l2 12q0 6-11 6T9 31z"], [COAT, "M3 19C4-2 36-2 37 19q-17 6-34 0z"]],
    [flat(CREAM, oval(20, 9.5, 3.5, 3) + pair(10, 15, 2.7)), ...eyes(5, 27), smile(31)]],
  dragon: [6, [[GOLD, "M8 17L4 8l9 3 1-7 6 5 6-5 1 7 9-3-4 9z"], [COAT, "M8 22c-2-16 26-16 24 0 10 19-34 19-24 0z"]],
    [...eyes(6, 19), flat(INK, pair(3, 25, 1)), ["#fff", "M14 29.5l2 4 2-3.3M26 29.5l-2 4-2-3.3"], line("M11 28q9 5 18 0")]],
};
const CREATURES = Object.values(DRAWINGS);

const paths = (parts, coat) => parts.map(([fill, path, isFlat]) => html`<path d=${path} fill=${fill === COAT ? coat : fill} stroke=${isFlat && "none"} />`);

export function Character({ number }) {
  const [firstCoat, outline, face] = CREATURES[number % CREATURES.length];
  const coat = COATS[(firstCoat + 3 * Math.floor(number / CREATURES.length)) % COATS.length];
  return html`<svg viewBox="0 0 40 40" stroke-linecap="round" stroke-linejoin="round">
    <g stroke=${CREAM} stroke-width="4.4">${paths(outline, coat)}</g>
    <g stroke=${INK} stroke-width="1.5">${paths([...outline, ...face], coat)}</g>
  </svg>`;
}
