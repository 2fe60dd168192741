// The buttons that fill a field: a stepper, a usual value, the faces of physical dice.
import { on, one } from "./dom.js";
import * as drafts from "./drafts.js";

function fill(button, changed) {
  const input = one("input", button.closest(".stepper, .field"));
  input.value = changed(input);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

function stepped({ value, min, max }, step) {
  return Math.min(Math.max(Number(value) + step, min ? Number(min) : -Infinity), max ? Number(max) : Infinity);
}

function withFace({ value }, face) {
  const faces = value.match(/\d+/g) ?? [];
  return (face ? [...faces, face] : faces.slice(0, -1)).join(",");
}

/** A second tap on a choice that may be left out takes it back. */
function toggle(radio) {
  const group = radio.closest("fieldset");
  if (group.chosen === radio) radio.checked = false;
  group.chosen = radio.checked ? radio : null;
  radio.dispatchEvent(new Event("input", { bubbles: true }));
}

export function enableControls() {
  on("click", "[data-step]", (button) => fill(button, (input) => stepped(input, Number(button.dataset.step))));
  on("click", "[data-value]", (button) => fill(button, () => button.dataset.value));
  on("click", "[data-face]", (button) => fill(button, (input) => withFace(input, button.dataset.face)));
  on("click", "fieldset[data-optional] [type=radio]", toggle);
  on("reset", "form", (form) => form.querySelectorAll("fieldset").forEach((group) => (group.chosen = null)));
  on("input", "form[data-action]", drafts.keep);
}
