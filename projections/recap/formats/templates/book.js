// A book's search, and its older sessions, which are laid out only once they are wanted.
/* global checkDice, setUpReplay */
import { sift } from "../../../wording/static/sift.js";

const book = document.getElementById("book");
const sought = document.querySelector("input#sought");

function unshelve(shelved) {
  shelved.insertAdjacentHTML("afterend", shelved.textContent);
  const article = shelved.nextElementSibling;
  shelved.remove();
  setUpReplay(article);
  checkDice(article);
}

/** Says whether a session had to be laid out for this address to lead anywhere. */
function prepare(hash) {
  // A step of a replay has no element, but is in the session of its entry.
  const id = hash.slice(1).replace(/^r(?=\d)/, "e");
  if (!id || document.getElementById(id)) return false;
  const shelved = [...book.querySelectorAll("noscript")].find((one) => one.textContent.includes(` id="${id}"`));
  if (shelved) unshelve(shelved);
  return Boolean(shelved);
}

function arrive() {
  sift(book, history.state?.sought ?? "");
  if (!prepare(location.hash)) return;
  location.replace(location.hash);
  dispatchEvent(new Event("hashchange"));
}

sought.toggleAttribute("hidden", false);
sought.addEventListener("input", () => {
  const typed = /** @type {HTMLInputElement} */ (sought).value;
  sift(book, typed);
  // So that going back from a result comes back to the results.
  history.replaceState({ sought: typed }, "");
});
book.addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href^='#']");
  if (!link) return;
  if (link.getAttribute("href") === location.hash) history.replaceState(null, "");
  sift(book, "");
  prepare(link.getAttribute("href"));
});
addEventListener("hashchange", arrive);
addEventListener("beforeprint", () => book.querySelectorAll("noscript").forEach(unshelve));
arrive();
