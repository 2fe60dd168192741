// Asking for a seat, and waiting for the GM's answer.
import { call, pause, shelf } from "../api.js";

const POLL_MS = 700;
const main = document.querySelector("main");
const code = document.querySelector(".code");
const refusal = document.querySelector(".refusal");

function giveUp(message) {
  main.dataset.state = "choosing";
  refusal.textContent = message;
}

async function askFor(who) {
  main.dataset.state = "waiting";
  code.textContent = refusal.textContent = "";
  const asked = await call("requests", { body: { who } }).catch(() => null);
  if (!asked || asked.data.error) return giveUp(asked?.data.error.message ?? refusal.dataset.lost);
  code.textContent = asked.data.code;
  for (;;) {
    const answer = await call("requests", { query: { ticket: asked.data.ticket } }).catch(() => null);
    refusal.textContent = answer ? "" : refusal.dataset.lost;
    const { error, state, key } = answer?.data ?? {};
    if (key) return location.replace(`../${key}/${location.search}`);
    if (error || state === "refused") return giveUp(error?.message ?? refusal.dataset.refused);
    await pause(POLL_MS);
  }
}

async function offerFormerSeat() {
  const path = shelf("localStorage").get(`seat ${document.body.dataset.campaign}`);
  const answer = path && (await call(`${path}state`).catch(() => null));
  if (answer?.status === 200) Object.assign(document.getElementById("former"), { href: path, hidden: false });
}

main.addEventListener("click", ({ target }) => {
  const who = target.closest("[data-who]")?.dataset.who;
  if (who) askFor(who);
});
offerFormerSeat();
