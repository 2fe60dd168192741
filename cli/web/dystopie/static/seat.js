// Keeps a pool's controls in step: a weapon brings its test, and a test its reserves.
import { actionOf } from "../actions.js";
import { all, hear, on, one } from "../dom.js";

// The forms whose test has had to be chosen, and so stays in view.
const choosing = new WeakSet();

const changed = (control) => control.dispatchEvent(new Event("input", { bubbles: true }));

/** A power may be paid from a reserve that buys no die for this test. */
function showPurse(purse, { characteristic, power }) {
  const [input, left] = [one("input", purse), Number(purse.dataset.left)];
  const serves = Boolean(power) || !characteristic || JSON.parse(purse.dataset.serves).includes(characteristic);
  const spent = serves ? Math.min(Number(input.value), left) : 0;
  input.value = spent || "";
  purse.classList.toggle("spends", spent > 0);
  one("[data-spends='1']", purse).disabled = !serves;
  one(".spending", purse).textContent = spent ? `−${spent}` : "+";
  one(".left span", purse).textContent = left - spent;
  all(".gauge .on", purse).forEach((notch, place) => notch.classList.toggle("spent", place >= left - spent));
}

function showForm(form) {
  const action = actionOf(form);
  for (const purse of all(".purse", form)) showPurse(purse, action);
  if (one(".test :invalid", form)) choosing.add(form);
  form.classList.toggle("choosing", choosing.has(form));
  for (const caption of all("[data-captioned]", form))
    caption.textContent = one("[data-caption]:checked", form)?.dataset.caption ?? caption.dataset.captioned;
}

const showForms = () => all("form.throw").forEach(showForm);

function centreChoices() {
  for (const { parentElement: pick } of all(".strip :checked")) {
    const strip = pick.parentElement;
    if (!strip.scrollLeft) strip.scrollLeft = pick.offsetLeft + pick.offsetWidth - strip.clientWidth;
  }
}

on("click", "[data-spends]", (button) => {
  const input = one("input", button.parentElement);
  input.value = Number(input.value) + Number(button.dataset.spends);
  showForm(input.form);
  changed(input);
});
on("change", "[data-test]", (weapon) => {
  const test = JSON.parse(weapon.dataset.test);
  for (const radio of all(".test input", weapon.form)) radio.checked = test?.[radio.name] === radio.value;
  choosing.delete(weapon.form);
  changed(weapon);
});
on("click", "[data-other-test]", ({ form }) => {
  choosing.add(form);
  showForm(form);
});
on("input", "form.throw", showForm);
// The fields are emptied only after this event.
on("reset", "form.throw", (form) => {
  choosing.delete(form);
  setTimeout(showForms);
});
for (const name of ["staged", "tab"]) hear(name, centreChoices);
hear("staged", showForms);
showForms();
centreChoices();
