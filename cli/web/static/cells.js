// The controls of a sheet that is being edited, by the GM or by a player.
//
//   <input name="cell" data-over="…">   a cell, with a digest of what the sheet holds there
//   <button data-changes='{…}'>         changes that are ready made
//   <div data-portrait="…">             the portrait's cell, with its digest
import { address } from "./api.js";
import { all, on, one } from "./dom.js";
import { morph, parsed } from "./morph.js";
import { toast } from "./toast.js";

const tab = one("#sheets");
const shownBy = (control) => control.closest("[data-shown]").dataset.shown;

/** A control that was touched no longer follows its attributes, so morphing alone leaves it behind. */
function followTheServer() {
  for (const control of all("[data-over]", tab)) {
    if (control.matches("select")) control.value = one("[selected]", control)?.value ?? "";
    else if (control.matches("[type=radio], [type=checkbox]")) control.checked = control.defaultChecked;
    else if (control.value !== control.defaultValue) control.value = control.defaultValue;
  }
}

export function showCells(html) {
  morph(tab, parsed(html));
  followTheServer();
}

/** The sheet cannot be sent meanwhile, or it would go without its portrait. */
async function sendPortrait(file, change, ticket) {
  const sitter = one("[data-portrait]", tab);
  const [shown, over, busy] = [shownBy(sitter), sitter.dataset.portrait, [sitter, one(".saving", tab)]];
  for (const element of busy) element.setAttribute("aria-busy", "true");
  const answer = await fetch(address("pictures", { portrait: "true", ticket }), { method: "POST", body: file })
    .then((response) => response.json())
    .catch(() => ({ error: { message: one(".when-lost").textContent } }));
  if (answer.error) toast(answer.error.message);
  else await change(shown, { portrait: { over, value: answer.picture } });
  for (const element of busy) element.removeAttribute("aria-busy");
}

/** `change` is given the sheet's key and its new changes, and resolves once they are drawn. */
export function enableCells(change, ticket = () => "") {
  on("input", "#sheets [data-over]", (control) => {
    const value = control.type === "checkbox" && !control.checked ? "" : control.value;
    // A lone minus sign reads as nothing, and must not be wiped before its digits come.
    if (!control.validity.badInput) change(shownBy(control), { [control.name]: { over: control.dataset.over, value } });
  });
  on("click", "#sheets [data-changes]", async (button) => {
    const changes = JSON.parse(button.dataset.changes);
    await change(shownBy(button), changes);
    if ("adds" in button.dataset) one(`[name="${Object.keys(changes)[0]}"]`, tab)?.focus();
  });
  on("change", "[data-portrait] [type=file]", (input) => {
    if (input.files.length) sendPortrait(input.files[0], change, ticket());
    input.value = "";
  });
  // A picture that lands anywhere on an open sheet is its portrait, and nothing else's.
  const take = (event, files) => {
    const picture = [...files].find(({ type }) => type.startsWith("image/"));
    if (!picture || tab.hidden || one("dialog[open]") || !one("[data-portrait]", tab)) return;
    event.preventDefault();
    event.stopPropagation();
    sendPortrait(picture, change, ticket());
  };
  tab.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  tab.addEventListener("drop", (event) => take(event, event.dataTransfer.files));
  document.addEventListener("paste", (event) => take(event, event.clipboardData.files), true);
}
