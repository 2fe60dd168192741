// The phones' dialog, and the requests that wait for the GM.
import { call } from "./api.js";
import { copy } from "./clipboard.js";
import { hear, on, one } from "./dom.js";
import { isOpen } from "./modal.js";
import { ignoreItsDouble } from "./taps.js";
import { toast } from "./toast.js";

const HELP_MS = 45_000;
const requests = one("[data-part=requests]");
const seats = one("[data-part=seats]");
const dialog = seats.closest("dialog");
const home = requests.previousElementSibling;
let helpTimer;

/** Gives the refusal, if there is one. */
async function post(path, body) {
  const answer = await call(path, { body }).catch(() => null);
  return answer ? (answer.data.error?.message ?? "") : one(".when-lost").textContent;
}

/** The help opens by itself when a code has been in view for a while, and nobody has come. */
function awaitPhones() {
  clearTimeout(helpTimer);
  const help = one("#no-phone");
  if (help && isOpen(dialog) && !one(".request, .place .good"))
    helpTimer = setTimeout(() => (help.open = true), HELP_MS);
}

// An open dialog covers the page, and phones ask just when their code is in view.
new MutationObserver(() => {
  if (isOpen(dialog)) seats.before(requests);
  else home.after(requests);
  awaitPhones();
}).observe(dialog, { attributeFilter: ["open"] });
hear("drawn", (parts) => ("seats" in parts || "requests" in parts) && awaitPhones());

on("click", "[data-posts]", async (button, event) => {
  ignoreItsDouble(event);
  const refusal = await post(button.dataset.posts, JSON.parse(button.dataset.body));
  if (refusal) toast(refusal);
});
on("submit", "#tunnel", async (form, event) => {
  event.preventDefault();
  one(".refusal", form).textContent = await post("screen/tunnel", { url: one("input", form).value });
});
on("click", "[data-copies]", async (button) => {
  const isCopied = await copy(one("input", button.parentElement));
  toast(isCopied ? button.dataset.copies : button.dataset.cannot);
});
