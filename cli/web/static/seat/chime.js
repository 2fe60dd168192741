// A short sound, which the player may turn off. A browser allows it only after a first touch.
import { shelf } from "../api.js";
import { on, one } from "../dom.js";

const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const kept = shelf("localStorage");
let audio;

export function chime() {
  if (!audio) return;
  if (navigator.vibrate) navigator.vibrate(120);
  if (!one("#sound").checked || audio.state !== "running") return;
  NOTES_HZ.forEach((pitch, place) => {
    const [tone, volume] = [audio.createOscillator(), audio.createGain()];
    const start = audio.currentTime + place * NOTE_SECONDS;
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 2 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 2 * NOTE_SECONDS);
  });
}

export function enableChime() {
  one("#sound").checked = !kept.get("silent");
  on("change", "#sound", (box) => kept.set("silent", !box.checked));
  on("click", "*", (_target, event) => {
    if (!event.isTrusted || !window.AudioContext) return;
    audio ??= new AudioContext();
    audio.resume().catch(() => {}); // With no speaker, the page is only silent.
  });
}
