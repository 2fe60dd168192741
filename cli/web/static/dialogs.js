// The drawer, which covers the page with a form or with an entry.
import { call } from "./api.js";
import { announce, hear, on, one } from "./dom.js";
import { close, isOpen, show } from "./modal.js";
import { morph, parsed } from "./morph.js";
import { toast } from "./toast.js";
import { enableViewer } from "./viewer.js";

const dialog = one("#drawer");
const inside = one("#drawer > div");

export async function openDrawer(path, query) {
  const answer = await call(path, { query }).catch(() => null);
  if (!answer || answer.data.error) {
    toast(answer?.data.error.message ?? one(".when-lost").textContent);
    return false;
  }
  fillDrawer(answer.data);
  return true;
}

/** Gives the browser's Back a step to undo, so that it closes the drawer and keeps the page. */
function catchBack() {
  if (history.state === "drawer") return;
  history.replaceState("under the drawer", "");
  history.pushState("drawer", "");
}

addEventListener("popstate", ({ state }) => {
  if (state !== "under the drawer") return;
  history.replaceState(null, "");
  if (isOpen(dialog)) close(dialog);
  else history.back();
});

export function fillDrawer(html) {
  catchBack();
  inside.replaceChildren(parsed(html));
  show(dialog);
  dialog.scrollTop = 0;
  announce("drawn");
}

export function enableAudits(open) {
  enableViewer();
  hear("entry", ({ entry }) => one(`#e${entry}`)?.classList.add("tumbling"));
  // An entry that is overturned has yet to be put right.
  hear("sent", ({ answer: { command } }) => command && command.upheld === false && open(command.entry));
  on("click", "[data-audit], .feed li", (pressed) => {
    const button = pressed.matches("[data-audit]") ? pressed : one("[data-audit]", pressed);
    if (button) open(button.dataset.audit);
  });
}

/** A player's audit is read again after a correction, and goes if it cannot be. */
export function showAudits() {
  let shown;
  let corrections = 0;
  async function refresh() {
    const [entry, asked] = [shown, corrections];
    const answer = await call("audit", { query: { entry } }).catch(() => null);
    if (!isOpen(dialog) || entry !== shown || asked !== corrections) return;
    if (answer?.status === 200) morph(inside, parsed(answer.data));
    else close(dialog);
  }
  enableAudits(async (entry) => {
    const asked = corrections;
    if (!(await openDrawer("audit", { entry }))) return;
    shown = entry;
    if (asked !== corrections) refresh();
  });
  hear("drawn", (parts) => {
    if (!("feed" in parts)) return;
    corrections++;
    if (isOpen(dialog)) refresh();
  });
  // A link that no longer works hears of no correction.
  hear("gone", () => close(dialog));
  dialog.addEventListener("close", () => isOpen(dialog) || inside.replaceChildren());
}
