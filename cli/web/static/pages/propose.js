// A player's sheet: new, or their own with changes. The phone keeps it, and the server draws it.
import { call, freshNonce, pause, shelf } from "../api.js";
import { enableCells, showCells } from "../cells.js";
import { enableControls } from "../controls.js";
import { on, one } from "../dom.js";
import { stayAtTheTable } from "../seat/away.js";
import { GONE_RETRY_MS } from "../stream.js";
import { guardRevealedButtons, ignoreItsDouble } from "../taps.js";
import { toast } from "../toast.js";

const POLL_MS = 1000;
const isSeated = Boolean(document.body.dataset.who);
const kept = shelf("localStorage");
const KEY = `proposal ${location.pathname}`;
const fresh = () => ({ ticket: freshNonce(), changes: {}, models: [], waits: false });
let own = kept.get(KEY) ?? fresh();
let drawing = null;
let isStale = false;
let timer;
// What the server last took. A change that is too large for it is dropped, or the sheet would be stuck.
let taken = {};

const returnToSeat = () => location.replace(`./${location.search}#sheet`);

function show({ state, html, key, models = own.models }) {
  if (state === "accepted") {
    kept.set(KEY, (own = fresh()));
    if (key) location.replace(`../${key}/${location.search}`);
    else if (one("#waiting")) returnToSeat();
    else isStale = true;
    return;
  }
  const waits = state === "waiting";
  showCells(html);
  if (waits !== own.waits) scrollTo(0, 0);
  kept.set(KEY, Object.assign(own, { models, waits }));
  if (waits) timer = setTimeout(redraw, POLL_MS);
}

/** An answer that is out of date is not shown. */
async function catchUp() {
  while (isStale) {
    isStale = false;
    clearTimeout(timer);
    const { changes } = own;
    const answer = await call("proposals/draft", { body: own }).catch(() => null);
    document.body.dataset.link = answer?.status === 404 ? "gone" : answer ? "live" : "lost";
    if (answer?.status === 200) {
      taken = changes;
      if (!isStale) show(answer.data);
    } else if (!answer || answer.status === 404 || own.waits) {
      isStale = true;
      await pause(answer?.status === 404 ? GONE_RETRY_MS : POLL_MS);
    } else {
      toast(answer.data.error.message);
      if ([400, 413].includes(answer.status) && changes !== taken) [own.changes, isStale] = [taken, true];
      kept.set(KEY, Object.assign(own, { waits: false }));
    }
  }
}

function redraw() {
  isStale = true;
  kept.set(KEY, own);
  return (drawing ??= catchUp().finally(() => (drawing = null)));
}

function change(_shown, changes) {
  own.changes = { ...own.changes, ...changes };
  one(".refusal").replaceChildren();
  return redraw();
}

async function send(button) {
  const holder = button.parentElement;
  if (holder.hasAttribute("aria-busy")) return;
  holder.setAttribute("aria-busy", "true");
  const answer = await call(button.dataset.sends, { body: own }).catch(() => null);
  if (isSeated && button.id === "send" && answer?.status === 200) return returnToSeat();
  await redraw();
  holder.removeAttribute("aria-busy");
  const refusal = answer ? (answer.data.error?.message ?? "") : one(".when-lost").textContent;
  one(".refusal", holder).textContent = one(".bad", holder)?.textContent === refusal ? "" : refusal;
  one("[aria-invalid]")?.scrollIntoView({ block: "center" });
}

guardRevealedButtons();
enableControls();
enableCells(change, () => own.ticket);
on("click", "[data-sends]", (button, event) => {
  ignoreItsDouble(event);
  send(button);
});
on("click", "#drop", () => {
  own.changes = {};
  redraw();
});
// The page that lists the characters would send a phone that waits straight back here.
on("click", "#back", () => {
  clearTimeout(timer);
  kept.set(KEY, { ...own, waits: false });
});
if (isSeated) stayAtTheTable();
redraw();
