// Keeps open the one pane of the board that the GM pressed, however often the board is redrawn.
//
//   <button data-unfolds="ID">        opens that pane, or closes it (board.html: `shows`)
//   <div id="ID" data-pane hidden>    the server draws every pane closed (`pane`)
//   data-fills='{"trait": "mental"}'  on the button: values for the pane's inputs, by name
//   data-stays                        on a form: its pane stays open once it is sent
//   data-furthers                     on a checkbox: it shows its form's `fieldset.further` (`further`)
//   data-replaces="dd"                on a field: while it is filled, the field of that name is empty
//
// While a pane is open, the `.card` around it has the class `is-open`, and the board `has-pane`.
// A pane opens and closes blank, so it never keeps old dice. "pane" is announced with the open one.
import { all, announce, hear, on, one } from "./dom.js";
import * as drafts from "./drafts.js";

let opened = { id: "", fills: "" };

const openPane = () => document.getElementById(opened.id);
const isPressed = ({ dataset }) => dataset.unfolds === opened.id && (dataset.fills ?? "") === opened.fills;

function blank(pane) {
  if (!pane) return;
  for (const form of pane.matches("form") ? [pane] : all("form", pane)) drafts.discard(form);
  for (const told of all(".refusal, .preview", pane)) told.replaceChildren();
  for (const fold of all("details", pane)) fold.open = false;
}

function fill(input, value) {
  if (input.type === "radio") input.checked = input.value === String(value);
  else input[input.type === "checkbox" ? "checked" : "value"] = value;
}

function draw() {
  const pane = openPane();
  if (!pane) opened = { id: "", fills: "" };
  for (const other of all("[data-pane]")) other.toggleAttribute("hidden", other !== pane);
  for (const button of all("[data-unfolds]")) button.setAttribute("aria-expanded", isPressed(button));
  for (const card of all("[data-part=board] .card")) card.classList.toggle("is-open", card.contains(pane));
  one("[data-part=board]").classList.toggle("has-pane", Boolean(pane));
  if (!pane) return;
  for (const [name, value] of Object.entries(JSON.parse(opened.fills || "{}")))
    for (const input of all(`[name="${name}"]`, pane)) fill(input, value);
  for (const box of all("[data-furthers]", pane)) one(".further", box.form).disabled = !box.checked;
  announce("pane", pane);
}

function show({ unfolds: id = "", fills = "" }) {
  if (id !== opened.id) [openPane(), document.getElementById(id)].forEach(blank);
  opened = { id, fills };
  draw();
  openPane()?.scrollIntoView({ block: "nearest" });
  openPane()?.querySelector("textarea")?.focus();
}

function close() {
  const button = all("[data-unfolds]").find(isPressed);
  if (openPane()?.contains(document.activeElement)) button?.focus({ preventScroll: true });
  show({});
}

function further(box) {
  for (const field of all(".further :is(select, [name=dice])", box.form).filter(({ value }) => value)) {
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  draw();
  openPane()?.scrollIntoView({ block: "nearest" });
}

function replace({ form, dataset, value }) {
  const other = form.elements[dataset.replaces];
  other.value = value ? "" : other.defaultValue;
}

export function enableBoard() {
  on("click", "[data-unfolds]", (button) => (isPressed(button) ? close() : show(button.dataset)));
  on("change", "[data-furthers]", further);
  on("input", "[data-replaces]", replace);
  on("keydown", "[data-part=board]", (_board, event) => event.key === "Escape" && !event.isComposing && close());
  hear("sent", ({ form }) =>
    openPane()?.contains(form) && !form.matches("[data-stays], [data-repeats]") ? close() : draw(),
  );
  hear("drawn", () => opened.id && draw());
}
