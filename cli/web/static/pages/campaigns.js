// Choosing, creating or trying a campaign.
import { call } from "../api.js";
import { on, one } from "../dom.js";

const PATIENCE_MS = 60000;

on("submit", "form", async (form, event) => {
  event.preventDefault();
  if (one("[aria-busy]")) return;
  const warning = one("#cuts-off");
  if (warning && !confirm(`${warning.textContent.trim()}\n${warning.dataset.asks}`)) return;
  /** @type {Record<string, unknown>} */
  const choice = { do: form.dataset.do, ...Object.fromEntries(new FormData(form)) };
  const pressed = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (pressed?.name) choice[pressed.name] = pressed.value;
  if (choice.do === "create") choice.pregens = "pregens" in choice;
  form.setAttribute("aria-busy", "true");
  const answer = await call("campaigns", { body: { choice }, patience: PATIENCE_MS }).catch(() => null);
  form.removeAttribute("aria-busy");
  one(".when-lost").hidden = Boolean(answer);
  one(".refusal", form).textContent = answer?.data.error?.message ?? "";
  if (answer && !answer.data.error) location.assign(`./${location.search}`);
});
