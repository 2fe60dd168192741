// Sends a form's action, and shows the answer.
//
//   data-repeats    every press counts, in order, however fast they come
//   data-undoable   its text shows for a moment afterwards, beside a button that takes it back
//   data-keeps      it keeps what was filled in, for the next time
import { actionOf, controlOf } from "./actions.js";
import { enableControls } from "./controls.js";
import { announce, hear, on, one } from "./dom.js";
import * as drafts from "./drafts.js";
import { close } from "./modal.js";
import { enablePickers } from "./pictures.js";
import { enablePreviews } from "./previews.js";
import { deliver, send, unanswered } from "./sending.js";
import { guardRevealedButtons, isDouble } from "./taps.js";
import { phrases, toast } from "./toast.js";

/** An action that has a text still to write opens its form, and any other is sent as it is. */
function buttonFor({ label, action }) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: label,
    className: "outlined",
  });
  const { type, text, entry, after, ...filled } = action;
  if (text === "")
    button.dataset.form = `form?${new URLSearchParams({ fixed: JSON.stringify({ type, entry, after }), filled: JSON.stringify(filled) })}`;
  else button.dataset.remedy = JSON.stringify(action);
  return button;
}

/** A form with no place for a refusal, or none in view, leaves it to the toast. */
function refuse(form, { message, field = "", remedies = [] }) {
  const [refusal, buttons] = [one(".refusal", form), remedies.map(buttonFor)];
  if (!refusal || !form.getClientRects().length) return toast(message, ...buttons);
  const control = controlOf(form, field);
  if (control?.closest("details.more")) control.closest("details.more").open = true;
  (control?.closest(".field") ?? one(":scope > .field:last-of-type", form))?.after(refusal);
  refusal.replaceChildren(message, ...buttons);
  refusal.scrollIntoView({ block: "nearest" });
}

/** Keeps a form busy until its answer comes, and gives that, unless it is a refusal. */
async function answered(form, answering) {
  form.setAttribute("aria-busy", "true");
  one(".refusal", form)?.replaceChildren();
  const answer = await answering;
  form.removeAttribute("aria-busy");
  if (answer.error?.code === "changed") announce("stale", answer.error.message);
  if (answer.error) refuse(form, answer.error);
  return answer.error ? null : answer;
}

function acknowledge(answer, undoable) {
  const warnings = (answer.warnings ?? []).map(({ message }) => message).join("\n");
  if (undoable && answer.entry)
    toast(warnings || undoable, buttonFor({ label: phrases().undo, action: { type: "undo", entry: answer.entry } }));
  else if (warnings || !(answer.entry || answer.results)) toast(warnings || phrases().sent);
}

async function waitFor(form, answering) {
  const { undoable, keeps } = form.dataset;
  const answer = await answered(form, answering);
  if (!answer) return;
  if (keeps === undefined) drafts.discard(form);
  for (const fold of form.querySelectorAll("details")) fold.open = false;
  const fold = form.closest("details.fold");
  if (fold && fold.dataset.opens !== "yes") fold.open = false;
  if (form.closest("dialog")) close(form.closest("dialog"));
  acknowledge(answer, undoable);
  announce("sent", { form, answer });
}

/** Takes up a command that had no answer when the page was left. Its form may be gone. */
async function resume(sending, witness) {
  const [form, answering] = [document.getElementById(sending.form), deliver(sending, { witness })];
  if (form) return waitFor(form, answering);
  toast((await answering).error?.message ?? phrases().sent);
}

/** Its form stays as it is, since what was written there may be wanted once the way is clear. */
async function sendRemedy(button, witness) {
  const holder = button.form ?? button.parentElement;
  button.remove();
  const answer = await answered(holder, send({ action: JSON.parse(button.dataset.remedy) }, { witness }));
  if (answer) toast(phrases().sent);
}

export function enableForms(witness = undefined) {
  let tap, lastTap;
  let queue = Promise.resolve();
  on("submit", "form[data-action]", (form, event) => {
    event.preventDefault();
    const { seen, previews, repeats } = form.dataset;
    const action = actionOf(form, event.submitter);
    const sent = () => waitFor(form, send({ action }, { seen, form: form.getAttribute("id"), witness }));
    if (repeats !== undefined) return (queue = queue.then(sent));
    if (previews || form.hasAttribute("aria-busy") || isDouble(lastTap, tap)) return;
    [lastTap, tap] = [tap, null];
    sent();
  });
  on("input", "*", () => (lastTap = null));
  on("click", "*", (target, event) => {
    tap = event.detail ? event : null;
    if (!target.closest("form[data-action] button:not([type=button])")) lastTap = null;
  });
  on("click", "[data-remedy]", (button) => sendRemedy(button, witness));
  hear("drawn", drafts.restore);
  guardRevealedButtons();
  enableControls();
  enablePreviews();
  drafts.restore();
  enablePickers();
  for (const sending of unanswered()) resume(sending, witness);
}
