// A picture opens large on a tap, for as long as the page still shows it.
import { all, hear, one } from "./dom.js";
import { close, isOpen, show } from "./modal.js";

const dialog = one("#viewer");
const image = one("img", dialog);
let shown;

function enlarge(event) {
  const button = event.target instanceof Element && event.target.closest("[data-enlarges]");
  if (!button) return;
  // The card or the fold around it has its own use for a tap.
  event.preventDefault();
  event.stopPropagation();
  shown = button.getAttribute("data-enlarges");
  image.setAttribute("src", `pictures/${shown}`);
  image.classList.toggle("secret", Boolean(button.closest(".secret")));
  dialog.classList.remove("zoomed");
  show(dialog);
}

/** A second tap gives a map its full size, around the place that was touched. */
function zoom({ target, offsetX, offsetY }) {
  if (target !== image) return close(dialog);
  const [across, down] = [offsetX / image.width, offsetY / image.height];
  dialog.classList.toggle("zoomed");
  dialog.scrollTo(across * image.width - dialog.clientWidth / 2, down * image.height - dialog.clientHeight / 2);
}

function uncover() {
  for (const covered of all("details[open] [data-covered]:not([src])")) covered.src = covered.dataset.covered;
}

export function enableViewer() {
  document.addEventListener("click", enlarge, true);
  document.addEventListener("toggle", uncover, true);
  document.addEventListener("visibilitychange", () => close(dialog));
  dialog.addEventListener("click", zoom);
  dialog.addEventListener("close", () => isOpen(dialog) || image.removeAttribute("src"));
  hear("gone", () => close(dialog));
  hear("drawn", (parts) => {
    uncover();
    // A drawer may still hold what the feed has just lost.
    const where = "feed" in parts ? "main" : "body";
    if (isOpen(dialog) && !one(`${where} [data-enlarges="${shown}"]`)) close(dialog);
  });
}
