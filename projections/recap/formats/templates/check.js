// The dice proof of docs/format.md, run on the anchors, the links and the faces that the page shows.
/* global WORDS */
import { facesOf, follows } from "../../../wording/static/proofs.js";

// A die that shows no mark passes for a drawn one, so it must name its draw.
const TO_CHECK = "[data-draw], .die:not([data-unchecked=physical], [data-unchecked=elsewhere])";

function entryShowing(part) {
  const holder = part.closest("a[href], li[id]");
  return (holder ? holder.hash || holder.id : "").replace(/\D/g, "") || "?";
}

function failingEntries(article, links) {
  const { chains } = JSON.parse(article.querySelector(".data").textContent);
  const anchors = [...article.querySelectorAll(".anchor")].map((code) => code.textContent);
  const failing = new Set();
  const due = new Map();
  let chain = -1,
    previous;
  for (const code of links) {
    const { entry, sides, words: given, nonce } = code.dataset;
    // The draw that uses a chain up is in the entry that anchors the next.
    while (chain + 1 < chains.length && chains[chain + 1].entry < Number(entry)) previous = anchors[++chain];
    const words = chain < 0 ? [] : chains[chain].words;
    const link = code.textContent;
    if (!follows(link, previous)) failing.add(entry);
    previous = link;
    const mixedIn = words.slice(0, given).concat(nonce || []);
    const faces = facesOf(link, mixedIn, sides.split(",").map(Number));
    for (const [place, face] of faces.entries()) {
      due.set(`${entry}:${place}`, `${face}`);
      if (!code.closest("li").querySelector(`[data-draw="${entry}:${place}"]`)) failing.add(entry);
    }
  }
  for (const die of article.querySelectorAll(TO_CHECK)) {
    if (due.get(die.dataset.draw) === die.textContent) continue;
    die.classList.add("forged");
    failing.add(die.dataset.draw ? die.dataset.draw.split(":")[0] : entryShowing(die));
  }
  const linkOf = new Map(links.map((code) => [code.dataset.entry, code.textContent]));
  for (const code of article.querySelectorAll("[data-repeats]")) {
    if (linkOf.get(code.dataset.repeats) !== code.textContent) failing.add(entryShowing(code));
  }
  return [...failing];
}

export function checkDice(article) {
  const links = [...article.querySelectorAll(".link")];
  const status = article.querySelector(".check");
  const report = (state, text) => (Object.assign(status, { textContent: text }).dataset.state = state);
  for (const kind of ["physical", "elsewhere"]) {
    article.querySelector(`.legend.${kind}`).hidden = !article.querySelector(`[data-unchecked=${kind}]`);
  }
  if (!article.querySelector(`.link, ${TO_CHECK}`)) return report("none", WORDS.none_drawn);
  const failing = failingEntries(article, links);
  for (const code of links) code.closest("li").classList.add(failing.includes(code.dataset.entry) ? "fails" : "holds");
  if (!failing.length) return report("holds", WORDS.holds.replace("$count", links.length));
  report("fails", WORDS.fails.replace("$entries", failing.join(", ")));
  Object.assign(article.querySelector(".alert"), { textContent: status.textContent, hidden: false });
}

document.querySelectorAll("article").forEach(checkDice);
