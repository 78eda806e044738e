// Timers that end with their component, and drawing again for state that Preact does not hold.

import { useLayoutEffect, useReducer } from "../vendor/preact-htm.js";

// It starts afresh when `inputs` change. With no action, there is no timer.
export function useTimeout(action, ms, inputs) {
  useLayoutEffect(() => {
    const timer = action && setTimeout(action, ms);
    return () => clearTimeout(timer);
  }, inputs);
}

export function useInterval(action, ms, inputs) {
  useLayoutEffect(() => {
    const timer = action && setInterval(action, ms);
    return () => clearInterval(timer);
  }, inputs);
}

export const useRedraw = () => useReducer((count) => count + 1, 0)[1];
