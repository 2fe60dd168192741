// The search field as a prompt: the same commands, short forms and completion.
import { call } from "../api.js";
import { fillDrawer } from "../dialogs.js";
import { all, on, one } from "../dom.js";
import { parsed } from "../morph.js";
import { send } from "../sending.js";
import { toast } from "../toast.js";

// A reading of a whole campaign can be long.
const ASKING = { query: { lines: "" }, patience: 120000 };
const [input, answer, suggestions] = ["#typed", "#answer", "#suggestions"].map((id) => one(id));
const history = [];
let [place, unsent, isSending] = [0, "", false];

export async function suggest() {
  const line = input.value;
  const found = line ? await call("screen/suggestions", { body: { line } }).catch(() => null) : null;
  if (input.value !== line) return [];
  const { kept, words = [] } = found?.data ?? {};
  const buttons = words.map((word) =>
    Object.assign(document.createElement("button"), {
      type: "button",
      className: "soft",
      tabIndex: -1,
      textContent: word,
      value: `${kept}${word} `,
    }),
  );
  suggestions.replaceChildren(...buttons);
  return buttons.map((button) => button.value);
}

export function type(line) {
  input.value = line;
  input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Takes a lone choice at once, and otherwise walks through the choices. */
export async function complete() {
  const offered = all("button", suggestions).map((button) => button.value);
  const at = offered.indexOf(input.value);
  if (at >= 0 && offered.length > 1) return (input.value = offered[(at + 1) % offered.length]);
  const lines = await suggest();
  if (lines.length === 1) type(lines[0]);
  else if (lines.length) input.value = lines[0];
}

/** Steps through the earlier lines, and back to the one being written. Says whether it moved. */
export function recall(step) {
  if (place + step < 0 || place + step > history.length) return false;
  if (place === history.length) unsent = input.value;
  place += step;
  type(history[place] ?? unsent);
  return true;
}

export async function obey() {
  const line = input.value.trim();
  if (!line || isSending) return;
  isSending = true;
  const { html, error } = await send({ command: line }, ASKING);
  isSending = false;
  place = history.push(line);
  if (!error && input.value.trim() === line) type("");
  answer.replaceChildren(error ? error.message : parsed(html));
  answer.classList.toggle("refusal", Boolean(error));
  answer.hidden = false;
}

export function enableTypedLine() {
  on("click", "#obey", obey);
  on("click", "#suggestions button", (button) => type(button.value));
  on("click", "[data-reads]", async (button) => {
    const { html, error } = await send({ command: button.dataset.reads }, ASKING);
    if (error) toast(error.message);
    else fillDrawer(html);
  });
}
