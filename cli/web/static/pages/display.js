import { showAudits, showFlashes } from "../dialogs.js";
import { follow } from "../stream.js";
import { witnessTheStream } from "../witness/witnessing.js";

const FLASH_SECONDS = 6;

witnessTheStream();
showAudits();
showFlashes(() => true, FLASH_SECONDS);
follow();
