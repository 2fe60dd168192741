// A form with `data-previews` shows its odds, or its effect, in its `.preview` as it is filled.
import { actionOf } from "./actions.js";
import { call } from "./api.js";
import { all, hear, on, one } from "./dom.js";
import { morph, parsed } from "./morph.js";

const SETTLE_MS = 120;
let timer;

async function preview(form) {
  const output = one(".preview", form);
  const body = { action: actionOf(form), supposes: Number(form.dataset.previews) || null };
  const asked = (form.lastPreview = {});
  const answer = form.matches(":valid") ? await call("preview", { body }).catch(() => null) : null;
  if (form.lastPreview !== asked) return;
  const { html, error } = answer?.data ?? {};
  output.classList.toggle("warning", Boolean(error));
  if (html) morph(output, parsed(html));
  else output.textContent = error?.message ?? "";
}

const isInView = (form) => form.getClientRects().length && !form.closest("details:not([open])");

/** A form comes into view only once the press that opens it has been handled. */
function previewSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => all("form[data-previews]:not([aria-busy])").filter(isInView).forEach(preview), SETTLE_MS);
}

export function enablePreviews() {
  on("input", "*", previewSoon);
  on("click", "*", previewSoon);
  hear("drawn", previewSoon);
  previewSoon();
}
