// The dice proof of docs/format.md, run on the anchor, the links and the faces that the page shows.
/* global WORDS */
import { CHAIN_LENGTH, facesOf, follows } from "../../markup/static/proofs.js";

function failingEntries(article, links) {
  const { words } = JSON.parse(article.querySelector(".data").textContent);
  const anchors = [...article.querySelectorAll(".anchor")].map((code) => code.textContent);
  const failing = new Set();
  const due = new Map();
  let previous;
  for (const [count, code] of links.entries()) {
    if (count % CHAIN_LENGTH === 0) previous = anchors[count / CHAIN_LENGTH];
    const { entry, sides, words: given, nonce } = code.dataset;
    const link = code.textContent;
    if (!follows(link, previous)) failing.add(entry);
    previous = link;
    const mixedIn = words.slice(0, given).concat(nonce ?? []);
    const faces = facesOf(link, mixedIn, sides.split(",").map(Number));
    for (const [place, face] of faces.entries()) {
      due.set(`${entry}:${place}`, `${face}`);
      if (!code.closest("li").querySelector(`[data-draw="${entry}:${place}"]`)) failing.add(entry);
    }
  }
  for (const die of article.querySelectorAll("[data-draw]")) {
    if (due.get(die.dataset.draw) === die.textContent) continue;
    die.classList.add("forged");
    failing.add(die.dataset.draw.split(":")[0]);
  }
  return [...failing];
}

function checkDice(article) {
  const links = [...article.querySelectorAll(".link")];
  const status = article.querySelector(".check");
  const report = (state, text) => Object.assign(status, { textContent: text }).dataset.state = state;
  if (!article.querySelector(".link, [data-draw]")) return report("none", WORDS.none_drawn);
  const failing = failingEntries(article, links);
  for (const code of links) code.closest("li").classList.add(failing.includes(code.dataset.entry) ? "fails" : "holds");
  if (!failing.length) return report("holds", WORDS.holds.replace("$count", links.length));
  report("fails", WORDS.fails.replace("$entries", failing.join(", ")));
  Object.assign(article.querySelector(".alert"), { textContent: status.textContent, hidden: false });
}

document.querySelectorAll("article").forEach(checkDice);
