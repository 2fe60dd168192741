// What waits for the player shows on every tab and in the title, and chimes once.
import { all, hear, on, one } from "../dom.js";
import { morph } from "../morph.js";
import { chime, enableChime } from "./chime.js";
import { marks } from "./marks.js";
import { recall, waitingStages } from "./stages.js";

const read = marks("whispers read");
const title = document.title;
let known;
let lastRowSeen = 0;

const isInView = (element) => element.getClientRects().length > 0;
const badge = (tab, count) => (one(`button[data-tab=${tab}] .badge`).textContent = count || "");

function buttonTo(need) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: need.dataset.needs });
  button.dataset.shows = need.id;
  return button;
}

function countNewRows() {
  const rows = all(".feed > li[id]").map(({ id }) => Number(id.slice(1)));
  if (!known || isInView(one(".evening"))) lastRowSeen = Math.max(0, ...rows);
  badge("evening", rows.filter((row) => row > lastRowSeen).length);
}

function tell() {
  const unread = all(".whisper").filter((whisper) => !read.has(whisper));
  for (const whisper of all(".whisper")) whisper.classList.toggle("unread", unread.includes(whisper));
  const stages = waitingStages();
  const needs = [...stages, ...unread];
  document.title = needs.length ? `(${needs.length}) ${needs[0].dataset.needs} · ${title}` : title;
  badge("play", stages.length);
  badge("notebook", unread.length);
  countNewRows();
  const buttons = new DocumentFragment();
  const outOfView = [...stages.slice(0, 1), ...unread.slice(-1)].filter((need) => !isInView(need));
  buttons.append(...outOfView.map(buttonTo));
  morph(one(".needs"), buttons);
  if (known && needs.some(({ id }) => !known.includes(id))) chime();
  known = needs.map(({ id }) => id);
}

/** Goes to a stage, or to something in the notebook. */
function show(element) {
  const isStage = element.matches(".stage");
  one(`button[data-tab=${isStage ? "play" : "notebook"}]`).click();
  if (isStage) return recall(element);
  element.open = true;
  element.scrollIntoView({ block: "nearest" });
  (one("textarea", element) ?? one("summary", element)).focus();
}

function markRead({ target }) {
  if (!target.matches(".whisper[open]")) return;
  read.add(target);
  tell();
}

export function enableNeeds() {
  enableChime();
  on("click", "[data-shows]", (button) => show(document.getElementById(button.dataset.shows)));
  document.addEventListener("toggle", markRead, true);
  // A phone that is put down must not leave a whisper uncovered.
  document.addEventListener("visibilitychange", () => all(".whisper").forEach((fold) => (fold.open = false)));
  hear("staged", tell);
  hear("tab", tell);
  for (const type of ["storage", "resize"]) addEventListener(type, tell);
}
