// The drawer holds a form, a list of forms, or an entry to mend. It opens again after a reload.
import { shelf } from "../api.js";
import { enableAudits, openDrawer } from "../dialogs.js";

const kept = shelf("sessionStorage");
const drawer = document.getElementById("drawer");
const key = `drawer ${document.body.dataset.campaign}`;

async function open(path, query) {
  if (!(await openDrawer(path, query))) return kept.remove(key);
  kept.set(key, [path, query]);
  const form = drawer.querySelector(":scope > div > form");
  const blank = [...(form?.querySelectorAll("[name]") ?? [])].find((input) => !input.closest("details:not([open])"));
  const chosen = blank?.closest("fieldset")?.querySelector(":checked");
  (chosen ?? blank ?? drawer.querySelector(":scope > div :is(summary, button)"))?.focus({ preventScroll: true });
}

export function enableDrawer() {
  enableAudits((entry) => open("screen/entry", { entry }));
  document.addEventListener("click", ({ target }) => {
    const { form, menu } = target.closest("[data-form], [data-menu]")?.dataset ?? {};
    if (form) open(...`screen/${form}`.split("?"));
    else if (menu !== undefined) open("screen/menu", menu ? { who: menu } : {});
  });
  drawer.addEventListener("close", () => kept.remove(key));
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
  });
  // What a form was made for has changed, so it is made again, with what was written in it.
  document.addEventListener("greffe:stale", async ({ detail: message }) => {
    if (!drawer.open || !kept.get(key)) return;
    await open(...kept.get(key));
    Object.assign(drawer.querySelector(".refusal") ?? {}, { textContent: message });
  });
  if (kept.get(key)) open(...kept.get(key));
}
