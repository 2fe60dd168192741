// The curtain hides whatever has the class `secret`. Only its button and its key lift it.
import { shelf } from "../api.js";
import { all, hear, on, one } from "../dom.js";

const kept = shelf("sessionStorage");

function draw(drawn) {
  document.body.classList.toggle("curtained", drawn);
  for (const button of all("[data-curtain]")) button.setAttribute("aria-pressed", drawn);
  kept.set("curtain", drawn);
}

const toggle = () => draw(!document.body.classList.contains("curtained"));

/** A drawer is covered whole, unless what it holds says that it marks its own secrets. */
function coverDrawers() {
  for (const inside of all("dialog.drawer > div")) inside.classList.toggle("secret", !one(":scope > .public", inside));
}

export function enableCurtain() {
  // An open dialog puts the header out of reach, so each has the same button in the same place.
  for (const dialog of all("dialog.drawer")) {
    one(":scope > div", dialog).before(one("#covered").content.cloneNode(true));
    dialog.appendChild(one("#curtain").cloneNode(true)).removeAttribute("id");
  }
  coverDrawers();
  hear("drawn", coverDrawers);
  on("click", "[data-curtain]", toggle);
  on("keydown", "*", (_target, event) => {
    if (event.key !== "F2" || event.repeat) return;
    event.preventDefault();
    toggle();
  });
  draw(Boolean(kept.get("curtain")));
}
