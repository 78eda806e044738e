// This browser's personal bests. It brings them to each room, and keeps what the room makes of them.

import { keepJson, recallJson } from "./kept.js";

export const recallBests = () => ({ ...recallJson("bests") });

export function keepBests(bests) {
  const known = recallBests();
  const better = Object.entries(bests ?? {}).filter(([name, score]) => !(known[name] >= score));
  if (better.length) keepJson("bests", { ...known, ...Object.fromEntries(better) });
}
