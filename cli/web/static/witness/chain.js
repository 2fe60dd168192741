// Following a players' log line by line, as docs/format.md gives it. The rules are for `verify`.
import { CHAIN_LENGTH, NO_PREVIOUS, facesOf, fingerprintOf, follows, trailAfter } from "../proofs.js";
import { hashesOf, split } from "./prose.js";

/**
 * All that is needed to check the next line. This one stands before the first. While a session is
 * open, `anchor` is the fingerprint of the line that last emptied the words, and `givers` are the
 * seats that have given one since. `renewal` is that of the last `dice.renew`.
 */
export const ORIGIN = {
  entry: 0,
  fingerprint: NO_PREVIOUS,
  trail: NO_PREVIOUS,
  at: "",
  rules: 1,
  link: "",
  index: 0,
  words: [],
  anchor: null,
  givers: [],
  renewal: null,
};

/** The position before a session's first line, on its word alone. Null for any other line. */
export function positionBefore(line) {
  const { entry, prev, trail = null, command } = split(line).entry;
  if (command?.type !== "session.start") return null;
  return { ...ORIGIN, entry: entry - 1, fingerprint: prev, trail };
}

/**
 * Take in one line. Gives the `position` after it, its `entry`, the `hashes` of its words, whether
 * it `drew` dice or `stirred` the coming ones with a new anchor or a word that was not due, and its
 * first `fault`: chain, link, faces or altered. A withheld line must be of a `withholdable` kind.
 */
export function follow(before, line, withholdable) {
  const { entry, hashed, prose } = split(line);
  const fingerprint = entry.withheld ?? fingerprintOf(hashed);
  const position = { ...ORIGIN, ...before, entry: before.entry + 1, fingerprint, trail: null };
  const step = { position, entry, hashes: hashesOf({ entry, prose }), drew: false, stirred: false, fault: null };
  try {
    if (!isChained(before, entry, withholdable)) step.fault = "chain";
    const trail = entry.trail ?? before.trail; // Version 1 stores none.
    position.trail = trail && trailAfter(trail, fingerprint, claimsOf(entry));
    if (!entry.withheld) {
      Object.assign(position, { rules: entry.rules, at: entry.at });
      for (const event of entry.events) takeEvent(step, event);
    }
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    step.fault ??= "chain"; // It has not the shape of an entry.
  }
  if (!step.hashes) step.fault ??= "altered";
  return step;
}

function isChained(before, entry, withholdable) {
  // Prose that is left in an entry was not its last field.
  if (entry.entry !== before.entry + 1 || "prose" in entry) return false;
  if (entry.withheld) return withholdable.includes(entry.kind);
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
    // Each seat owes one word, which its phone gives whoever else is rolling.
    if (!entry.by || position.givers.includes(entry.by)) step.stirred = true;
    else position.givers = [...position.givers, entry.by];
  } else if (event.type === "dice.anchored") {
    takeAnchor(step, event);
  } else if (event.type === "session.ended") {
    position.anchor = null;
  }
}

function takeAnchor(step, { anchor, chain }) {
  const { position, entry } = step;
  const [starts, renews] = ["session.start", "dice.renew"].map((type) => entry.command.type === type);
  if (!(chain ? position.index === CHAIN_LENGTH : starts || renews)) step.fault ??= "link";
  Object.assign(position, { link: anchor, index: 0 });
  if (chain) return;
  Object.assign(position, { words: [], givers: [] });
  if (starts || position.anchor) position.anchor = position.fingerprint;
  if (renews) position.renewal = position.fingerprint;
  step.stirred = true;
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
