import { shelf } from "../api.js";
import { showAudits } from "../dialogs.js";
import { showFlashes } from "../flashes.js";
import { enableForms } from "../forms.js";
import { follow } from "../stream.js";
import { enableTabs } from "../tabs.js";
import { witnessTheStream } from "../witness/witnessing.js";
import { giveWords } from "../witness/words.js";

const { who, campaign } = document.body.dataset;
let pressing = new Set();
let awaited;

/** A call, a whisper or one's own turn must be noticed on a phone that lies on the table. */
function alertToNews() {
  const now = new Set(document.querySelectorAll(".call, [data-part=whispers] > .whisper, .whose-turn.mine"));
  if ([...now].some((element) => !pressing.has(element))) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
    if (!document.activeElement.matches("textarea, input")) scrollTo(0, 0);
  }
  pressing = now;
}

/** A result that was long in coming stays in view, though later entries have passed it. */
function showAwaited() {
  for (const row of document.querySelectorAll(".feed li")) row.classList.toggle("awaited", row.id === awaited);
}

shelf("localStorage").set(`seat ${campaign}`, location.pathname);
enableTabs("play");
enableForms(witnessTheStream(giveWords(who)));
showAudits();
showFlashes((flash) => flash.befalls === who);
document.addEventListener("greffe:drawn", alertToNews);
document.addEventListener("greffe:drawn", showAwaited);
document.addEventListener("greffe:sent", ({ detail }) => {
  awaited = detail.answer.delayed && `e${detail.answer.entry}`;
  showAwaited();
  scrollTo(0, 0);
});
// A phone that is put down must not leave a whisper uncovered.
document.addEventListener("visibilitychange", () =>
  document.querySelectorAll(".whisper").forEach((fold) => (fold.open = false)),
);
follow();
