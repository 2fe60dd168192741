// Keeps in view the scene that is on, and a form that has just been unfolded.
//
//   data-recalls   as `data-undoable`, for what leaves no public entry: it says what to take back
import { hear, on, one } from "../dom.js";
import { phrases, toast } from "../toast.js";

let shown, renamed;

function showScene() {
  const scene = one("#scene-on");
  if (scene?.dataset.since === shown) return;
  shown = scene?.dataset.since;
  scene?.scrollIntoView({ block: "nearest" });
}

/** A scene's card goes by its title, so a new title makes a new card, which would be folded. */
function unfoldRenamed() {
  if (!renamed || renamed.isConnected) return;
  one(`[data-renames="${renamed.dataset.renames}"]`)?.closest("details").setAttribute("open", "");
  renamed = null;
}

export function offerUndo(text, action) {
  const button = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: phrases().undo,
    className: "outlined",
  });
  button.dataset.remedy = JSON.stringify(action);
  toast(text, button);
}

export const offerRecall = (text, what) => (what ? offerUndo(text, { type: "undo.secret", what }) : toast(text));

export function enableScenario() {
  hear("drawn", showScene);
  hear("drawn", unfoldRenamed);
  on("submit", "[data-renames]", (form) => (renamed = form));
  hear("sent", ({ form: { dataset } }) => dataset.recalls && offerRecall(dataset.told, dataset.recalls));
  on("click", ".scenario summary", ({ parentElement: fold }) =>
    requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" })),
  );
}
