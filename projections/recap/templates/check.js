// The dice proof of docs/format.md, run on the anchor, the links and the faces that the page shows.
const CHAIN_LENGTH = 1024;
const utf8 = (text) => [...new TextEncoder().encode(text)];
const u32 = (n) => [n >>> 24, (n >>> 16) & 255, (n >>> 8) & 255, n & 255];
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [0], (pair) => parseInt(pair, 16));
const toHex = (bytes) => [...new Uint8Array(bytes)].map((b) => b.toString(16).padStart(2, "0")).join("");

async function facesOf(link, words, sides) {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", link, algorithm, false, ["sign"]);
  const suffix = words.map((word) => utf8(word.normalize("NFC"))).flatMap((w) => [...u32(w.length), ...w]);
  const faces = [];
  for (let block = 0; faces.length < sides.length; block++) {
    const message = Uint8Array.from([...utf8("greffe-dice-1"), ...u32(block), ...suffix]);
    const values = new DataView(await crypto.subtle.sign("HMAC", key, message));
    for (let offset = 0; offset < 32 && faces.length < sides.length; offset += 4) {
      const [value, size] = [values.getUint32(offset), sides[faces.length]];
      if (!(value >= 2 ** 32 - (2 ** 32 % size))) faces.push((value % size) + 1);
    }
  }
  return faces;
}

async function failingEntries(article, links) {
  const { words } = JSON.parse(article.querySelector(".data").textContent);
  const anchors = [...article.querySelectorAll(".anchor")].map((code) => code.textContent);
  const failing = new Set();
  const due = new Map();
  let previous;
  for (const [count, code] of links.entries()) {
    if (count % CHAIN_LENGTH === 0) previous = anchors[count / CHAIN_LENGTH];
    const { entry, sides, words: given } = code.dataset;
    const link = fromHex(code.textContent);
    if (toHex(await crypto.subtle.digest("SHA-256", link)) !== previous) failing.add(entry);
    previous = code.textContent;
    const faces = await facesOf(link, words.slice(0, given), sides.split(",").map(Number));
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

async function checkDice(article) {
  const links = [...article.querySelectorAll(".link")];
  const status = article.querySelector(".check");
  const report = (state, text) => Object.assign(status, { textContent: text }).dataset.state = state;
  if (!article.querySelector(".link, [data-draw]")) return report("none", WORDS.none_drawn);
  if (!crypto.subtle) return report("unchecked", WORDS.no_crypto);
  report("checking", WORDS.checking);
  const failing = await failingEntries(article, links);
  for (const code of links) code.closest("li").classList.add(failing.includes(code.dataset.entry) ? "fails" : "holds");
  if (!failing.length) return report("holds", WORDS.holds.replace("$count", links.length));
  report("fails", WORDS.fails.replace("$entries", failing.join(", ")));
  Object.assign(article.querySelector(".alert"), { textContent: status.textContent, hidden: false });
}

document.querySelectorAll("article").forEach(checkDice);
