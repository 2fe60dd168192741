// The tab Afterwards opens when a session ends. It shows one session, and its messages to copy.
import { shelf } from "../api.js";
import { copy } from "../clipboard.js";
import { all, announce, hear, on, one } from "../dom.js";
import { toast } from "../toast.js";

const kept = shelf("sessionStorage");
const panel = one("[data-panel=afterwards]");
const chosen = `session ${document.body.dataset.campaign}`;
// A message whose words change has another mark, and is to be copied again.
const keyOf = (message) => `copied ${message.dataset.mark}`;

function choose(session) {
  panel.dataset.session = session;
  kept.set(chosen, session);
}

function markCopied() {
  for (const message of all(".message", panel)) message.classList.toggle("copied", Boolean(kept.get(keyOf(message))));
}

async function copyMessage(button) {
  const message = button.closest(".message");
  if (!(await copy(one("textarea", message)))) return toast(one("#discord").dataset.failed);
  button.focus();
  kept.set(keyOf(message), true);
  markCopied();
}

export function enableAfterwards() {
  choose(kept.get(chosen) ?? "");
  on("change", "#which-session", ({ value }) => {
    choose(value);
    announce("panel");
  });
  on("click", "[data-copies-message]", copyMessage);
  on("click", ".scenario [data-tab=afterwards]", () => choose(""));
  hear("drawn", markCopied);
  hear("sent", ({ answer }) => {
    if (answer.command?.type !== "session.end") return;
    choose("");
    announce("show-tab", "afterwards");
  });
}
