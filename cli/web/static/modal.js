// Opens and closes a <dialog>. Before 15.4, iOS knows it only as a box, which live.css places.
import { on } from "./dom.js";

export const isOpen = (dialog) => dialog.hasAttribute("open");

export function show(dialog) {
  if (isOpen(dialog)) return;
  if (dialog.showModal) dialog.showModal();
  else dialog.setAttribute("open", "");
}

export function close(dialog) {
  if (dialog.close) return dialog.close();
  if (!isOpen(dialog)) return;
  dialog.removeAttribute("open");
  dialog.dispatchEvent(new Event("close"));
}

on("click", "dialog [data-closes]", (button) => close(button.closest("dialog")));
