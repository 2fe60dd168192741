// The curtain hides whatever has the class `secret`. Only its button and its key lift it.
import { shelf } from "../api.js";
import { all, on, one } from "../dom.js";

const kept = shelf("sessionStorage");

function draw(drawn) {
  document.body.classList.toggle("curtained", drawn);
  for (const button of all("[data-curtain]")) button.setAttribute("aria-pressed", drawn);
  kept.set("curtain", drawn);
}

const toggle = () => draw(!document.body.classList.contains("curtained"));

export function enableCurtain() {
  // An open dialog puts the header out of reach, so each has the same button in the same place.
  for (const dialog of all("dialog.drawer")) {
    one(":scope > div", dialog).classList.add("secret");
    dialog.appendChild(one("#curtain").cloneNode(true)).removeAttribute("id");
  }
  on("click", "[data-curtain]", toggle);
  on("keydown", "*", (_target, event) => {
    if (event.key !== "F2" || event.repeat) return;
    event.preventDefault();
    toggle();
  });
  draw(Boolean(kept.get("curtain")));
}
