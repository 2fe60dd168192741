// A book's search, and the parts of a long one, which are laid out only once they are wanted.
/* global setUpReplay */
import { checkDice } from "./check.js";
import { readAhead, sift } from "../../../wording/static/sift.js";

const book = document.getElementById("book");
const sought = document.querySelector("input#sought");

function unshelve(shelved) {
  const parts = document.createRange().createContextualFragment(shelved.textContent);
  const article = parts.querySelector("article");
  shelved.replaceWith(parts);
  if (!article) return;
  setUpReplay(article);
  checkDice(article);
}

function readyToSearch() {
  book.querySelectorAll("#unlisted > noscript").forEach(unshelve);
  readAhead(book);
}

/** Says whether a part had to be laid out for this address to lead anywhere. */
function prepare(hash) {
  // A step of a replay has no element, but is in the session of its entry.
  const id = hash.slice(1).replace(/^r(?=\d)/, "e");
  if (!id || document.getElementById(id)) return false;
  const shelved = [...book.querySelectorAll("noscript")].find((one) => one.textContent.includes(` id="${id}"`));
  if (shelved) unshelve(shelved);
  return Boolean(shelved);
}

function arrive() {
  if (history.state?.sought) readyToSearch();
  sift(book, history.state?.sought ?? "");
  if (!prepare(location.hash)) return;
  location.replace(location.hash);
  dispatchEvent(new Event("hashchange"));
}

sought.toggleAttribute("hidden", false);
sought.addEventListener("focus", () => setTimeout(readyToSearch), { once: true });
sought.addEventListener("input", () => {
  const typed = /** @type {HTMLInputElement} */ (sought).value;
  book.querySelectorAll("#unlisted > noscript").forEach(unshelve);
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
