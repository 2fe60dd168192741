// The second tap of a double one lands on whatever has just taken the first one's place.
const DOUBLE_TAP_MS = 600;
const THUMB_PX = 24;
// Sooner than anyone reads a button that has just appeared.
const UNREAD_MS = 400;

export function isDouble(first, second) {
  if (!first || !second) return false;
  const distance = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < THUMB_PX;
}

/** For a press that takes its own button away. A key's press has no place, and no double. */
export function ignoreItsDouble(first) {
  if (!first.detail) return;
  const ignore = (next) => {
    if (!next.detail || !isDouble(first, next)) return document.removeEventListener("click", ignore, true);
    next.preventDefault();
    next.stopImmediatePropagation();
  };
  document.addEventListener("click", ignore, true);
}

function buttonsAround({ clientX, clientY }) {
  const steps = [-THUMB_PX, 0, THUMB_PX];
  return steps.flatMap((x) => steps.map((y) => document.elementFromPoint(clientX + x, clientY + y)?.closest("button")));
}

/** The second click of a double one presses no button that came under the pointer after the first. */
export function guardRevealedButtons() {
  let last, isTouch;
  let known = [];
  const guard = (click) => {
    if (!click.detail) return;
    // The system counts a mouse's clicks, at its user's own pace. Not every phone counts taps.
    const isSecond = isTouch ? isDouble(last, click) && click.timeStamp - last.timeStamp < UNREAD_MS : click.detail > 1;
    const button = click.target.closest("button");
    last = click;
    if (!isSecond) known = [button, ...buttonsAround(click)];
    if (!button || known.includes(button)) return;
    click.preventDefault();
    click.stopImmediatePropagation();
  };
  addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"), true);
  addEventListener("click", guard, true);
}
