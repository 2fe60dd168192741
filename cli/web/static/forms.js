// A form is a command with blanks. This turns it into words, and sends them once.
import { call, freshNonce, pause, shelf } from "./api.js";
import * as drafts from "./drafts.js";

const TRIES = 8;
const RETRY_MS = 1500;
const TOAST_MS = 5000;
// A second tap would land on whatever has just taken the first one's place.
const DOUBLE_TAP_MS = 600;
const WHOLE_OPTION = "-";

const unanswered = shelf("sessionStorage");
let toastTimer;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), TOAST_MS);
}

function valuesOf(field) {
  const { control } = field.dataset;
  if (control === "fixed") return [field.value];
  if (control === "flag") return field.querySelector(":checked") ? [""] : [];
  if (control === "one" || control === "many") return [...field.querySelectorAll(":checked")].map((input) => input.value);
  const { value } = field.querySelector("input, select, textarea");
  return (control === "lines" ? value.split("\n") : [value]).filter((text) => text.trim());
}

export function wordsOf(form) {
  const [options, rest] = [[], []];
  for (const field of form.querySelectorAll("[data-control]")) {
    const { option } = field.dataset;
    for (const value of valuesOf(field)) {
      if (!option) rest.push(value);
      else options.push(option === WHOLE_OPTION ? value : value ? `${option}=${value}` : option);
    }
  }
  return [...form.dataset.verb.split(" "), ...options, ...(rest.length ? ["--", ...rest] : [])];
}

/** Sends until the server answers. A command that got no answer keeps its nonce for next time. */
export async function send(command, { seen = "", query, witness } = {}) {
  const key = `unanswered ${location.pathname}`;
  const last = unanswered.get(key);
  const isRetry = JSON.stringify(last?.command) === JSON.stringify(command);
  const body = isRetry ? last : { command, seen, nonce: witness?.nonce() ?? freshNonce() };
  const { dataset } = document.getElementById("toast");
  unanswered.set(key, body);
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await call("commands", { body, query }).catch(() => null);
    if (answer && answer.status !== 503) {
      unanswered.remove(key);
      witness?.settled(body.nonce, Boolean(answer.data.entry));
      if (tries) toast("");
      return answer.data;
    }
    toast(answer?.data.error.message ?? dataset.waiting);
    await pause(RETRY_MS);
  }
  return { error: { message: dataset.failed } };
}

function refuse(form, message) {
  const refusal = form.querySelector(".refusal");
  refusal.textContent = message;
  if (form.isConnected) refusal.scrollIntoView({ block: "nearest" });
  else toast(message);
}

async function submit(form, witness) {
  form.setAttribute("aria-busy", "true");
  form.querySelector(".refusal").textContent = "";
  const answer = await send(wordsOf(form), { seen: form.dataset.seen, witness });
  form.removeAttribute("aria-busy");
  if (answer.error) return refuse(form, answer.error.message);
  drafts.discard(form);
  for (const fold of form.querySelectorAll("details")) fold.open = false;
  const fold = form.closest("details.fold");
  if (fold && fold.dataset.opens !== "yes") fold.open = false;
  form.closest("dialog")?.close();
  const warnings = (answer.warnings ?? []).map(({ message }) => message).join("\n");
  if (warnings || !(answer.entry || answer.results)) toast(warnings || document.getElementById("toast").dataset.sent);
  document.dispatchEvent(new CustomEvent("greffe:sent", { detail: answer }));
}

function press(button) {
  const input = button.closest(".field").querySelector("input");
  if ("step" in button.dataset) {
    const wanted = Number(input.value) + Number(button.dataset.step);
    input.value = input.max ? Math.min(Math.max(wanted, 0), Number(input.max)) || "" : wanted;
  } else {
    const faces = input.value.match(/\d+/g) ?? [];
    input.value = (button.dataset.face ? [...faces, button.dataset.face] : faces.slice(0, -1)).join(",");
  }
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** A second tap on a choice that may be left out takes it back. */
function toggle(radio) {
  const group = radio.closest("fieldset");
  if (!radio.required && group.chosen === radio) radio.checked = false;
  group.chosen = radio.checked ? radio : null;
  drafts.keep(radio.form);
}

export function enableForms(witness) {
  let busyUntil = 0;
  document.addEventListener("submit", async (event) => {
    if (!event.target.dataset.verb) return;
    event.preventDefault();
    if (event.target.hasAttribute("aria-busy") || Date.now() < busyUntil) return;
    busyUntil = Date.now() + DOUBLE_TAP_MS;
    await submit(event.target, witness);
  });
  document.addEventListener("input", ({ target }) => {
    busyUntil = 0;
    if (target.form?.dataset.verb) drafts.keep(target.form);
  });
  document.addEventListener("reset", ({ target }) => target.querySelectorAll("fieldset").forEach((group) => (group.chosen = null)));
  document.addEventListener("click", ({ target }) => {
    if (target.matches("summary")) busyUntil = 0;
    if (target.matches("[data-step], [data-face]")) press(target);
    else if (target.matches("form[data-verb] [type=radio]")) toggle(target);
  });
  document.addEventListener("greffe:drawn", drafts.restore);
  drafts.restore();
}
