// One guard against double taps, for every button. A second tap counts unless it lands on the same button, or where
// that was: by then another may have taken its place.

const DOUBLE_TAP_MS = 500;
let last = null;

function isSecondTap(event, button) {
  if (!last || event.timeStamp - last.at > DOUBLE_TAP_MS) return false;
  const { left, right, top, bottom } = last.box;
  const byPointer = event.detail > 0;
  return button === last.button || (byPointer && event.x >= left && event.x <= right && event.y >= top && event.y <= bottom);
}

function guard(event) {
  const button = event.target.closest("button");
  if (isSecondTap(event, button)) {
    event.preventDefault();
    event.stopPropagation();
    last.at = event.timeStamp; // Somebody who hammers a button must stop before the next one counts.
  } else if (button) {
    last = { button, box: button.getBoundingClientRect(), at: event.timeStamp };
  }
}

export function guardTaps() {
  addEventListener("click", guard, true);
  // Whoever has typed or scrolled has aimed anew. Not "scroll", which the page also does by itself.
  for (const name of ["input", "wheel", "pointercancel"]) {
    addEventListener(name, () => {
      last = null;
    }, { capture: true, passive: true });
  }
}
