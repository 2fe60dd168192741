// The writing box. Its audience is everyone, some players or the GM alone, and stays as it was chosen.
import { shelf } from "../api.js";
import { all, hear, on, one } from "../dom.js";
import * as drafts from "../drafts.js";
import { hold, pick } from "../pictures.js";
import { offerUndo } from "./scenario.js";

const kept = shelf("sessionStorage");
const sessionKey = `writing in ${document.body.dataset.campaign}`;

// A picture that waits for the box to be drawn.
let enclosed;
// To whom the last thing went. The audience may be changed before its answer comes.
let told;

const chosenNames = (form) => all("[name=to]:checked", form).map((box) => box.dataset.name);

function noteAudience(form) {
  if (form.hasAttribute("aria-busy")) return;
  const names = chosenNames(form).join(", ");
  told = one(names ? ".listeners" : "[name=type]:checked", form).dataset.told.replace("{name}", () => names);
}

/** Each way back names its own note, so that it never takes anything that came since. */
function acknowledge({ entry, id, warnings = [] }) {
  const text = [told, ...warnings.map(({ message }) => message)].filter(Boolean).join("\n");
  offerUndo(text, entry ? { type: "undo", entry } : { type: "note.retract", number: Number(id.slice(1)) });
}

/** A new session has no listener left over, unless a whisper to them is half written. */
function forgetListeners() {
  const form = one("#write");
  if (!form || kept.get(sessionKey) === form.dataset.session) return;
  kept.set(sessionKey, form.dataset.session);
  const isBegun = one("textarea", form).value.trim() || one("[name=picture]", form).value;
  if (chosenNames(form).length && !isBegun) drafts.discard(form);
}

function showAudience() {
  const form = one("#write");
  if (!form) return;
  const [names, listeners] = [chosenNames(form), one(".listeners", form)];
  if (names.length) for (const radio of all("[name=type]", form)) radio.checked = false;
  else if (!one("[name=type]:checked", form)) one("[value='note.secret']", form).checked = true;
  const { hint } = (names.length ? listeners : one("[name=type]:checked", form)).dataset;
  one("textarea", form).placeholder = names.length ? `${names.join(", ")} · ${hint}` : hint;
  if (!listeners) return;
  const summary = one("summary", listeners);
  summary.classList.toggle("chosen", names.length > 0);
  one("span", summary).textContent = names.map((name) => name.split(" ")[0]).join(", ") || summary.dataset.nobody;
}

function showEnclosures() {
  const form = one("#write");
  if (!form) return;
  const text = one("textarea", form);
  text.required = !one("[name=picture]", form).value;
  text.classList.toggle("as-letter", one("[name=genre]", form).checked);
  if (!enclosed) return;
  pick(one("[data-picks]", form), enclosed);
  enclosed = null;
  text.focus();
}

/** It is only put in the box: nobody sees it until the GM has checked its audience and sent it. */
function enclose(file) {
  enclosed = file;
  one("nav [data-tab=play]").click();
  showEnclosures();
}

/** A word processor copies a picture of its text too, and then the text is what is meant. */
function paste(target, event) {
  const { files, types } = event.clipboardData;
  const file = [...files].find(({ type }) => type.startsWith("image/"));
  if (!file || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  const own = target.closest("form")?.querySelector("[data-picks]");
  if (own) pick(own, file);
  else enclose(file);
}

export function enableWriting() {
  hear("picture-dropped", enclose);
  on("paste", "*", paste);
  on("input", "#write", showEnclosures);
  on("change", "#write input", (chosen) => {
    if (chosen.name === "type") for (const box of all("[name=to]", chosen.form)) box.checked = false;
    showAudience();
    drafts.keep(chosen.form);
  });
  on("keydown", "#write textarea", (text, event) => {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey) return;
    // A letter has several lines.
    if (text.matches(".as-letter") || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    text.form.requestSubmit();
  });
  on("click", "*", (target) => {
    for (const fold of all(".writing details[open]")) fold.open = fold.contains(target);
  });
  // It captures, so as to come before the form is marked as busy.
  addEventListener("submit", ({ target }) => target === one("#write") && noteAudience(target), true);
  hear("sent", ({ form, answer }) => {
    if (form !== one("#write")) return;
    acknowledge(answer);
    one("textarea", form).value = "";
    one("[name=genre]", form).checked = false;
    hold(one("[data-picks]", form), "");
    drafts.keep(form);
  });
  hear("drawn", forgetListeners);
  hear("drawn", showAudience);
  hear("drawn", showEnclosures);
}
