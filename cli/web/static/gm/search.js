// The search field. Enter takes the first thing found or, if there is none, the line as a command.
import { call } from "../api.js";
import { all, hear, on, one } from "../dom.js";
import { morph, parsed } from "../morph.js";
import { complete, enableTypedLine, obey, recall, suggest } from "./typed-line.js";

const SETTLE_MS = 90;
// The past is searched through the whole campaign, so it waits for a pause and a few letters.
const PAST_MS = 450;
const PAST_LETTERS = 3;
const [input, found, answer, hits, past] = ["#typed", "#found", "#answer", "#hits", "#past"].map((id) => one(id));
let timers = [];

/** Says whether the list is now that of what is typed. */
async function look(list, path) {
  const text = input.value;
  const got = await call(path, { query: { text } }).catch(() => null);
  if (input.value !== text) return false;
  morph(list, parsed(got?.status === 200 ? got.data : ""));
  return got?.status === 200;
}

function search() {
  const typed = input.value.trim();
  timers.forEach(clearTimeout);
  found.hidden = false;
  answer.hidden = true;
  one("#as-typed").hidden = !typed;
  past.replaceChildren();
  timers = [setTimeout(() => Promise.all([look(hits, "screen/search"), suggest()]), SETTLE_MS)];
  if (typed.length >= PAST_LETTERS) timers.push(setTimeout(look, PAST_MS, past, "screen/past"));
}

function close() {
  timers.forEach(clearTimeout);
  found.hidden = true;
}

function clear() {
  input.value = "";
  hits.replaceChildren();
  close();
}

async function take() {
  if (!input.value.trim() || !(await look(hits, "screen/search"))) return;
  const first = one("button", hits);
  if (!first) obey();
  else if (first.matches(".hit")) first.click();
  else first.focus();
}

function move(step) {
  const stops = [input, ...all("button:not([tabindex])", found).filter((button) => button.offsetParent)];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
}

function onKey(_finder, event) {
  // An input method has its own use for these keys. Safari reports its last one only by this code.
  if (event.isComposing || event.keyCode === 229) return;
  const [step, isTyping] = [{ ArrowUp: -1, ArrowDown: 1 }[event.key], event.target === input];
  if (event.key === "Tab" && !event.shiftKey && isTyping && input.value) complete();
  else if (step) (isTyping && recall(step)) || move(step);
  else if (event.key === "Escape") {
    input.focus();
    clear();
  } else return;
  event.preventDefault();
}

export function enableSearch() {
  enableTypedLine();
  on("submit", "#line", (_form, event) => {
    event.preventDefault();
    take();
  });
  on("input", "#typed", search);
  on("click", "#typed", () => found.hidden && search());
  on("keydown", ".finder", onKey);
  on("keydown", "*", (target, event) => {
    const isSlash = event.key === "/" && !target.closest("input, textarea, select");
    const isChord = event.key === "k" && (event.ctrlKey || event.metaKey);
    if (!(isSlash || isChord) || one("dialog[open]")) return;
    event.preventDefault();
    input.focus();
    search();
  });
  on("click", "[data-leads]", (hit) => location.assign(hit.dataset.leads));
  on("click", ":is(#hits, #past) .hit", clear);
  on("pointerdown", "*", (target) => target.closest(".finder") || close());
  on("focusin", "*", (target) => target.closest(".finder") || close());
  hear("sent", () => found.hidden || look(hits, "screen/search"));
}
