// Following a players' log line by line, as docs/format.md gives it. The rules are for `verify`.
import {
  CHAIN_LENGTH, NO_PREVIOUS, facesOf, fingerprintOf, follows, trailAfter,
} from "../proofs.js";

const NEVER_WITHHELD =
  /^(new|session\.(start|end)|word|dispute|verdict|undo|strike|reveal|dice(\.seal)?)$/;
const THROWS = /(^|\.)(roll|joker|hide|attack|defend|fight)$/;

/** All that is needed to check the next line. This one stands before the first. */
export const ORIGIN = {
  entry: 0, fingerprint: NO_PREVIOUS, trail: NO_PREVIOUS, rules: 1, link: "", index: 0, words: [],
};

function parsed(line) {
  try {
    return JSON.parse(line) ?? {};
  } catch {
    return {};
  }
}

/** The hash of a line or, for one that is withheld, of the line that it stands for. */
export function fingerprintIn(line) {
  return parsed(line).withheld ?? fingerprintOf(line);
}

/** The position before a session's first line, on its word alone. Null for any other line. */
export function positionBefore(line) {
  const { entry, prev, trail = null, command } = parsed(line);
  if (command?.type !== "session.start") return null;
  return { ...ORIGIN, entry: entry - 1, fingerprint: prev, trail };
}

/**
 * Take in one line. Gives the `position` after it, its `entry`, whether it `drew` dice or `stirred`
 * the coming ones with a word or a new anchor, and its first `fault`: chain, link or faces.
 */
export function follow(before, line) {
  const entry = parsed(line);
  const fingerprint = entry.withheld ?? fingerprintOf(line);
  const position = { ...before, entry: before.entry + 1, fingerprint, trail: null };
  const step = { position, entry, drew: false, stirred: false, fault: null };
  try {
    if (!isChained(before, entry)) step.fault = "chain";
    const trail = entry.trail ?? before.trail; // Version 1 stores none.
    position.trail = trail && trailAfter(trail, fingerprint, claimsOf(entry));
    if (!entry.withheld) {
      position.rules = entry.rules;
      for (const event of entry.events) takeEvent(step, event);
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    step.fault ??= "chain"; // It has not the shape of an entry.
  }
  return step;
}

function isChained(before, entry) {
  if (entry.entry !== before.entry + 1) return false;
  if (entry.withheld) return !NEVER_WITHHELD.test(entry.kind) && !THROWS.test(entry.kind);
  const trailHolds = entry.rules === 1 || before.trail === null || entry.trail === before.trail;
  return entry.prev === before.fingerprint && entry.rules >= before.rules && trailHolds;
}

function claimsOf(entry) {
  const { amends } = entry;
  if (entry.withheld) return { amends, backTo: entry.back_to, kind: entry.kind };
  return { amends, backTo: entry.events[0]?.back_to, kind: entry.command.type };
}

function takeEvent(step, event) {
  const { position, entry } = step;
  if (event.type === "dice.thrown") {
    takeThrow(step, event);
  } else if (event.type === "dice.word_given") {
    position.words = [...position.words, event.word];
    step.stirred = true;
  } else if (event.type === "dice.anchored") {
    const isDue = event.chain
      ? position.index === CHAIN_LENGTH
      : entry.command.type === "session.start";
    if (!isDue) step.fault ??= "link";
    Object.assign(position, { link: event.anchor, index: 0 });
    if (!event.chain) {
      position.words = [];
      step.stirred = true;
    }
  }
}

function takeThrow(step, { sides, faces, declared = 0, carried = 0, draw }) {
  const { position, entry } = step;
  const given = Math.max(declared, carried);
  if (!draw) {
    if (given < faces.length) step.fault ??= "link";
    return;
  }
  const isNext = draw.index === position.index + 1 && follows(draw.link, position.link);
  if (!isNext || step.drew) step.fault ??= "link";
  const words = entry.by && entry.nonce ? [...position.words, entry.nonce] : position.words;
  const due = facesOf(draw.link, words, sides.slice(given));
  if (due.join() !== faces.slice(given).join()) step.fault ??= "faces";
  Object.assign(position, { link: draw.link, index: draw.index });
  step.drew = true;
}
