// Sends a form's action once, and shows the answer.
import { actionOf, controlOf } from "./actions.js";
import { call, freshNonce, pause, shelf } from "./api.js";
import * as drafts from "./drafts.js";

const TRIES = 8;
const RETRY_MS = 1500;
// A phone that wakes in a pocket must not roll for a tap that everyone has forgotten.
const LATE_MS = 60_000;
const NOT_NOW = [429, 503];
const TOAST_MS = 5000;
// A second tap would land on whatever has just taken the first one's place.
const DOUBLE_TAP_MS = 600;
const THUMB_PX = 24;

const kept = shelf("sessionStorage");
const UNANSWERED = `unanswered commands ${location.pathname}`;
const unanswered = () => kept.get(UNANSWERED) ?? [];
let toastTimer;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.textContent = ""), TOAST_MS);
}

/** The stream may be down unnoticed, and the witness must know what came before a request. */
async function catchUp(witness) {
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await call("state").catch(() => null);
    if (answer?.status === 200) witness.check(answer.data.entries);
    if (answer && !NOT_NOW.includes(answer.status)) {
      if (tries) toast("");
      return true;
    }
    toast(document.getElementById("toast").dataset.waiting);
    await pause(RETRY_MS);
  }
  return false;
}

/** Only the server, or the log, can say whether a command counted. So this never gives up. */
async function deliver({ body, at }, { query, witness, patience }) {
  for (let tries = 0; ; tries++) {
    const late = Date.now() - at > LATE_MS;
    const answer = await call(body.action ? "actions" : "commands", { body: { ...body, late }, query, patience }).catch(() => null);
    const entry = tries && witness?.entryOf(body.nonce);
    const data = answer && !NOT_NOW.includes(answer.status) ? answer.data : entry && { entry };
    if (data) {
      kept.set(UNANSWERED, unanswered().filter((other) => other.body.nonce !== body.nonce));
      witness?.settled(body.nonce, Boolean(data.entry));
      if (tries) toast("");
      return { ...data, delayed: tries > 0 };
    }
    toast(answer?.data.error.message ?? document.getElementById("toast").dataset.waiting);
    await pause(RETRY_MS);
  }
}

/** Sends an `{action}`, or a typed `{command}`, until it is answered, even across a reload. */
export async function send(asked, { seen = "", form, witness, ...options } = {}) {
  if (witness && !(await catchUp(witness))) return { error: { message: document.getElementById("toast").dataset.failed } };
  const sending = { body: { ...asked, seen, nonce: witness?.nonce() ?? freshNonce() }, at: Date.now(), form };
  kept.set(UNANSWERED, [...unanswered(), sending]);
  return deliver(sending, { witness, ...options });
}

/** A remedy that has a text still to write opens its form, and any other is sent as it is. */
function remedyButton({ label, action }) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  const { type, text, ...fixed } = action;
  if (text === "") button.dataset.form = `form?${new URLSearchParams({ fixed: JSON.stringify({ type }), filled: JSON.stringify(fixed) })}`;
  else button.dataset.remedy = JSON.stringify(action);
  return button;
}

function refuse(form, { message, field, remedies = [] }) {
  if (!form.isConnected || !(remedies.length || form.querySelector("[name], .primary"))) return toast(message);
  const [refusal, control] = [form.querySelector(".refusal"), controlOf(form, field)];
  if (control?.closest("details.more")) control.closest("details.more").open = true;
  if (control) (control.closest(".field, .chips") ?? control).after(refusal);
  else form.querySelector(":scope > button")?.before(refusal);
  refusal.replaceChildren(message, ...remedies.map(remedyButton));
  refusal.scrollIntoView({ block: "nearest" });
}

/** Keeps a form busy until its answer comes, and gives that, unless it is a refusal. */
async function answered(form, answering) {
  form.setAttribute("aria-busy", "true");
  form.querySelector(".refusal").textContent = "";
  const answer = await answering;
  form.removeAttribute("aria-busy");
  if (answer.error?.code === "changed") document.dispatchEvent(new CustomEvent("greffe:stale", { detail: answer.error.message }));
  if (answer.error) refuse(form, answer.error);
  return answer.error ? null : answer;
}

async function waitFor(form, answering) {
  const answer = await answered(form, answering);
  if (!answer) return;
  drafts.discard(form);
  for (const fold of form.querySelectorAll("details")) fold.open = false;
  const fold = form.closest("details.fold");
  if (fold && fold.dataset.opens !== "yes") fold.open = false;
  form.closest("dialog")?.close();
  const warnings = (answer.warnings ?? []).map(({ message }) => message).join("\n");
  if (warnings || !(answer.entry || answer.results)) toast(warnings || document.getElementById("toast").dataset.sent);
  document.dispatchEvent(new CustomEvent("greffe:sent", { detail: answer }));
}

/** Takes up a command that had no answer when the page was left. Its form may be gone. */
async function resume(sending, witness) {
  const [form, answering] = [document.getElementById(sending.form), deliver(sending, { witness })];
  if (form) return waitFor(form, answering);
  toast((await answering).error?.message ?? document.getElementById("toast").dataset.sent);
}

/** Its form stays as it is, since what was written there may be wanted once the way is clear. */
async function sendRemedy({ form, dataset }, witness) {
  const answer = await answered(form, send({ action: JSON.parse(dataset.remedy) }, { witness }));
  if (answer) toast(document.getElementById("toast").dataset.sent);
}

function press(button) {
  const input = button.closest(".field").querySelector("input");
  if ("value" in button.dataset) {
    input.value = button.dataset.value;
  } else if ("step" in button.dataset) {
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

function isDouble(first, second) {
  if (!first || !second) return false;
  const distance = Math.hypot(first.clientX - second.clientX, first.clientY - second.clientY);
  return second.timeStamp - first.timeStamp < DOUBLE_TAP_MS && distance < THUMB_PX;
}

export function enableForms(witness) {
  let tap, lastTap;
  document.addEventListener("submit", async (event) => {
    if (!event.target.dataset.action) return;
    event.preventDefault();
    if (event.target.dataset.previews || event.target.hasAttribute("aria-busy") || isDouble(lastTap, tap)) return;
    [lastTap, tap] = [tap, null];
    const form = event.target;
    await waitFor(form, send({ action: actionOf(form, event.submitter) }, { seen: form.dataset.seen, form: form.getAttribute("id"), witness }));
  });
  document.addEventListener("input", ({ target }) => {
    lastTap = null;
    if (target.form?.dataset.action) drafts.keep(target.form);
  });
  document.addEventListener("reset", ({ target }) => target.querySelectorAll("fieldset").forEach((group) => (group.chosen = null)));
  document.addEventListener("click", (event) => {
    const { target } = event;
    tap = event.detail ? event : null;
    if (!target.matches("form[data-action] > button, form[data-action] > button *")) lastTap = null;
    if (target.matches("[data-step], [data-face], [data-value]")) press(target);
    else if (target.dataset.remedy) sendRemedy(target, witness);
    else if (target.matches("form[data-action] [type=radio]")) toggle(target);
  });
  document.addEventListener("greffe:drawn", drafts.restore);
  drafts.restore();
  for (const sending of unanswered()) resume(sending, witness);
}
