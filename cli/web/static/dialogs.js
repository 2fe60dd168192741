// What covers the page for a moment: a flash, and an entry's audit.
import { call } from "./api.js";
import { toast } from "./toast.js";
import { morph, parsed } from "./morph.js";

document.addEventListener("click", ({ target }) => target.closest("[data-closes]")?.closest("dialog").close());

/** The whole feed comes after each correction, and after a break in which one may have come. */
function onCorrection(handle) {
  document.addEventListener("greffe:drawn", ({ detail }) => "feed" in detail && handle());
}

const rowOf = (entry) => document.getElementById(`e${entry}`)?.textContent;

/** Shows the flashes that `concern` this page, in turn. With `seconds`, each leaves by itself. */
export function showFlashes(concern, seconds) {
  const dialog = document.getElementById("flash");
  const stands = ({ entry, row }) => rowOf(entry) === row;
  let waiting = [];
  let flash, timer;
  function next() {
    clearTimeout(timer);
    flash = waiting.shift();
    dialog.querySelector("h2").textContent = flash?.title ?? "…";
    dialog.querySelector("p").textContent = flash?.text ?? "";
    if (!flash) return;
    dialog.classList.toggle("dire", Boolean(flash.befalls));
    dialog.showModal();
    if (seconds) timer = setTimeout(() => dialog.close(), seconds * 1000 + flash.text.length * 50);
    else navigator.vibrate?.([200, 100, 400]);
  }
  dialog.addEventListener("close", next);
  document.addEventListener("greffe:entry", ({ detail: { entry, flashes = [] } }) => {
    waiting.push(...flashes.filter(concern).map((each) => ({ ...each, entry, row: rowOf(entry) })));
    if (!dialog.open) next();
  });
  onCorrection(() => {
    waiting = waiting.filter(stands);
    if (flash && !stands(flash)) dialog.close();
  });
  document.addEventListener("greffe:gone", () => {
    waiting = [];
    dialog.close();
  });
}

export async function openDrawer(path, query) {
  const answer = await call(path, { query }).catch(() => null);
  if (!answer || answer.data.error)
    return toast(answer?.data.error.message ?? document.querySelector(".when-lost").textContent);
  fillDrawer(answer.data);
  return true;
}

export function fillDrawer(html) {
  const dialog = document.getElementById("drawer");
  dialog.lastElementChild.replaceChildren(parsed(html));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  document.dispatchEvent(new CustomEvent("greffe:drawn", { detail: {} }));
}

export function enableAudits(open) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".feed li")?.querySelector("[data-audit]") ?? target.closest("[data-audit]");
    if (button) open(button.dataset.audit);
  });
}

/** A player's audit is read again after a correction, and goes if it cannot be. */
export function showAudits() {
  const dialog = document.getElementById("drawer");
  let shown,
    corrections = 0;
  async function refresh() {
    const [entry, asked] = [shown, corrections];
    const answer = await call("audit", { query: { entry } }).catch(() => null);
    if (!dialog.open || entry !== shown || asked !== corrections) return;
    if (answer?.status === 200) morph(dialog.lastElementChild, parsed(answer.data));
    else dialog.close();
  }
  enableAudits(async (entry) => {
    const asked = corrections;
    if (!(await openDrawer("audit", { entry }))) return;
    shown = entry;
    if (asked !== corrections) refresh();
  });
  onCorrection(() => {
    corrections++;
    if (dialog.open) refresh();
  });
  // A link that no longer works hears of no correction.
  document.addEventListener("greffe:gone", () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || dialog.lastElementChild.replaceChildren());
}
