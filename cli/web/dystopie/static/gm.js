// Keeps the controls of Dystopie's board in step with one another. The server says what goes with what.
import { all, hear, on, one } from "../dom.js";

let playing = "";

/** A target who was chosen by hand may have fallen since, and the server's choice then stands. */
function aim(selector = "input[name=target]") {
  const chosen = one("[name=aim]:checked") ?? one("[name=aim][checked]");
  if (!chosen) return;
  chosen.checked = true;
  for (const target of all(selector, chosen.closest(".fighter"))) target.value = chosen.value;
}

function takeTest(weapons) {
  const test = JSON.parse(weapons.selectedOptions[0].dataset.test);
  for (const radio of all("[name=characteristic], [name=skill]", weapons.form))
    radio.checked = test ? test[radio.name] === radio.value : radio.defaultChecked;
}

function offerWhatApplies(form) {
  const characteristic = form.elements.characteristic?.value;
  for (const points of all("[data-serves]", form))
    points.hidden = points.disabled = !JSON.parse(points.dataset.serves).includes(characteristic);
  const boxes = all("[data-one-at-least]", form);
  if (boxes.length) boxes[0].required = !boxes.some((box) => box.checked);
  for (const warning of all("[data-unless-ticked]", form))
    warning.hidden = boxes.some((box) => box.checked && JSON.parse(warning.dataset.unlessTicked).includes(box.value));
}

function followTheTurn() {
  const row = one(".fighter[aria-current]");
  if (row && row.id !== playing) row.scrollIntoView({ block: "nearest" });
  playing = row?.id;
}

on("input", "[name=aim]", () => aim("[name=target]"));
on("input", ".fighter select[name=weapon]", takeTest);
on("input", ".cast form[data-pane]", offerWhatApplies);
on("click", ".weapons [data-unfolds]", ({ dataset }) => {
  const weapons = one("[name=weapon]", document.getElementById(dataset.unfolds));
  weapons.value = dataset.weapon ?? weapons.value;
  takeTest(weapons);
  aim("[name=target]");
  offerWhatApplies(weapons.form);
});
hear("pane", (pane) => pane.matches("form") && offerWhatApplies(pane));
hear("sent", ({ form }) => form.matches("#next-turn") && one(".fight [aria-expanded=true]")?.click());
hear("drawn", () => {
  aim();
  followTheTurn();
});
