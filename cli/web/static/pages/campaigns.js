// The first page: choosing a campaign, bringing one from elsewhere, and checking a players' log.
import { address, call } from "../api.js";
import { all, on, one } from "../dom.js";
import { enableQuitting } from "../quitting.js";
import { guardRevealedButtons } from "../taps.js";

// A long campaign is checked whole before it is copied.
const PATIENCE_MS = 600000;

const [bringing, checking, verdict] = [one("#bringing"), one("#checking"), one("#verdict")];
/** The check whose answer is still wanted. */
let awaited = null;

/** Resolves to the answer, or to nothing once the form shows why there is none. */
async function ask(form, request, isLate = () => false) {
  if (one("[aria-busy]")) return null;
  for (const refusal of all(".refusal")) refusal.textContent = "";
  form.setAttribute("aria-busy", "true");
  const answer = await request().catch(() => ({ error: { message: one(".when-lost").textContent } }));
  if (isLate()) return null;
  form.removeAttribute("aria-busy");
  if (!answer.error) return answer;
  one(".refusal", form).textContent = answer.error.message;
  one(".refusal", form).scrollIntoView({ block: "nearest" });
  return null;
}

const post = (form, path, body, isLate = undefined) =>
  ask(form, async () => (await call(path, { body, patience: PATIENCE_MS })).data, isLate);

async function copy(form, source) {
  const answer = await post(form, "campaigns/copies", { source });
  if (answer) location.assign(address("campaigns", { copied: answer.file }));
}

function forgetVerdict() {
  verdict.textContent = "";
  if (awaited) checking.removeAttribute("aria-busy");
  awaited = null;
}

async function check() {
  forgetVerdict();
  if (one("[aria-busy]")) return;
  const { key } = checking.dataset;
  if (!key) return one("[type=file]", checking).click();
  const asked = (awaited = { key, fingerprint: one("#fingerprint").value });
  const answer = await post(checking, "logs/check", asked, () => awaited !== asked);
  if (awaited === asked) awaited = null;
  if (!answer) return;
  verdict.innerHTML = answer.html;
  verdict.scrollIntoView({ block: "nearest" });
}

/** A log is checked wherever it lands. A campaign given as a log is refused, and not copied. */
async function receive(form, files) {
  forgetVerdict();
  if (form === checking) checking.dataset.key = "";
  const [file] = files;
  const { tooMany, tooLarge, unreadable, mostBytes } = one("main").dataset;
  const answer = await ask(form, async () => {
    if (files.length > 1) return { error: { message: tooMany } };
    if (file.size > Number(mostBytes)) return { error: { message: tooLarge } };
    // A folder is given as a file, which fails only when it is read.
    if (!(await new Response(file.slice(0, 1)).arrayBuffer().catch(() => null)))
      return { error: { message: unreadable } };
    return (await fetch(address("campaigns/files", { name: file.name }), { method: "POST", body: file })).json();
  });
  if (!answer) return;
  if (answer.kind !== "log" && form === bringing) return copy(form, { from: "upload", key: answer.key });
  checking.dataset.key = answer.key;
  check();
}

on("submit", "form", (_form, event) => event.preventDefault());

on("submit", "[data-do]", async (form, event) => {
  /** @type {Record<string, unknown>} */
  const choice = { do: form.dataset.do, ...Object.fromEntries(new FormData(form)) };
  const pressed = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (pressed?.name) choice[pressed.name] = pressed.value;
  if (choice.do === "create") choice.pregens = "pregens" in choice;
  const warning = one("#cuts-off");
  const cutsOff = warning && !("isOpen" in form.dataset);
  if (cutsOff && !confirm(`${warning.textContent.trim()}\n${warning.dataset.asks}`)) return;
  if (!(await post(form, "campaigns", { choice }))) return;
  // This page may be at the address that the campaign now takes, and Back needs one of its own.
  history.replaceState(null, "", address("campaigns"));
  location.assign(address("./"));
});
addEventListener("pageshow", (event) => event.persisted && location.reload());

on("click", ".put-away", async ({ form, value, dataset }) => {
  if (!("isOpen" in form.dataset) && !confirm(dataset.asks)) return;
  const answer = await post(form, "campaigns/archives", { file: value });
  if (!answer) return;
  // The notice is at the top, and this address may be the present one.
  scrollTo(0, 0);
  location.replace(address("campaigns", { archived: answer.file }));
});

on("click", "[data-restores]", ({ form, value, dataset }) =>
  copy(form, { from: "backup", file: value, backup: dataset.restores }),
);
on("submit", "#checking", check);
on("input", "#fingerprint", forgetVerdict);
on("change", "[type=file]", (input) => {
  const files = [...input.files];
  input.value = "";
  if (files.length) receive(input.form, files);
});

const zoneOf = (event) => (checking.contains(event.target) ? checking : bringing);
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
const light = (zone) => [bringing, checking].forEach((form) => form.classList.toggle("aimed", form === zone));

document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  light(zoneOf(event));
});
document.addEventListener("dragleave", () => light(null));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  light(null);
  if (event.dataTransfer.files.length) receive(zoneOf(event), [...event.dataTransfer.files]);
});

guardRevealedButtons();
enableQuitting();
if (checking.dataset.key) check();
