// Sending the open microphone's clips one at a time. Only the newest waits, so party talk never piles up before a call.

import { sleep } from "./api.js";

const PATIENCE_MS = 5000; // After that, the next clip goes without waiting for the answer.

export function inTurn(send) {
  let waiting = null;
  let busy = false;
  return async (clip) => {
    waiting = clip;
    if (busy) return;
    busy = true;
    while (waiting) {
      const next = waiting;
      waiting = null;
      await Promise.race([send(next), sleep(PATIENCE_MS)]);
    }
    busy = false;
  };
}
