"use strict";
// The replay shows frames that greffe computed. No rule of any game is applied here.
const WORDS = JSON.parse(document.getElementById("words").textContent);
// In milliseconds: a glance, then some 200 words a minute, and time for the dice or a picture.
const PACE = { glance: 1200, letter: 50, dice: 900, picture: 4000 };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function fill(parent, children) {
  parent.textContent = "";
  parent.append(...children);
}

function lookElement([name, role, meters, states, face], pieces) {
  const piece = (place) => pieces[place].cloneNode(true);
  return element(
    "div",
    "look",
    element("h3", "", name, piece(face)),
    element("p", "role", role),
    element("div", "meters", ...meters.map(piece)),
    element("p", "states", ...states.flatMap((state) => [element("span", "", state), " "])),
  );
}

/** A slot stacks every look that it will show, so that its size never changes. */
function makeSlots({ cards, steps }, pieces) {
  const slots = [];
  for (const [place, card] of steps.flatMap((step) => Object.entries(step.slots || {}))) {
    const sheet = () => element("details", "", element("summary", "", WORDS.sheet), element("dl", ""));
    const slot = (slots[place] = slots[place] || { box: element("div", "card", sheet()), looks: new Map() });
    if (card === null || slot.looks.has(card)) continue;
    slot.looks.set(card, lookElement(cards[card], pieces));
    slot.box.prepend(slot.looks.get(card));
  }
  return slots;
}

function fillSlot({ box, looks }, card, { cards, facts }) {
  box.classList.toggle("empty", card === null);
  for (const [one, look] of looks) look.classList.toggle("shown", one === card);
  if (card === null) return;
  const [alarm, sheet] = cards[card].slice(-2);
  const rows = facts[sheet].flatMap(([label, text]) => [element("dt", "", label), element("dd", "", text)]);
  box.classList.toggle("alarm", alarm);
  fill(box.querySelector("dl"), rows);
}

/** Scrolls the cards alone, and no further than needed: the controls stay where they are. */
function bringIntoView(card) {
  const [inner, outer] = [card, card.parentNode].map((box) => box.getBoundingClientRect());
  card.parentNode.scrollTop += Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0));
}

/** Lines that are retold for the replay stand in for the record's, after a roll's heading and dice. */
function toldBy(row) {
  const [said, retold] = [[...row.querySelector(".said").childNodes], row.querySelector("template")];
  return retold ? [...said.slice(0, row.querySelector(".roll") ? 2 : 0), ...retold.content.childNodes] : said;
}

/** How long the part of an entry that is in view takes to read. */
function readingTime(now) {
  const timeFor = (selector, time) => (now.querySelector(selector) ? time : 0);
  const whole = PACE.letter * now.textContent.length + timeFor(".die", PACE.dice) + timeFor(".shot", PACE.picture);
  return PACE.glance + (whole * now.clientHeight) / (now.scrollHeight || 1);
}

/** An iPhone has no full screen, nor has any page before a press: then it fills the window. */
function enlarge(replay, isWide) {
  replay.classList.toggle("wide", isWide);
  replay.querySelector(".enlarge").setAttribute("aria-pressed", isWide);
  if (!isWide) replay.scrollIntoView();
}

function setUpFullScreen(replay) {
  const isWide = () => replay.classList.contains("wide");
  replay.querySelector(".enlarge").addEventListener("click", () => {
    enlarge(replay, !isWide());
    if (document.fullscreenElement) document.exitFullscreen();
    else if (isWide() && document.fullscreenEnabled) replay.requestFullscreen().catch(() => {});
  });
  replay.addEventListener("fullscreenchange", () => enlarge(replay, replay.matches(":fullscreen")));
  replay.addEventListener("keydown", ({ key }) => key === "Escape" && enlarge(replay, false));
}

function setUpReplay(article) {
  const data = JSON.parse(article.querySelector(".data").textContent);
  const { steps } = data;
  const replay = article.querySelector(".replay");
  const [slider, highlights, play, now, sheets] = ["input", "select", ".play", ".now", ".sheets"].map((selector) =>
    replay.querySelector(selector),
  );
  const slots = makeSlots(data, replay.querySelector("template").content.children);
  const last = steps.length - 1;
  let timer = null;

  function show(position) {
    slider.value = position;
    const step = steps[slider.valueAsNumber];
    const sofar = steps.slice(0, slider.valueAsNumber + 1);
    const shown = Object.assign({}, ...sofar.map((earlier) => earlier.slots));
    const row = document.getElementById(`e${step.entry}`);
    const focused = document.activeElement;
    for (const [place, slot] of slots.entries()) {
      fillSlot(slot, place in shown ? shown[place] : null, data);
      slot.box.classList.toggle("changed", Number.isInteger((step.slots || {})[place]));
    }
    if (focused.closest(".empty")) replay.focus({ preventScroll: true });
    Object.assign(now.firstChild, { textContent: step.entry, href: `#e${step.entry}` });
    const said = [...row.querySelectorAll("mark"), ...toldBy(row)];
    const copies = said.map((node) => node.cloneNode(true));
    fill(now.lastChild, copies);
    now.scrollTop = 0;
    replay.classList.toggle("void", row.classList.contains("void"));
    replay.querySelector(".place").textContent = sofar.reduce((place, earlier) => earlier.place || place, "");
    slider.setAttribute("aria-valuetext", `${WORDS.position} ${step.entry}`);
    highlights.value = slider.value;
    if (highlights.selectedIndex < 0) highlights.value = "";
    // When they cannot all show, the one in trouble does, or else the first.
    [...sheets.querySelectorAll(".changed")].reverse().forEach(bringIntoView);
    sheets.querySelectorAll(".changed.alarm").forEach(bringIntoView);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    replay.classList.remove("playing");
    play.textContent = WORDS.play;
  }

  /** An entry that is too long for its box is read a boxful at a time. */
  function goOn() {
    const read = now.scrollTop;
    now.scrollTop += 0.85 * now.clientHeight;
    if (now.scrollTop === read) {
      const next = steps.findIndex((step, place) => place > slider.valueAsNumber && !step.passed);
      if (next < 0) return pause();
      show(next);
    }
    timer = setTimeout(goOn, readingTime(now));
  }

  function toggle() {
    if (timer !== null) return pause();
    replay.scrollIntoView({ block: "nearest" });
    if (steps.slice(slider.valueAsNumber + 1).every((step) => step.passed)) show(0);
    replay.classList.add("playing");
    play.textContent = WORDS.pause;
    timer = setTimeout(goOn, readingTime(now));
  }

  function jump(position) {
    pause();
    show(position);
    replay.scrollIntoView({ block: "nearest" });
  }

  const keys = {
    ArrowLeft: () => jump(slider.valueAsNumber - 1),
    ArrowRight: () => jump(slider.valueAsNumber + 1),
    Home: () => jump(0),
    End: () => jump(last),
    " ": toggle,
  };
  replay.addEventListener("keydown", (event) => {
    const pressesAControl = event.target.matches(event.key === " " ? "button, summary, select" : "select");
    if (!(event.key in keys) || pressesAControl || event.altKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  });
  replay.querySelector(".back").addEventListener("click", keys.ArrowLeft);
  replay.querySelector(".forward").addEventListener("click", keys.ArrowRight);
  play.addEventListener("click", toggle);
  slider.addEventListener("input", () => jump(slider.valueAsNumber));
  highlights.addEventListener("change", () => highlights.value && jump(highlights.value));
  replay.addEventListener("seek", ({ detail: entry }) => jump(entry - steps[0].entry));
  replay.addEventListener("perform", () => {
    enlarge(replay, true);
    jump(0);
    toggle();
  });
  setUpFullScreen(replay);
  const back = document.querySelector(".ways .way-back");
  if (back) replay.append(back.cloneNode(true));
  sheets.append(...slots.map((slot) => slot.box));
  for (const part of article.querySelectorAll(".scripted")) part.hidden = false;
  show(0);
}

/** `#e42` is entry 42 in the record, `#r42` its stop, `#replay-2` a replay, and `#play-2` plays it large. */
function follow(hash) {
  const [, kind, number] = /^#(e|r|replay-|play-)(\d+)$/.exec(hash) || [];
  const target = kind && document.getElementById(`${kind.endsWith("-") ? "replay-" : "e"}${number}`);
  if (!target) return;
  if (kind === "e") {
    for (const fold of [target.closest("details"), target.querySelector("details")]) if (fold) fold.open = true;
    return target.scrollIntoView();
  }
  const replay = /** @type {HTMLElement} */ (target.closest("article").querySelector(".replay"));
  if (kind === "r") replay.dispatchEvent(new CustomEvent("seek", { detail: number }));
  if (kind === "play-") replay.dispatchEvent(new CustomEvent("perform"));
  replay.scrollIntoView();
  replay.focus({ preventScroll: true });
}

document.querySelectorAll("article").forEach(setUpReplay);
addEventListener("hashchange", () => follow(location.hash));
// A link to where the address already points changes no hash.
addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a");
  if (link && link.getAttribute("href") === location.hash) follow(location.hash);
});
follow(location.hash);
