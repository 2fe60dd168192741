// A turning point takes over the screen for a moment.
import { hear, one } from "./dom.js";
import { close, isOpen, show } from "./modal.js";

const READING_MS_PER_LETTER = 50;

function rowOf(entry) {
  const row = one(`#e${entry}`);
  return row && row.textContent;
}

/** Shows the flashes that `concern` this page, in turn. With `seconds`, each leaves by itself. */
export function showFlashes(concern, seconds = 0) {
  const dialog = one("#flash");
  const stands = ({ entry, row }) => rowOf(entry) === row;
  let waiting = [];
  let flash, timer;
  function next() {
    clearTimeout(timer);
    flash = waiting.shift();
    one("h2", dialog).textContent = flash ? flash.title : "…";
    one("p", dialog).textContent = flash ? flash.text : "";
    if (!flash) return;
    dialog.classList.toggle("dire", Boolean(flash.befalls));
    show(dialog);
    if (seconds) timer = setTimeout(() => close(dialog), seconds * 1000 + flash.text.length * READING_MS_PER_LETTER);
    else if (navigator.vibrate) navigator.vibrate([200, 100, 400]);
  }
  dialog.addEventListener("close", next);
  hear("entry", ({ entry, flashes = [] }) => {
    waiting.push(...flashes.filter(concern).map((each) => ({ ...each, entry, row: rowOf(entry) })));
    if (!isOpen(dialog)) next();
  });
  // The whole feed comes after each correction, and after a break in which one may have come.
  hear("drawn", (parts) => {
    if (!("feed" in parts)) return;
    waiting = waiting.filter(stands);
    if (flash && !stands(flash)) close(dialog);
  });
  // What befell before a break may have ended during it.
  hear("sync", ({ lasting }) => {
    const lasts = ({ entry, befalls }) => lasting.some(([number, who]) => number === entry && who === befalls);
    waiting = waiting.filter(lasts);
    if (flash && !lasts(flash)) close(dialog);
  });
  hear("gone", () => {
    waiting = [];
    close(dialog);
  });
}
