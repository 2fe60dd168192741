// A page's tabs. Each element says in `data-in` which of them show it.
import { all, announce, hear, on, one } from "./dom.js";

function showTab(name) {
  one("main").dataset.tab = name;
  for (const button of all(".tabs button")) button.setAttribute("aria-pressed", button.dataset.tab === name);
  for (const element of all("[data-in]")) element.hidden = !element.dataset.in.split(" ").includes(name);
}

function turnTo(name) {
  showTab(name);
  scrollTo(0, 0);
  announce("tab", name);
}

export function enableTabs(first) {
  on("click", "button[data-tab]", (button) => turnTo(button.dataset.tab));
  hear("show-tab", turnTo);
  showTab(first);
}
