// The table's display.
import { all, hear, one } from "../dom.js";
import { showFlashes } from "../flashes.js";
import { follow } from "../stream.js";

const FLASH_SECONDS = 6;
const SIZES = [100, 90, 80, 70, 60, 50, 40];

/** Nobody scrolls a television, so the news takes the largest size at which it is whole. */
function fitNews() {
  const news = one(".news");
  const fits = () => all(".news > *").reduce((sum, part) => sum + part.offsetHeight, 0) <= news.clientHeight + 2;
  for (const size of SIZES) {
    news.style.fontSize = `${size}%`;
    if (fits()) return;
  }
}

fitNews();
hear("drawn", fitNews);
addEventListener("resize", fitNews);
document.fonts.addEventListener("loadingdone", fitNews);
showFlashes(() => true, FLASH_SECONDS);
// An old television cannot read the checker's script. It still shows the game, and says so.
import("../witness/witnessing.js")
  .then(({ witnessTheStream }) => witnessTheStream())
  .catch(() => (one(".witness-line").textContent = one(".witness").dataset.unable))
  .then(follow);
