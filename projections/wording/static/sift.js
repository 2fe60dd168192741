// The search of a book and of a notebook. It marks what it finds, and their styles hide the rest.
const MOST_ON_A_SHELF = 30;
const SPELLED_OUT = { œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d" };
let folded = new WeakMap();

/** Each word with a space before it, and no case or accents. */
const foldWords = (text) =>
  ` ${text}`
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[œæøłđ]/g, (letter) => SPELLED_OUT[letter])
    .replace(/[^\p{L}\p{N}]+/gu, " ");

function wordsOf(item) {
  if (!folded.has(item)) folded.set(item, foldWords(item.textContent));
  return folded.get(item);
}

/** So that the first letter typed is as quick as the next. */
export const readAhead = (root) => root.querySelectorAll("[data-sifts] > *").forEach(wordsOf);

/** For a page that has been drawn again in place. */
export function forgetWords() {
  folded = new WeakMap();
}

/** Finds the children of each `[data-sifts]` in which every word typed starts a word. */
export function sift(root, typed) {
  const wanted = foldWords(typed).match(/ [^ ]+/g) ?? [];
  for (const element of root.querySelectorAll(".found")) element.classList.remove("found");
  let most = 0;
  for (const list of wanted.length ? root.querySelectorAll("[data-sifts]") : []) {
    const found = [...list.children].filter((item) => {
      const words = wordsOf(item);
      return wanted.every((word) => words.includes(word));
    });
    for (const item of found.slice(0, MOST_ON_A_SHELF)) item.classList.add("found");
    if (found.length) list.closest(".shelf").classList.add("found");
    most = Math.max(most, found.length);
  }
  root.classList.toggle("sifted", wanted.length > 0);
  root.classList.toggle("fruitless", wanted.length > 0 && !most);
  root.classList.toggle("overflowing", most > MOST_ON_A_SHELF);
}
