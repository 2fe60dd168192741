// The panels in view are asked for again whenever the campaign moves.
import { call } from "../api.js";
import { morph, parsed } from "../morph.js";

// The players' screens are told first.
const SETTLE_MS = 60;
let timer, isLoading, isStale;

async function load() {
  isStale = true;
  if (isLoading) return;
  isLoading = true;
  while (isStale) {
    isStale = false;
    for (const panel of document.querySelectorAll("[data-panel]")) {
      if (panel.closest("[hidden]")) continue;
      const answer = await call("screen/panel", { query: { name: panel.dataset.panel } }).catch(() => null);
      if (answer?.status !== 200) continue;
      morph(panel, parsed(answer.data));
      document.dispatchEvent(new CustomEvent("greffe:drawn", { detail: {} }));
    }
  }
  isLoading = false;
}

function loadSoon() {
  clearTimeout(timer);
  timer = setTimeout(load, SETTLE_MS);
}

export function enablePanels() {
  document.addEventListener("greffe:tab", load);
  document.addEventListener("greffe:entry", loadSoon);
  document.addEventListener("greffe:drawn", ({ detail }) => "secrets" in detail && loadSoon());
}
