// A seat's other pages stay at the table, and show the way back when play needs the player.
import { all, hear, one } from "../dom.js";
import { parsed } from "../morph.js";
import { follow } from "../stream.js";
import { marks } from "./marks.js";
import { isWaiting } from "./stages.js";

const read = marks("whispers read");
const parts = {};

function tell(changed) {
  for (const [name, html] of Object.entries(changed)) if (html !== null) parts[name] = html;
  const stages = all("[data-needs]", parsed([parts.call, parts.threat, parts.turn].join(""))).filter(isWaiting);
  const unread = all("[data-needs]", parsed(parts.whispers ?? "")).filter((whisper) => !read.has(whisper));
  const [need] = [...stages, ...unread];
  one("#needed").hidden = !need;
  one("#needed span").textContent = need?.dataset.needs ?? "";
}

export function stayAtTheTable() {
  hear("drawn", tell);
  follow();
}
