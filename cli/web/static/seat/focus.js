// When the control in hand is hidden or redrawn away, the keyboard carries on from close by.
import { all, hear, on, one } from "../dom.js";

let held;

const isInView = (element) =>
  element.getClientRects().length && !element.closest("details:not([open]) > :not(summary)");

function carryOn() {
  if (!held || isInView(held) || ![held, document.body].includes(document.activeElement)) return;
  const near = [".purse", "form", ".fold"]
    .flatMap((holder) => all("summary, input, button", held.closest(holder) ?? held))
    .find(isInView);
  // A new stage takes the focus itself, so that a key pressed twice spends nothing.
  (near ?? one(".stage:not([hidden])")).focus({ preventScroll: true });
}

export function keepFocus() {
  const soon = () => setTimeout(carryOn);
  on("focusin", ".play, .needs, .leaves", (_part, { target }) => (held = target));
  for (const type of ["click", "close"]) document.addEventListener(type, soon, true);
  for (const name of ["staged", "sent"]) hear(name, soon);
}
