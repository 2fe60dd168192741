// Asking for a seat, and waiting for the GM's answer.
//
// The phone names its own ticket and keeps it, so that the server knows a request that comes again.
import { call, freshNonce, pause, shelf } from "../api.js";
import { all, on, one } from "../dom.js";

const POLL_MS = 700;
const kept = shelf("localStorage");
const REQUEST = `request ${location.pathname}`;
const refusal = one(".refusal");
let wanted;
// A withdrawal must not overtake its request, nor the next request the withdrawal.
let queue = Promise.resolve();

async function insist(path, options) {
  for (;;) {
    const answer = await call(path, options).catch(() => null);
    document.body.dataset.link = answer ? "live" : "lost";
    if (answer) return answer.data;
    await pause(POLL_MS);
  }
}

function post(path, body) {
  const answer = queue.then(() => insist(path, { body }));
  queue = answer;
  return answer;
}

function show(request, message = "") {
  wanted = request;
  const button = all("[data-who]").find(({ dataset }) => dataset.who === request?.who);
  one("#choosing").hidden = Boolean(request);
  one("#waiting").hidden = !request;
  one("#asked").textContent = button ? one(".title", button).textContent : "";
  one("#code").textContent = "…";
  refusal.textContent = message;
}

function end(message = "") {
  kept.remove(REQUEST);
  show(null, message);
}

async function ask(request) {
  kept.set(REQUEST, request);
  show(request);
  const asked = await post("requests", request);
  if (wanted !== request) return;
  if (asked.error) return end(asked.error.message);
  one("#code").textContent = asked.code;
  for (;;) {
    const { error, state, key } = await insist("requests", { query: { ticket: request.ticket } });
    if (wanted !== request) return;
    if (key) {
      kept.remove(REQUEST);
      return location.replace(`../${key}/${location.search}`);
    }
    if (state === "refused") return end(refusal.dataset.refused);
    if (error?.code === "not_found") return end(error.message);
    refusal.textContent = error?.message ?? "";
    await pause(POLL_MS);
  }
}

async function cancel() {
  const { ticket } = wanted;
  show(null);
  await post("withdrawals", { ticket });
}

/** One that has lapsed is not made again: it may be last week's. */
async function resume() {
  const request = kept.get(REQUEST);
  if (!request) return;
  const { error } = await insist("requests", { query: { ticket: request.ticket } });
  if (!error && !wanted) ask(request);
}

async function offerFormerSeat() {
  const path = kept.get(`seat ${document.body.dataset.campaign}`);
  const answer = path && (await call(`${path}state`).catch(() => null));
  if (answer?.status === 200) Object.assign(one("#former"), { href: path, hidden: false });
}

on("click", "[data-who]", ({ dataset }) =>
  ask({ who: dataset.who, ticket: kept.get(REQUEST)?.ticket ?? freshNonce() }),
);
on("click", "#cancel", cancel);
document.body.dataset.link = "live";
// A sheet that waits for the GM's answer is waited for on its own page.
if (kept.get(`proposal ${location.pathname.replace(/join$/, "propose")}`)?.waits) location.replace(one("#make").href);
resume();
offerFormerSeat();
