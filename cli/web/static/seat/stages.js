// The Play tab shows one `.stage`: the first that the player has not set aside.
//
//   data-needs        it waits for the player, in these words
//   data-optional     setting it aside is an answer
//   data-sets-aside   a button that sets its stage aside
//   data-recalls      a button that brings back the stage of that class
import { all, announce, hear, on, one } from "../dom.js";
import { marks } from "./marks.js";

const aside = marks("set aside");
let shown;

export const isWaiting = (stage) => !("optional" in stage.dataset && aside.has(stage));
export const waitingStages = () => all(".stage[data-needs]").filter(isWaiting);

function choose() {
  const stages = all(".stage");
  aside.keep(stages);
  const chosen = stages.find((stage) => !aside.has(stage));
  for (const stage of stages) stage.hidden = stage !== chosen;
  const main = one("main");
  main.dataset.stage = chosen.parentElement.dataset.part;
  if (chosen.id !== shown && main.dataset.tab === "play") for (const pane of [window, main]) pane.scrollTo(0, 0);
  shown = chosen.id;
  announce("staged");
}

/** A result that would cover it has been seen. */
export function recall(stage) {
  for (const result of all(".stage.result")) aside.add(result);
  aside.keep(all(".stage").filter((other) => other !== stage));
  choose();
}

export function enableStages() {
  on("click", "[data-sets-aside]", (button) => {
    aside.add(button.closest(".stage"));
    choose();
  });
  on("click", "[data-recalls]", (button) => recall(one(`.stage.${button.dataset.recalls}`)));
  hear("drawn", choose);
  choose();
}
