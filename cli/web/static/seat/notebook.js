// The notebook. It reads the whole campaign, so it is fetched only while it is in view.
import { call, pause } from "../api.js";
import { all, announce, hear, on, one } from "../dom.js";
import { morph, parsed } from "../morph.js";
import { forgetWords, sift } from "../sift.js";

const PATIENCE_MS = 60000;
const RETRY_MS = 3000;
const [leaf, known, sought] = [".leaf.notebook", "#known", "#sought"].map((selector) => one(selector));
let isStale = true;
let isFetching = false;
// What was asked for before the last of these may hold words that were taken back since.
let corrections = 0;
let person = "";

const isInView = () => one("main").dataset.tab === "notebook";

function arrange() {
  for (const page of all(".dossier", known)) page.hidden = page.id !== person;
  leaf.classList.toggle("on-a-page", Boolean(one(".dossier:not([hidden])", known)));
  sift(leaf, sought.value);
}

function fill(html) {
  morph(known, parsed(html));
  forgetWords();
  arrange();
  announce("drawn", {});
}

async function refresh() {
  if (isFetching) return;
  isFetching = true;
  while (isStale && isInView() && document.body.dataset.link !== "gone") {
    isStale = false;
    const asked = corrections;
    const answer = await call("notebook", { patience: PATIENCE_MS }).catch(() => null);
    if (answer?.status !== 200) {
      isStale = true;
      await pause(RETRY_MS);
    } else if (asked === corrections) fill(answer.data);
  }
  isFetching = false;
}

function turnToPerson(id) {
  const opener = one(`[data-person="${person}"]`, known);
  person = id;
  arrange();
  scrollTo(0, 0);
  (id ? one(".dossier:not([hidden]) button", known) : opener)?.focus();
}

export function enableNotebook() {
  hear("tab", () => {
    person = "";
    arrange();
    refresh();
  });
  hear("drawn", (parts) => {
    const isRewritten = "feed" in parts || "whispers" in parts;
    if (!isRewritten && !("edition" in parts)) return;
    isStale = true;
    if ("whispers" in parts) {
      forgetWords();
      arrange();
    }
    if (isRewritten) corrections++;
    if (isRewritten && !isInView()) known.replaceChildren();
    refresh();
  });
  hear("gone", () => known.replaceChildren());
  on("input", "#sought", arrange);
  on("click", "[data-person]", (button) => turnToPerson(button.dataset.person));
  // A whisper or a form that is asked for must not stay behind a search.
  document.addEventListener(
    "click",
    ({ target }) => target instanceof Element && target.closest("[data-shows]") && (sought.value = ""),
    true,
  );
  document.addEventListener("visibilitychange", () => all(".hushed").forEach((fold) => (fold.open = false)));
}
