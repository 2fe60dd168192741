// Shows what the witness finds, in the markup of witness.html, which holds every text.
import { copy } from "../clipboard.js";
import { one } from "../dom.js";
import { close, show } from "../modal.js";
import { Witness } from "./witness.js";

// Every screen shows an entry before any asks the server for its proof.
const SETTLE_MS = 60;

/** A browser that blocks storage still checks, until the page is closed. */
function storageOrMemory() {
  try {
    localStorage.setItem("greffe", "");
    return localStorage;
  } catch {
    const items = new Map();
    return { getItem: (key) => items.get(key) ?? null, setItem: (key, text) => items.set(key, text) };
  }
}

async function fetchLog(after) {
  await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
  const response = await fetch(`log?after=${after}`, { cache: "no-store" });
  if (!response.ok) throw new Error(`log: ${response.status}`);
  return response.text();
}

function worded(element, name, fields = {}) {
  const { textContent } = element.querySelector("template").content.querySelector(`.${name}`);
  return textContent.replace(/\$([a-z]+)/g, (_match, field) => fields[field]);
}

/** Writing the same text again would lose a selection, and be read aloud again. */
function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// To have joined late is no cause for doubt.
const isReport = ({ kind }) => kind !== "fresh";

function stateOf({ alarm, notes, position, unreachable }) {
  if (alarm) return "fails";
  if (notes.some(isReport)) return "doubts";
  if (unreachable) return "unreachable";
  return position ? "holds" : "waiting";
}

function showStatus(panel, findings) {
  const state = stateOf(findings);
  const list = panel.querySelector(".witness-notes");
  const notes = findings.notes.filter(isReport).map((note) => worded(panel, note.kind, note));
  const fresh = findings.notes.find((note) => !isReport(note));
  if (list.textContent !== notes.join("")) {
    const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
    list.replaceChildren(...notes.map(item));
    if (state === "doubts") panel.open = true;
  }
  panel.dataset.state = state;
  // What was copied is no longer the fingerprint that is shown.
  if (panel.querySelector(".witness-fingerprint").value !== findings.position?.fingerprint) {
    write(panel.querySelector(".witness-copied"), "");
  }
  panel.querySelector(".witness-dismiss").hidden = !notes.length;
  write(panel.querySelector(".witness-line"), worded(panel, state));
  write(panel.querySelector(".witness-count"), worded(panel, "count", { count: findings.draws }));
  write(panel.querySelector(".witness-since"), fresh ? worded(panel, "fresh", fresh) : "");
  panel.querySelector(".witness-since").hidden = !fresh;
  write(panel.querySelector(".witness-fingerprint"), findings.position?.fingerprint ?? "");
  write(panel.querySelector(".witness-former code"), findings.former);
  panel.querySelector(".witness-former").hidden = !findings.former;
}

function showAlarm(dialog, { alarm }) {
  if (!alarm) return close(dialog);
  const title = ["restored", "rewritten"].includes(alarm.kind) ? alarm.kind : "broken";
  write(dialog.querySelector("#witness-title"), worded(dialog, `title-${title}`));
  write(dialog.querySelector("#witness-cause"), worded(dialog, alarm.kind, alarm));
  show(dialog);
}

export function watch(onFindings) {
  const { campaign, who, sessionStart, withholdable } = document.body.dataset;
  const panel = one(".witness");
  const dialog = one(".witness-alarm");
  let latest;
  const witness = new Witness({
    campaign,
    who: who || null,
    sessionStart: Number(sessionStart) || 1,
    withholdable: withholdable.split(" "),
    storage: storageOrMemory(),
    fetchLog,
    report(findings) {
      latest = findings;
      showStatus(panel, findings);
      showAlarm(dialog, findings);
      onFindings?.(findings);
    },
  });
  // It unfolds at the foot of the page. One that opens by itself must not move the page.
  panel.querySelector("summary").addEventListener("click", () => {
    requestAnimationFrame(() => panel.open && panel.scrollIntoView());
  });
  panel.querySelector(".witness-copy").addEventListener("click", async () => {
    const isCopied = await copy(panel.querySelector(".witness-fingerprint"));
    write(panel.querySelector(".witness-copied"), worded(panel, isCopied ? "copied" : "selected"));
  });
  panel.querySelector(".witness-dismiss").addEventListener("click", () => witness.dismiss());
  panel.querySelector("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const outcome = await witness.paste(panel.querySelector("input").value);
    write(panel.querySelector("output"), worded(panel, `pasted-${outcome}`));
  });
  dialog.querySelector("button").addEventListener("click", () => witness.accept());
  // Escape and a phone's back gesture close a dialog, but accept nothing.
  dialog.addEventListener("close", () => showAlarm(dialog, latest));
  return witness;
}
