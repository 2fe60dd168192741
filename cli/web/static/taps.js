// The second tap of a double one lands on whatever has just taken the first one's place.
const DOUBLE_TAP_MS = 600;
const THUMB_PX = 24;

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
