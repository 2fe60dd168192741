// What covers the page for a moment: a flash, and an entry's audit.
import { call } from "./api.js";
import { toast } from "./forms.js";
import { parsed } from "./morph.js";

document.addEventListener("click", ({ target }) => target.closest("[data-closes]")?.closest("dialog").close());

/** Shows the flashes that `concern` this page, in turn. With `seconds`, each leaves by itself. */
export function showFlashes(concern, seconds) {
  const dialog = document.getElementById("flash");
  const waiting = [];
  let timer;
  function next() {
    clearTimeout(timer);
    const flash = waiting.shift();
    if (!flash) return;
    dialog.querySelector("h2").textContent = flash.title;
    dialog.querySelector("p").textContent = flash.text;
    dialog.classList.toggle("dire", Boolean(flash.befalls));
    dialog.showModal();
    if (seconds) timer = setTimeout(() => dialog.close(), seconds * 1000 + flash.text.length * 50);
    else navigator.vibrate?.([200, 100, 400]);
  }
  dialog.addEventListener("close", next);
  document.addEventListener("greffe:entry", ({ detail }) => {
    waiting.push(...(detail.flashes ?? []).filter(concern));
    if (!dialog.open) next();
  });
}

export async function openDrawer(path, query) {
  const answer = await call(path, { query }).catch(() => null);
  if (!answer || answer.data.error) return toast(answer?.data.error.message ?? document.querySelector(".when-lost").textContent);
  fillDrawer(answer.data);
  return true;
}

export function fillDrawer(html) {
  const dialog = document.getElementById("drawer");
  dialog.lastElementChild.replaceChildren(parsed(html));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  document.dispatchEvent(new CustomEvent("greffe:drawn", { detail: {} }));
}

export function enableAudits(open = (entry) => openDrawer("audit", { entry })) {
  document.addEventListener("click", ({ target }) => {
    const button = target.closest(".feed li")?.querySelector("[data-audit]") ?? target.closest("[data-audit]");
    if (button) open(button.dataset.audit);
  });
}
