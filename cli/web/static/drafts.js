// What is half written in a form outlives a redrawing and a reload.
import { shelf } from "./api.js";
import { all } from "./dom.js";

const drafts = shelf("sessionStorage");
const restored = new WeakSet();
// What was filled in for one `data-occasion`, such as a call, is not offered for the next.
const keyOf = ({ id, dataset }) =>
  `draft ${location.pathname} ${document.body.dataset.campaign} ${id} ${dataset.occasion ?? ""}`;
const inputsOf = (form) => [...form.elements].filter((input) => input.name);
const isTicked = (input) => input.matches("[type=radio], [type=checkbox]");
const nameOf = (input) => (isTicked(input) ? `${input.name}=${input.value}` : input.name);

export function keep(form) {
  const values = inputsOf(form).map((input) => [nameOf(input), isTicked(input) ? input.checked : input.value]);
  drafts.set(keyOf(form), Object.fromEntries(values));
}

export function discard(form) {
  drafts.remove(keyOf(form));
  form.reset();
}

export function restore() {
  for (const form of all("form[data-action]")) {
    const fresh = inputsOf(form).filter((input) => !restored.has(input));
    const draft = fresh.length ? drafts.get(keyOf(form)) : null;
    for (const input of fresh) {
      restored.add(input);
      const value = draft?.[nameOf(input)];
      if (value === undefined) continue;
      input[isTicked(input) ? "checked" : "value"] = value;
      // Nothing is sent from inside a fold that the reader cannot see into.
      if (value && input.closest("details.more")) input.closest("details.more").open = true;
    }
  }
}
