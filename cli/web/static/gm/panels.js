// The panels in view are asked for again whenever the campaign moves.
import { call } from "../api.js";
import { all, announce, hear } from "../dom.js";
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
    for (const panel of all("[data-panel]")) {
      if (panel.closest("[hidden]")) continue;
      const { panel: name, edition: since = "", session = "" } = panel.dataset;
      const query = { name, since, session };
      const answer = await call("screen/panel", { query }).catch(() => null);
      if (answer?.status !== 200) continue;
      panel.dataset.edition = answer.data.edition;
      if (!("html" in answer.data)) continue;
      morph(panel, parsed(answer.data.html));
      announce("drawn");
    }
  }
  isLoading = false;
}

function loadSoon() {
  clearTimeout(timer);
  timer = setTimeout(load, SETTLE_MS);
}

export function enablePanels() {
  hear("tab", load);
  hear("panel", load);
  hear("entry", loadSoon);
  hear("drawn", (parts) => "secrets" in parts && loadSoon());
}
