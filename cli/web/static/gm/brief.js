// The brief shows from a session's opening until play moves on, or until the GM closes it.
import { shelf } from "../api.js";
import { announce, hear, on, one } from "../dom.js";

const kept = shelf("sessionStorage");
const panel = one("[data-panel=brief]");
const key = `briefed ${document.body.dataset.campaign}`;
const opening = () => one("[data-part=opening]").textContent;

function showIfDue() {
  const wasHidden = panel.hidden;
  panel.hidden = !opening() || kept.get(key) === opening();
  if (wasHidden && !panel.hidden) announce("panel");
}

export function enableBrief() {
  on("click", "#dismiss-brief", () => {
    kept.set(key, opening());
    showIfDue();
  });
  hear("drawn", (parts) => "opening" in parts && showIfDue());
}
