// The lines that the GM adds to a session. Those that have changed are recorded together.
import { all, hear, on, one } from "../dom.js";
import * as drafts from "../drafts.js";

const hasChanged = (box) => box.value.trim() !== box.defaultValue.trim();

function actionOf({ value, dataset }) {
  const [text, entry] = [value.trim(), Number(dataset.entry)];
  if (!entry) return { ...JSON.parse(dataset.note), text };
  return text ? { type: "reword", entry, text } : { type: "retract", entry };
}

function gather(form) {
  const actions = all(`textarea[form="${form.id}"]`).filter(hasChanged).map(actionOf);
  form.dataset.action = JSON.stringify({ type: "several", actions });
  form.hidden = !actions.length;
}

/** The recap does not leave without the lines that were typed for it. */
function holdBack(event) {
  const form = one("form.lines:not([hidden])");
  const ways = event.type === "copy" ? ".message" : "[data-copies-message], #recap button, .chosen-session a";
  if (!form || !event.target.closest?.(ways)) return;
  event.preventDefault();
  event.stopPropagation();
  one(".refusal", form).textContent = form.dataset.unrecorded;
  one("button", form).focus();
  form.scrollIntoView({ block: "nearest" });
}

export function enableLines() {
  for (const type of ["click", "copy"]) addEventListener(type, holdBack, true);
  on("input", ".words textarea", ({ form }) => {
    // A box that was left alone is not kept, lest it bring back words that have changed since.
    drafts.keep({
      id: form.id,
      dataset: form.dataset,
      elements: [...form.elements].filter((box) => box.name && hasChanged(box)),
    });
    gather(form);
  });
  hear("drawn", () => all("form.lines").forEach(gather));
  hear("sent", ({ form }) => form.matches(".lines") && gather(form));
}
