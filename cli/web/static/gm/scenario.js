// Keeps in view the scene that is on, and a form that has just been unfolded.
import { hear, on, one } from "../dom.js";

let shown;

function showScene() {
  const scene = one("#scene-on");
  if (scene?.dataset.since === shown) return;
  shown = scene?.dataset.since;
  for (const element of [scene?.nextElementSibling, scene]) element?.scrollIntoView({ block: "nearest" });
}

export function enableScenario() {
  hear("drawn", showScene);
  on("click", ".scenario summary", ({ parentElement: fold }) =>
    requestAnimationFrame(() => fold.scrollIntoView({ block: "nearest" })),
  );
}
