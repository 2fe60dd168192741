// The masthead's menu closes as a menu does: by Escape, a choice, or a press elsewhere.
import { one } from "../dom.js";

export function enableMenu() {
  const menu = one("#menu");
  document.addEventListener("click", (event) => {
    if (!one("summary", menu).contains(event.target)) menu.open = false;
  });
  menu.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    menu.open = false;
    one("summary", menu).focus();
  });
}
