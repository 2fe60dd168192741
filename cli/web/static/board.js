// Keeps open the one pane of the board that the GM pressed, however often the board is redrawn.
//
//   <button data-shows="ID" aria-expanded="false">   opens that pane, or closes it (board.html: `shows`)
//   <div id="ID" data-pane hidden>                   the server draws every pane closed (`pane`)
//   data-fills='{"trait": "mental"}'                 on the button: values for the pane's inputs, by name
//   data-stays                                       on a form: its pane stays open once it is sent
//
// While a pane is open, the `.card` around it has the class `is-open`, and the board `has-pane`.
// A pane opens and closes blank, so it never keeps old dice. "pane" is announced with the open one.
import { all, announce, hear, on, one } from "./dom.js";
import * as drafts from "./drafts.js";

let opened = { shows: "", fills: "" };

const openPane = () => document.getElementById(opened.shows);
const isPressed = ({ dataset }) => dataset.shows === opened.shows && (dataset.fills ?? "") === opened.fills;

function blank(pane) {
  if (!pane) return;
  for (const form of pane.matches("form") ? [pane] : all("form", pane)) drafts.discard(form);
  for (const told of all(".refusal, .preview", pane)) told.replaceChildren();
  for (const fold of all("details", pane)) fold.open = false;
}

function draw() {
  const pane = openPane();
  if (!pane) opened = { shows: "", fills: "" };
  for (const other of all("[data-pane]")) other.hidden = other !== pane;
  for (const button of all("[data-shows]")) button.setAttribute("aria-expanded", isPressed(button));
  for (const card of all("[data-part=board] .card")) card.classList.toggle("is-open", card.contains(pane));
  one("[data-part=board]").classList.toggle("has-pane", Boolean(pane));
  if (!pane) return;
  for (const [name, value] of Object.entries(JSON.parse(opened.fills || "{}")))
    for (const input of all(`[name="${name}"]`, pane)) {
      if (input.type === "radio") input.checked = input.value === String(value);
      else input.value = value;
    }
  announce("pane", pane);
}

function show({ shows = "", fills = "" }) {
  if (shows !== opened.shows) [openPane(), document.getElementById(shows)].forEach(blank);
  opened = { shows, fills };
  draw();
  openPane()?.scrollIntoView({ block: "nearest" });
}

function close() {
  const button = all("[data-shows]").find(isPressed);
  if (openPane()?.contains(document.activeElement)) button?.focus({ preventScroll: true });
  show({});
}

export function enableBoard() {
  on("click", "[data-shows]", (button) => (isPressed(button) ? close() : show(button.dataset)));
  on("keydown", "[data-part=board]", (_board, event) => event.key === "Escape" && !event.isComposing && close());
  hear("sent", ({ form }) =>
    openPane()?.contains(form) && !form.matches("[data-stays], [data-repeats]") ? close() : draw(),
  );
  hear("drawn", draw);
}
