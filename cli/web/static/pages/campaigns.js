// Choosing, creating or trying a campaign.
import { call } from "../api.js";

const PATIENCE_MS = 60000;

document.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return;
  const choice = { do: form.dataset.do, ...Object.fromEntries(new FormData(form)) };
  if (event.submitter?.name) choice[event.submitter.name] = event.submitter.value;
  if (choice.do === "create") choice.pregens = "pregens" in choice;
  form.setAttribute("aria-busy", "true");
  const answer = await call("campaigns", { body: { choice }, patience: PATIENCE_MS }).catch(() => null);
  form.removeAttribute("aria-busy");
  document.querySelector(".when-lost").hidden = Boolean(answer);
  form.querySelector(".refusal").textContent = answer?.data.error?.message ?? "";
  if (answer && !answer.data.error) location.assign(`./${location.search}`);
});
