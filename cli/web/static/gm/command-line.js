// The prompt, in the page: the same commands, short forms and completion.
import { call } from "../api.js";
import { fillDrawer } from "../dialogs.js";
import { send } from "../sending.js";
import { toast } from "../toast.js";
import { parsed } from "../morph.js";

const SUGGEST_MS = 80;
// A reading of a whole campaign can be long.
const ASKING = { query: { lines: "" }, patience: 120000 };
const [input, answer, suggestions] = ["typed", "answer", "suggestions"].map((id) => document.getElementById(id));
const history = [];
let place = 0;
let timer, isSending;

async function suggest() {
  const line = input.value;
  const found = line ? await call("screen/suggestions", { body: { line } }).catch(() => null) : null;
  if (input.value !== line) return [];
  const { kept, words = [] } = found?.data ?? {};
  const lines = words.map((word) => `${kept}${word} `);
  suggestions.replaceChildren(
    ...words.map((word, index) =>
      Object.assign(document.createElement("button"), {
        type: "button",
        tabIndex: -1,
        textContent: word,
        value: lines[index],
      }),
    ),
  );
  return lines;
}

function type(line) {
  input.value = line;
  input.focus();
  suggest();
}

/** Tab takes a lone choice at once, and otherwise walks through the choices. */
async function complete() {
  const offered = [...suggestions.children].map((button) => button.value);
  const at = offered.indexOf(input.value);
  if (at >= 0 && offered.length > 1) return (input.value = offered[(at + 1) % offered.length]);
  clearTimeout(timer);
  const lines = await suggest();
  if (lines.length === 1) type(lines[0]);
  else if (lines.length) input.value = lines[0];
}

async function obey(event) {
  event.preventDefault();
  const line = input.value.trim();
  if (!line || isSending) return;
  isSending = true;
  const { html, error } = await send({ command: line }, ASKING);
  isSending = false;
  place = history.push(line);
  answer.replaceChildren(error ? error.message : parsed(html));
  answer.classList.toggle("refusal", Boolean(error));
  answer.hidden = false;
  if (!error && input.value.trim() === line) type("");
}

function onKey(event) {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.key === "Tab" && !event.shiftKey && input.value) complete();
  else if (step) type(history[(place = Math.min(Math.max(place + step, 0), history.length))] ?? "");
  else if (event.key === "Escape") {
    answer.hidden = true;
    type("");
  } else return;
  event.preventDefault();
}

export function enableCommandLine() {
  input.form.addEventListener("submit", obey);
  input.addEventListener("keydown", onKey);
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(suggest, SUGGEST_MS);
  });
  suggestions.addEventListener("click", ({ target }) => target.value && type(target.value));
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, textarea, select, dialog")) return;
    event.preventDefault();
    input.focus();
  });
  document.addEventListener("click", async ({ target }) => {
    if (!target.closest("footer")) answer.hidden = true;
    if (!target.dataset.reads) return;
    const { html, error } = await send({ command: target.dataset.reads }, ASKING);
    if (error) toast(error.message);
    else fillDrawer(html);
  });
}
