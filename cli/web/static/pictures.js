// Sends a picture ahead of the action that will name it.
//
//   <span data-picks="portrait">                             or "picture"; kit.picker draws it
//     <input type="file"> <input type="hidden" name="…"> <img> <button data-unpick>
import { address } from "./api.js";
import { hear, on, one } from "./dom.js";
import { phrases, toast } from "./toast.js";

function show(picker) {
  const [{ value }, image] = [one("[type=hidden]", picker), one("img", picker)];
  picker.classList.toggle("filled", Boolean(value));
  if (!value) image.removeAttribute("src");
  else if (image.getAttribute("src") !== `pictures/${value}`) image.setAttribute("src", `pictures/${value}`);
}

export function hold(picker, picture) {
  const held = one("[type=hidden]", picker);
  held.value = picture;
  show(picker);
  held.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Its form cannot be sent meanwhile, or it would go without the picture. */
export async function pick(picker, file) {
  const form = picker.closest("form");
  for (const busy of [picker, form]) busy.setAttribute("aria-busy", "true");
  const answer = await fetch(address("pictures", { portrait: String(picker.dataset.picks === "portrait") }), {
    method: "POST",
    body: file,
  })
    .then((response) => response.json())
    .catch(() => ({ error: { message: phrases().failed } }));
  for (const busy of [picker, form]) busy.removeAttribute("aria-busy");
  if (answer.error) toast(answer.error.message);
  else hold(picker, answer.picture);
}

const showAll = () => document.querySelectorAll("[data-picks]").forEach(show);

export function enablePickers() {
  on("change", "[data-picks] [type=file]", (input) => {
    if (input.files.length) pick(input.closest("[data-picks]"), input.files[0]);
    input.value = "";
  });
  on("click", "[data-unpick]", (button) => hold(button.closest("[data-picks]"), ""));
  // A hidden field's value is its default too, so a reset would leave it.
  on("reset", "form", (form) => {
    for (const picker of form.querySelectorAll("[data-picks]")) one("[type=hidden]", picker).value = picker.dataset.was;
    showAll();
  });
  hear("drawn", showAll);
  showAll();
}
