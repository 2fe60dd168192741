// A line that shows for a moment, perhaps with a button.
import { one } from "./dom.js";

const TOAST_MS = 6000;
let timer;

/** The fixed sentences, which the page carries in its own language. */
export const phrases = () => one("#toast").dataset;

export function toast(text, ...buttons) {
  const element = one("#toast");
  // An open dialog covers all that is outside it.
  (one("dialog[open]") || document.body).appendChild(element);
  element.textContent = text;
  element.append(...buttons);
  clearTimeout(timer);
  timer = setTimeout(() => (element.textContent = ""), TOAST_MS);
}
