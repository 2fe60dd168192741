"use strict";
// The replay shows frames that greffe computed. No rule of any game is applied here.
const WORDS = JSON.parse(document.getElementById("words").textContent);
const STEP_MILLISECONDS = 1400;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function cardElement([name, role, meters, states, alarm, factsPlace], facts) {
  const card = element("div", alarm ? "card alarm" : "card", element("h3", "", name));
  card.append(element("p", "role", role));
  for (const [key, label, value, top] of meters) {
    const bar = element("i", "");
    bar.style.cssText = `--value:${value};--top:${top || Math.max(value, 1)}`;
    const figure = element("b", "", top ? `${value}/${top}` : `${value}`);
    card.append(element("p", `meter ${key}`, element("span", "", label), bar, figure));
  }
  card.append(element("p", "states", ...states.flatMap((s) => [element("span", "", s), " "])));
  const rows = facts[factsPlace].flatMap(([label, text]) => [
    element("dt", "", label),
    element("dd", "", text),
  ]);
  card.append(element("details", "", element("summary", "", WORDS.sheet), element("dl", "", ...rows)));
  return card;
}

function setUpReplay(article) {
  const { cards, facts, steps } = JSON.parse(article.querySelector(".data").textContent);
  const replay = article.querySelector(".replay");
  const [slider, play, sheets] = ["input", ".play", ".sheets"].map((s) => replay.querySelector(s));
  const last = steps.length - 1;
  let timer = null;

  function show(position) {
    slider.value = position;
    const step = steps[slider.valueAsNumber];
    const shown = new Map();
    let place = "";
    for (const earlier of steps.slice(0, slider.valueAsNumber + 1)) {
      place = earlier.place ?? place;
      for (const [who, card] of Object.entries(earlier.cards ?? {})) {
        if (card === null) shown.delete(who);
        else shown.set(who, card);
      }
    }
    const unfolded = [...sheets.querySelectorAll("details[open]")].map((d) => d.parentNode.dataset.who);
    sheets.replaceChildren();
    for (const [who, look] of shown) {
      const card = sheets.appendChild(cardElement(cards[look], facts));
      card.dataset.who = who;
      card.classList.toggle("changed", who in (step.cards ?? {}));
      card.querySelector("details").open = unfolded.includes(who);
    }
    const row = document.getElementById(`e${step.entry}`);
    const said = element("div", "", ...row.querySelector(".said").cloneNode(true).childNodes);
    replay.querySelector(".now").replaceChildren(row.firstChild.cloneNode(true), said);
    replay.querySelector(".place").textContent = place;
    slider.setAttribute("aria-valuetext", `${WORDS.position} ${step.entry}`);
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    play.textContent = WORDS.play;
  }

  function toggle() {
    if (timer !== null) return pause();
    if (slider.valueAsNumber === last) show(0);
    play.textContent = WORDS.pause;
    timer = setInterval(() => {
      show(slider.valueAsNumber + 1);
      if (slider.valueAsNumber === last) pause();
    }, STEP_MILLISECONDS);
  }

  function jump(position) {
    pause();
    show(position);
  }

  const keys = {
    ArrowLeft: () => jump(slider.valueAsNumber - 1),
    ArrowRight: () => jump(slider.valueAsNumber + 1),
    Home: () => jump(0),
    End: () => jump(last),
    " ": toggle,
  };
  replay.addEventListener("keydown", (event) => {
    const pressesAControl = event.key === " " && event.target.matches("button, summary");
    if (!(event.key in keys) || pressesAControl || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  replay.querySelector(".back").addEventListener("click", keys.ArrowLeft);
  replay.querySelector(".forward").addEventListener("click", keys.ArrowRight);
  play.addEventListener("click", toggle);
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  replay.tabIndex = -1;
  replay.hidden = false;
  show(0);
}

function unfoldTarget() {
  const row = /^#e\d+$/.test(location.hash) && document.querySelector(location.hash);
  if (!row) return;
  for (const fold of [row.closest("details"), row.querySelector("details")]) if (fold) fold.open = true;
  row.scrollIntoView({ block: "center" });
}

document.querySelectorAll("article").forEach(setUpReplay);
addEventListener("hashchange", unfoldTarget);
unfoldTarget();
