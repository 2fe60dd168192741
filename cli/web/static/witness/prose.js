// The words beside a line: each is the one that was hashed, and none is missing without a cause.
import { proseHash } from "../proofs.js";

const OPENING = ',"prose":[';
const REFERENCE = /^(\d+):([0-9a-f]{64})$/;
const PROSE_FIELDS = ["about", "label", "picture", "portrait", "text", "title", "why"];
const REWORDINGS = ["reword", "retitle"];

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** A line's `hashed` part and its `prose` are parsed apart, so that no field can be overridden. */
export function split(line) {
  const cut = line.lastIndexOf(OPENING);
  if (cut >= 0 && line.endsWith("]}")) {
    const hashed = `${line.slice(0, cut)}}`;
    const [entry, prose] = [parsed(hashed), parsed(line.slice(cut + OPENING.length - 1, -1))];
    if (entry && prose) return { hashed, entry, prose };
  }
  return { hashed: line, entry: parsed(line) ?? {}, prose: [] };
}

function referencesIn(value) {
  if (!value || typeof value !== "object") return [];
  return Object.entries(value).flatMap(([field, inner]) =>
    typeof inner === "string" && PROSE_FIELDS.includes(field) && REFERENCE.test(inner) ? [inner] : referencesIn(inner),
  );
}

const referencesOf = (entry) => (entry.rules >= 3 ? referencesIn(entry.command) : []);
const ownerOf = (reference) => Number(REFERENCE.exec(reference)[1]);
const hashOf = (reference) => REFERENCE.exec(reference)[2];
const wordingOf = (command) => command.title ?? command.text ?? command.label ?? command.why ?? command.test?.label;

/** The hashes of a line's words, or null if one of them is not bound by its command. */
export function hashesOf({ entry, prose }) {
  const bound = referencesOf(entry).map(hashOf);
  // A longer salt could swallow the first words of its text.
  const isItem = (item) =>
    typeof item?.salt === "string" && /^[0-9a-f]{32}$/.test(item.salt) && typeof item.text === "string";
  const hashes = prose.map((item) => isItem(item) && proseHash(item.salt, item.text));
  return hashes.every((hash) => bound.includes(hash)) ? hashes : null;
}

function eventsOf(entry) {
  if (!entry.withheld) return [entry.events].flat().filter(Boolean);
  return entry.amends ? [{ type: "entry.voided", entry: entry.amends }] : [];
}

/** Whether a line may bring back words that an earlier one was right to leave out. */
export function mayBringBack({ entry }) {
  return eventsOf(entry).some(({ type }) => type === "entry.voided" || type === "entry.struck");
}

/** Whether a line is withheld, or leaves out words of its own. */
export function lacksWords({ entry, hashes }) {
  const isLacking = (reference) => ownerOf(reference) === entry.entry && !hashes?.includes(hashOf(reference));
  return Boolean(entry.withheld) || referencesOf(entry).some(isLacking);
}

/** The numbers of all that these entries leave void, retracted or struck. */
function takenBack(entries) {
  const [taken, undone] = [new Set(), new Set()];
  for (const entry of [...entries].reverse()) {
    if (undone.has(entry.entry)) continue;
    for (const event of eventsOf(entry)) {
      if (event.type === "entry.struck") [event.entries].flat().forEach((number) => taken.add(number));
      if (event.type === "note.retracted" && !taken.has(entry.entry)) taken.add(event.entry);
      if (event.type === "entry.voided") taken.add(event.entry);
      if (event.type === "entry.voided" && !entry.amends) undone.add(event.entry);
    }
  }
  return taken;
}

/**
 * The entries whose words are missing, when nothing in these steps takes them back. The steps must
 * run to the log's end. Only a rewording can have a cause that lies before them.
 */
export function unexplained(steps) {
  const byNumber = new Map(steps.map((step) => [step.entry.entry, step]));
  const taken = takenBack(steps.map(({ entry }) => entry));
  const standing = steps.map(({ entry }) => entry).filter(({ entry }) => !taken.has(entry));
  const live = new Set(standing.flatMap(referencesOf));
  const rewordings = standing.filter(({ command }) => REWORDINGS.includes(command?.type));
  const lastRewording = new Map(rewordings.map(({ command, entry }) => [command.entry, entry]));

  function isGone(number) {
    const { entry } = byNumber.get(number) ?? {};
    return Boolean(entry) && taken.has(number) && !live.has(wordingOf(entry.command ?? {}));
  }

  function isExplained(reference) {
    const owner = ownerOf(reference);
    if (owner < steps[0].entry.entry) return true; // Its words are on a line that was checked before.
    const { entry, hashes } = byNumber.get(owner) ?? {};
    if (hashes?.includes(hashOf(reference))) return true;
    if (!entry?.command || wordingOf(entry.command) !== reference) return false;
    if (!REWORDINGS.includes(entry.command.type)) return lastRewording.has(owner);
    return lastRewording.get(entry.command.entry) > owner || isGone(entry.command.entry);
  }

  const withheld = standing.filter((entry) => entry.withheld).map(({ entry }) => entry);
  return [...withheld, ...[...live].filter((reference) => !isExplained(reference)).map(ownerOf)];
}
