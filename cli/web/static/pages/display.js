// The table's display.
import { all, hear, one } from "../dom.js";
import { showFlashes } from "../flashes.js";
import { follow } from "../stream.js";

const FLASH_SECONDS = 6;
const SIZES = [100, 90, 80, 70, 60, 50, 40];

// A picture of about the screen's shape loses little by covering it.
const MOST_CROPPED = 1.2;

function fitPicture() {
  const picture = one(".scenery .whole");
  const shape = picture ? picture.naturalWidth / picture.naturalHeight / (innerWidth / innerHeight) : 1;
  document.body.classList.toggle("framing", shape > MOST_CROPPED || shape < 1 / MOST_CROPPED);
  one(".scenery").style.setProperty("--party", `${one(".party").offsetHeight}px`);
}

/** Nobody scrolls a television, so the news takes the largest size at which it is whole. */
function fitNews() {
  const news = one(".news");
  document.body.classList.toggle("with-news", Boolean(one(".plate, .reading", news)));
  document.body.classList.toggle("with-reading", Boolean(one(".reading", news)));
  const fits = () => all(".news > *").reduce((sum, part) => sum + part.offsetHeight, 0) <= news.clientHeight + 2;
  for (const size of SIZES) {
    news.style.fontSize = `${size}%`;
    if (fits()) return;
  }
}

/** A long one takes the party's room before it gets any smaller. */
function fitPreviously() {
  const plate = one(".previously");
  document.body.classList.remove("recalling");
  for (const size of plate ? [100, ...SIZES] : []) {
    plate.style.fontSize = `${size}%`;
    if (plate.offsetHeight <= plate.parentElement.clientHeight) return;
    document.body.classList.add("recalling");
  }
}

for (const fit of [fitNews, fitPicture, fitPreviously]) {
  fit();
  hear("drawn", fit);
  addEventListener("resize", fit);
}
one(".scenery").addEventListener("load", fitPicture, true);
one(".recalled").addEventListener("load", fitPreviously, true);
for (const fit of [fitNews, fitPreviously]) document.fonts.addEventListener("loadingdone", fit);
showFlashes(() => true, FLASH_SECONDS);
// An old television cannot read the checker's script. It still shows the game, and says so.
import("../witness/witnessing.js")
  .then(({ witnessTheStream }) => witnessTheStream())
  .catch(() => (one(".witness-line").textContent = one(".witness").dataset.unable))
  .then(follow);
