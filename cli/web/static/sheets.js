// The Sheets tab. It keeps each sheet's unsaved changes, and the server draws the sheet with them.
import { call, shelf } from "./api.js";
import { enableCells, showCells } from "./cells.js";
import { all, announce, hear, on, one } from "./dom.js";
import { close } from "./modal.js";
import { ignoreItsDouble } from "./taps.js";
import { toast } from "./toast.js";

const tab = one("#sheets");
const kept = shelf("sessionStorage");
const KEY = `sheets ${document.body.dataset.campaign}`;
const state = kept.get(KEY) ?? { shown: "", drafts: {} };
let drawing = null;
let isStale = false;

function show(html) {
  showCells(html);
  const { shown, clean } = one("[data-shown]", tab).dataset;
  // The sheet that was asked for is gone, and the one that came instead may have changes of its own.
  if (shown !== state.shown) isStale = shown in state.drafts;
  else if (clean !== undefined) delete state.drafts[shown];
  state.shown = shown;
}

/** Resolves to whether the page shows all that was changed. An answer that is out of date is not shown. */
async function catchUp() {
  while (isStale) {
    isStale = false;
    const body = { shown: state.shown, changes: state.drafts[state.shown] ?? {}, unsaved: Object.keys(state.drafts) };
    const answer = await call("screen/sheets", { body }).catch(() => null);
    if (answer?.status !== 200) {
      toast(answer?.data.error.message ?? one(".when-lost").textContent);
      isStale = true;
      return false;
    }
    if (!isStale) show(answer.data.html);
  }
  return true;
}

function redraw() {
  isStale = true;
  kept.set(KEY, state);
  return (drawing ??= catchUp().finally(() => {
    drawing = null;
    kept.set(KEY, state);
  }));
}

function refresh() {
  if (!tab.hidden && !one(".saving[aria-busy]", tab)) redraw();
}

function change(shown, changes) {
  state.drafts[shown] = { ...state.drafts[shown], ...changes };
  one(".saving .refusal", tab)?.replaceChildren();
  return redraw();
}

async function open(key) {
  state.shown = key;
  if (tab.hidden) {
    tab.replaceChildren(); // Lest a quick press land on the sheet that was there before.
    announce("show-tab", "sheets");
  }
  await redraw();
  one(".person[aria-current=true]", tab)?.scrollIntoView({ block: "nearest" });
  if (state.shown === key) one(".unmade [name=name]", tab)?.focus();
}

const listed = () => all(".person", tab).map((button) => button.dataset.sheet);

async function saved(key) {
  const before = listed();
  delete state.drafts[key];
  await redraw();
  const made = listed().find((who) => !before.includes(who));
  if (made && state.shown === key && !before.includes(key)) open(made);
}

/** The form holds the action as it was last drawn, so it waits for the latest change. */
async function saveOnceDrawn(event) {
  const form = event.target;
  if (!form.matches(".saving") || !(drawing || isStale)) return;
  event.preventDefault();
  event.stopPropagation();
  if (await (drawing ?? redraw())) one(".primary", form).click();
}

async function answer(button, event) {
  ignoreItsDouble(event);
  const [bar, { shown }] = [button.closest(".saving"), button.closest("[data-shown]").dataset];
  if (bar.hasAttribute("aria-busy")) return;
  bar.setAttribute("aria-busy", "true");
  const body = { ...JSON.parse(button.dataset.answers), changes: state.drafts[shown] ?? {} };
  const reply = await call("proposals/answer", { body }).catch(() => null);
  bar.removeAttribute("aria-busy");
  if (reply?.status === 200) return saved(shown);
  one(".refusal", bar).textContent = reply?.data.error.message ?? one(".when-lost").textContent;
}

export function enableSheets() {
  enableCells(change);
  on("click", "button[data-sheet]", (button) => {
    if (button.closest("dialog")) close(button.closest("dialog"));
    open(button.dataset.sheet);
  });
  on("click", "#sheets [data-answers]", answer);
  on("click", "#sheets [data-drops]", (button) => {
    delete state.drafts[button.form.dataset.saves];
    one(".refusal", button.form).replaceChildren();
    redraw();
  });
  on("click", "*", (target) => {
    for (const menu of all(".rarer[open]", tab)) menu.open = one("summary", menu).contains(target);
  });
  tab.addEventListener("submit", saveOnceDrawn);
  hear("sent", ({ form }) => form.dataset.saves && saved(form.dataset.saves));
  hear("drawn", (parts) => "secrets" in parts && refresh());
  for (const name of ["tab", "entry", "stale"]) hear(name, refresh);
  refresh();
}
