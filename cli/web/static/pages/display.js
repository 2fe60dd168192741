import { enableAudits, showFlashes } from "../dialogs.js";
import { follow } from "../stream.js";
import { witnessTheStream } from "../witness/witnessing.js";

const FLASH_SECONDS = 6;

witnessTheStream();
enableAudits();
showFlashes(() => true, FLASH_SECONDS);
follow();
