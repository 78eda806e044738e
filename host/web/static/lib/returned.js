// Words that come back go into the box that they were sent from.

import { useLayoutEffect } from "../vendor/preact-htm.js";

// `restore` gets their text, once each time. A `sort` of null means any.
export function useReturned(room, sort, restore) {
  const back = room.view.returned;
  const text = back && [null, back.sort].includes(sort) ? back.text : "";
  useLayoutEffect(() => void (text && restore(text)), [text]);
}
