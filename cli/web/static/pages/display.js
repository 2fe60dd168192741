// The table's display.
import { one } from "../dom.js";
import { showFlashes } from "../flashes.js";
import { follow } from "../stream.js";

const FLASH_SECONDS = 6;

showFlashes(() => true, FLASH_SECONDS);
// An old television cannot read the checker's script. It still shows the game, and says so.
import("../witness/witnessing.js")
  .then(({ witnessTheStream }) => witnessTheStream())
  .catch(() => (one(".witness-line").textContent = one(".witness").dataset.unable))
  .then(follow);
