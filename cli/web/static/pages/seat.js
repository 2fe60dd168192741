import { shelf } from "../api.js";
import { showAudits } from "../dialogs.js";
import { all, hear, on, one } from "../dom.js";
import * as drafts from "../drafts.js";
import { showFlashes } from "../flashes.js";
import { enableForms } from "../forms.js";
import { keepFocus } from "../seat/focus.js";
import { enableNeeds } from "../seat/needs.js";
import { enableNotebook } from "../seat/notebook.js";
import { enableStages } from "../seat/stages.js";
import { follow } from "../stream.js";
import { enableTabs } from "../tabs.js";
import { witnessTheStream } from "../witness/witnessing.js";
import { giveWords } from "../witness/words.js";

const { who, campaign } = document.body.dataset;

/** One thing is open at a time, so that one button is the next thing to press. */
function foldAllBut(opened) {
  for (const fold of all(".fold", opened.closest(".stage, .leaf"))) if (fold !== opened) fold.open = false;
  if (!opened.matches("form")) dropOwnRoll();
}

function dropOwnRoll() {
  for (const { form } of all(".chooser:valid")) drafts.discard(form);
}

shelf("localStorage").set(`seat ${campaign}`, location.pathname);
// A player who has proposed a change comes back to where its answer shows, but only this once.
enableTabs(location.hash === "#sheet" ? "sheet" : "play");
history.replaceState(null, "", location.pathname + location.search);
enableForms(witnessTheStream(giveWords(who)));
showAudits();
showFlashes((flash) => flash.befalls === who);
enableNeeds();
enableNotebook();
enableStages();
keepFocus();
hear("staged", () => one(".rest").hidden && dropOwnRoll());
on("click", ".stage .fold > summary", ({ parentElement: fold }) => {
  foldAllBut(fold);
  requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" }));
});
on("click", "[type=reset]", (button) => drafts.discard(button.form));
on("change", ".chooser", ({ form }) => {
  foldAllBut(form);
  form.scrollIntoView({ block: "nearest" });
});
// Once open, the options come above the button, which must stay within reach.
on("click", ".throw > .more > summary", (summary) =>
  requestAnimationFrame(() => one(":scope > button", summary.closest("form")).scrollIntoView({ block: "nearest" })),
);
follow();
