// Sends what the GM drops or chooses, shows what it would bring, and imports it at one press.
import { address, call } from "../api.js";
import { announce, on, one } from "../dom.js";
import { close, show } from "../modal.js";
import { parsed } from "../morph.js";
import { dropped, isPicture, picked } from "./dropped.js";
import { offerRecall } from "./scenario.js";

const PATIENCE_MS = 600_000;
const PROGRESS_MS = 250;
const [dialog, progress, refused, preview, veil] = [
  "#import",
  "#import-progress",
  "#import-refused",
  "#import-preview",
  "#dropping",
].map((selector) => one(selector));

/** The import under way. Work for any other is given up at its next step. */
let current = null;
let queue = Promise.resolve();

class Refused extends Error {}

function accepted(data) {
  if (data.error) throw new Refused(data.error.message);
  return data;
}

async function post(path, { drop }, body = {}) {
  return accepted((await call(path, { body, query: { drop }, patience: PATIENCE_MS })).data);
}

function display(part) {
  for (const other of [progress, refused, preview]) other.hidden = other !== part;
}

function advance(step, done = 0, total = 0) {
  const bar = one("progress", progress);
  one("span", progress).textContent = progress.dataset[step];
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  display(progress);
}

/** `fetch` cannot tell how far a body has got. */
function upload(job, { name, file }, onProgress) {
  return new Promise((resolve, reject) => {
    const request = (job.request = new XMLHttpRequest());
    request.open("POST", address("imports/file", { drop: job.drop, name }));
    request.responseType = "json";
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onload = () => resolve(request.response);
    request.onerror = request.onabort = reject;
    request.send(file);
  }).then(accepted);
}

async function send(job, files) {
  const size = files.reduce((sum, { file }) => sum + file.size, 0);
  advance("sending");
  job.drop ||= (await post("imports", job, { files: files.length, size })).drop;
  let sent = 0;
  for (const named of files) {
    if (job !== current) return;
    await upload(job, named, (loaded) => advance("sending", sent + loaded, size));
    sent += named.file.size;
  }
}

async function read(job) {
  advance("reading");
  let isReading = true;
  const timer = setInterval(async () => {
    const answer = await call("imports/progress", { query: { drop: job.drop } }).catch(() => null);
    if (isReading && job === current && answer) advance("reading", answer.data.done, answer.data.pictures);
  }, PROGRESS_MS);
  const { html } = await post("imports/preview", job).finally(() => {
    isReading = false;
    clearInterval(timer);
  });
  if (job !== current) return;
  preview.replaceChildren(parsed(html));
  display(preview);
  one("#import-record").focus({ preventScroll: true });
}

function attempt(job, work) {
  queue = queue.then(work).catch((error) => {
    if (job !== current) return;
    one(".refusal", refused).textContent = error instanceof Refused ? error.message : progress.dataset.lost;
    display(refused);
  });
}

/** More files join those that wait. After a refusal only pictures do, and any other starts anew. */
function take(files) {
  if (!dialog.open || !(refused.hidden || files.every(isPicture))) current = { drop: "" };
  const job = current;
  advance("sending");
  show(dialog);
  attempt(job, async () => {
    if (job === current) await send(job, files);
    if (job === current) await read(job);
    else if (job.drop) await post("imports/cancel", job);
  });
}

function record() {
  const job = current;
  job.isRecording = true;
  advance("recording");
  attempt(job, async () => {
    const { told, is_new: isNew } = await post("imports/record", job).finally(() => (job.isRecording = false));
    if (job === current) close(dialog);
    offerRecall(told, isNew && "import");
  });
}

function giveUp() {
  if (dialog.open) return;
  current?.request?.abort();
  if (current?.drop && !current.isRecording) {
    navigator.sendBeacon(address("imports/cancel", { drop: current.drop }));
  }
  current = null;
  preview.replaceChildren();
}

/** A picture's own picker takes what is dropped on it. */
const isOurs = (target, event) => event.dataTransfer.types.includes("Files") && !target.matches("[type=file]");

export function enableImports() {
  on("dragover", "*", (target, event) => {
    veil.hidden = !isOurs(target, event);
    if (!veil.hidden) event.preventDefault();
  });
  on("dragleave", "*", (_target, event) => (veil.hidden ||= !event.relatedTarget));
  on("drop", "*", async (target, event) => {
    veil.hidden = true;
    if (!isOurs(target, event)) return;
    event.preventDefault();
    const files = await dropped(event.dataTransfer);
    const isLonePicture = files.length === 1 && isPicture(files[0]) && !files[0].name.includes("/");
    if (isLonePicture && !dialog.open) announce("picture-dropped", files[0].file);
    else take(files);
  });
  on("click", "[data-chooses]", (button) => one(`#import-${button.dataset.chooses}`).click());
  on("change", "#import > [type=file]", (input) => input.files.length && take(picked(input)));
  on("click", "#import-record", record);
  dialog.addEventListener("close", giveUp);
  addEventListener("pagehide", () => {
    close(dialog);
    giveUp();
  });
}
