// The GM's screen.
import { call, shelf } from "../api.js";
import { on, one } from "../dom.js";
import { enableForms } from "../forms.js";
import { enableCommandLine } from "../gm/command-line.js";
import { enableDownloads } from "../gm/downloads.js";
import { enableDrawer } from "../gm/drawer.js";
import { enablePanels } from "../gm/panels.js";
import { show } from "../modal.js";
import { follow } from "../stream.js";
import { enableTabs } from "../tabs.js";
import { toast } from "../toast.js";

const kept = shelf("sessionStorage");
const curtain = document.getElementById("curtain");
let shownScene, playedScene, playing;

function drawCurtain(drawn) {
  document.body.classList.toggle("curtained", drawn);
  curtain.setAttribute("aria-pressed", drawn);
  kept.set("curtain", drawn);
}

/** The board follows play from scene to scene, but the GM may look at another meanwhile. */
function showScene() {
  const played = document.querySelector("[data-played]")?.dataset.scene;
  if (played !== playedScene) shownScene = playedScene = played;
  for (const tab of document.querySelectorAll("[data-scene]")) {
    tab.setAttribute("aria-pressed", tab.dataset.scene === shownScene);
    document.getElementById(`scene-${tab.dataset.scene}`).hidden = tab.dataset.scene !== shownScene;
  }
}

function showTurn() {
  const card = document.querySelector(".board .card.turn");
  if (card !== playing) card?.scrollIntoView({ block: "nearest" });
  playing = card;
}

async function post(path, body) {
  const answer = await call(path, { body }).catch(() => null);
  if (!answer || answer.data.error)
    toast(answer?.data.error.message ?? document.querySelector(".when-lost").textContent);
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.admit) {
    const { code, who } = target.closest(".request").dataset;
    const player = target.dataset.admit;
    post("admissions", player === "no" ? { code, who, admit: false } : { code, who, player });
  } else if (target.id === "dismiss") {
    post("screen/dismissal", {});
  } else if (target.id === "network") {
    post("network", { lan: target.getAttribute("aria-checked") !== "true" });
  } else if (target.dataset.scene) {
    shownScene = target.dataset.scene;
    showScene();
  } else if (curtain.contains(target) || (target.closest(".curtained #drawer") && !target.closest(".close"))) {
    drawCurtain(!document.body.classList.contains("curtained"));
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "F2" || event.repeat) return;
  event.preventDefault();
  drawCurtain(!document.body.classList.contains("curtained"));
});
// The GM's link outlives a change of campaign, and this page's buttons must not act on another.
document.addEventListener(
  "greffe:drawn",
  ({ detail }) => detail.campaign && detail.campaign !== document.body.dataset.campaign && location.reload(),
);
document.addEventListener("greffe:drawn", showScene);
document.addEventListener("greffe:drawn", showTurn);
document.addEventListener("greffe:tab", ({ detail }) => kept.set(`tab ${document.body.dataset.campaign}`, detail));

document.getElementById("drawer").lastElementChild.classList.add("secret");
drawCurtain(Boolean(kept.get("curtain")));
enableTabs(kept.get(`tab ${document.body.dataset.campaign}`) ?? "play");
showScene();
on("click", "[data-shows]", (button) => show(one(`#${button.dataset.shows}`)));
enableForms();
enablePanels();
enableDrawer();
enableCommandLine();
enableDownloads();
follow();
