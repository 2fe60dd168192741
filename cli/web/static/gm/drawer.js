// The drawer holds a form, or an entry to mend. It opens again after a reload.
import { shelf } from "../api.js";
import { enableAudits, openDrawer } from "../dialogs.js";
import { all, hear, on, one } from "../dom.js";
import * as drafts from "../drafts.js";

const kept = shelf("sessionStorage");
const [drawer, inside] = [one("#drawer"), one("#drawer > div")];
const key = `drawer ${document.body.dataset.campaign}`;

async function open(path, query) {
  if (!(await openDrawer(path, query))) return kept.remove(key);
  kept.set(key, [path, query]);
  const blank = all(":scope > form [name]", inside).find((input) => !input.closest("details:not([open])"));
  const chosen = blank?.closest("fieldset")?.querySelector(":checked");
  (chosen ?? blank ?? one("summary, button", inside))?.focus({ preventScroll: true });
}

/** What was filled in a form that the GM closed must not be sent with the next one. */
function forget() {
  if (drawer.open) return;
  kept.remove(key);
  all("form", inside).forEach(drafts.discard);
  inside.replaceChildren();
}

export function enableDrawer() {
  enableAudits((entry) => open("screen/entry", { entry }));
  on("click", "[data-form]", (button) => {
    const [path, query] = button.dataset.form.split("?");
    open(`screen/${path}`, query);
  });
  on("click", "[data-menu]", (button) => open("screen/menu", { who: button.dataset.menu }));
  drawer.addEventListener("close", forget);
  on("keydown", "input, textarea, select", (control, event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !control.form?.hidden)
      control.form?.requestSubmit();
  });
  // What a form was made for has changed, so it is made again, with what was written in it.
  hear("stale", async (message) => {
    if (!drawer.open || !kept.get(key)) return;
    const [path, query] = kept.get(key);
    await open(path, query);
    one(".refusal", inside)?.replaceChildren(message);
  });
  const [path, query] = kept.get(key) ?? [];
  if (path) open(path, query);
}
