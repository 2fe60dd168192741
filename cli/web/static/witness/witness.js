// A device as witness: it keeps its place in the log, and checks all that comes after.
import { toHex } from "../proofs.js";
import { ORIGIN, follow, positionBefore } from "./chain.js";
import { lacksWords, mayBringBack, unexplained } from "./prose.js";

const NONCE_BYTES = 16;
const KEPT_REQUESTS = 200;
const KEPT_NOTES = 20;

// `stirred` is the last entry with a word, an anchor or a draw of the GM's. `lacking` says that this
// session has a line whose words were never seen. `accepted` is where a faulty log was accepted,
// and `former` the last fingerprint that had held before.
const NOTHING_KEPT = {
  position: null,
  draws: 0,
  stirred: 0,
  lacking: false,
  accepted: 0,
  former: "",
  alarm: null,
  notes: [],
};

/**
 * `report` is given `{alarm, notes, draws, position, former, unreachable}` whenever they may have
 * changed. An alarm (chain, link, faces, altered, missing, rewritten, restored, unknown) is a log that
 * does not hold, and stops the checking. A note (fresh, foreign, slipped, dropped) may have an
 * innocent cause. Each is a `{kind, entry}`. All is read from `storage` each time, so a browser's
 * tabs are one witness.
 */
export class Witness {
  #key;
  #who;
  #sessionStart;
  #withholdable;
  #storage;
  #fetchLog;
  #report;
  #head = 0;
  #unreachable = false;
  #waiting = null;
  #last = Promise.resolve();

  constructor({ campaign, who, sessionStart, withholdable, storage, fetchLog, report }) {
    this.#key = `greffe:${campaign}:${who ?? ""}`;
    this.#who = who;
    this.#sessionStart = sessionStart;
    this.#withholdable = withholdable;
    this.#storage = storage;
    this.#fetchLog = fetchLog;
    this.#report = report;
    this.#tell();
  }

  /** The fingerprint of the last entry that held, as `verify --fingerprint` takes it. */
  get fingerprint() {
    return this.#kept.position?.fingerprint ?? "";
  }

  /** Check up to the server's `head`. Calls made before a check has begun share it. */
  check(head, { anew = false } = {}) {
    this.#head = head;
    this.#waiting ??= {
      anew,
      done: this.#inTurn(async () => {
        const isDue = this.#waiting.anew || this.#kept.position?.entry !== this.#head;
        this.#waiting = null;
        if (isDue) await this.#catchUp();
      }),
    };
    this.#waiting.anew ||= anew;
    return this.#waiting.done;
  }

  /** A nonce for one request, and for its retries until the server answers. */
  nonce() {
    const nonce = toHex(crypto.getRandomValues(new Uint8Array(NONCE_BYTES)));
    const seen = Math.max(this.#head, this.#kept.position?.entry ?? 0);
    this.#requests = [...this.#requests, { nonce, seen, entry: null }].slice(-KEPT_REQUESTS);
    return nonce;
  }

  /** The number of the entry that has this nonce, once it has been checked. */
  entryOf(nonce) {
    return this.#requests.find((each) => each.nonce === nonce)?.entry;
  }

  /** The server answered. `recorded` says that the players' log must now hold this nonce. */
  async settled(nonce, recorded) {
    const requests = this.#requests;
    const request = requests.find((each) => each.nonce === nonce);
    if (!request || request.entry) return;
    request.owed = true;
    // The GM has seen a refused nonce, so a later draw with it is not this device's.
    this.#requests = recorded ? requests : requests.filter((each) => each !== request);
    await (recorded ? this.check(this.#head, { anew: true }) : this.#tell());
  }

  /**
   * Check the whole log against a saved fingerprint. Resolves to "holds", "weak" if a withheld line
   * keeps it from proving all before it, "fails", "malformed" or "unreachable".
   */
  async paste(text) {
    const saved = text.replace(/\s/g, "").toLowerCase();
    if (!/^[0-9a-f]{16,64}$/.test(saved)) return "malformed";
    return this.#inTurn(async () => {
      const lines = await this.#linesAfter(0);
      if (!lines) return "unreachable";
      const { outcome, alarm } = search(this.#stepsOf(lines, ORIGIN), saved, this.#kept);
      const kept = this.#kept;
      const notes = kept.notes.filter(({ kind }) => kind !== "fresh" || outcome !== "holds");
      this.#kept = { ...kept, notes, alarm: kept.alarm ?? alarm };
      return outcome;
    });
  }

  /** Take the log as it now stands, faults and all, and start again from there. */
  accept() {
    return this.#inTurn(async () => {
      const lines = await this.#sessionLines();
      if (!lines) return;
      this.#requests = [];
      const kept = this.#walk(NOTHING_KEPT, this.#stepsOf(lines), { forgiving: true });
      this.#head = kept.position?.entry ?? 0;
      this.#kept = { ...kept, accepted: this.#head, former: this.fingerprint };
    });
  }

  /** Clear the notes, once they are read. */
  dismiss() {
    this.#kept = { ...this.#kept, notes: [] };
    this.#requests = this.#requests.map((each) => ({ ...each, dropped: false }));
    this.#tell();
  }

  async #catchUp() {
    const from = this.#kept;
    const { position } = from;
    if (from.alarm) return;
    const [head, owed] = [this.#head, this.#owed().map(({ nonce }) => nonce)];
    // From the kept line itself, to see that the log still passes through it.
    const lines = await (position ? this.#linesAfter(position.entry - 1) : this.#sessionLines());
    if (!lines) return;
    const again = position ? this.#stepsOf(lines.splice(0, 1)) : [];
    const passes = again[0]?.position.fingerprint === position?.fingerprint;
    const steps = passes ? this.#stepsOf(lines, position) : [];
    const reached = steps[steps.length - 1]?.position ?? position;
    let alarm = null;
    if (!passes) alarm = await this.#rewriting(position);
    else if (!steps.some(({ fault }) => fault)) alarm = await this.#faultInWords([...again, ...steps], reached);
    if (alarm === undefined) return;
    let kept = this.#kept;
    if (kept.alarm || kept.position?.fingerprint !== position?.fingerprint) {
      return this.#catchUp(); // Another tab went on meanwhile.
    }
    kept = alarm ? { ...kept, alarm } : this.#walk(kept, steps);
    if ((reached?.entry ?? 0) < head) kept.alarm ??= { kind: "rewritten", entry: head };
    this.#kept = kept;
    if (kept.alarm || !owed.length) return;
    this.#requests = this.#requests.map((each) =>
      owed.includes(each.nonce) ? { ...each, dropped: true, owed: false } : each,
    );
  }

  /** A backup that is played again renews its dice, later than all that was seen of the lost log. */
  async #rewriting({ entry, at = "", renewal }) {
    const steps = this.#stepsOf((await this.#linesAfter(0)) ?? []);
    const isNew = ({ position }) => position.fingerprint !== renewal && position.at >= at;
    const isRestored = steps.some((step) => step.entry.command?.type === "dice.renew" && isNew(step));
    return { kind: isRestored ? "restored" : "rewritten", entry };
  }

  /**
   * An alarm, null, or undefined if the log is out of reach. The latest lines are nearly always
   * enough. Only the whole log, which holds every cause, raises an alarm.
   */
  async #faultInWords(steps, position) {
    const { lacking, accepted } = this.#kept;
    const faultOf = (lines) => lines && faultIn(this.#stepsOf(lines), { position, accepted });
    if (steps.every(({ hashes }) => hashes) && !unexplained(steps).length) {
      const mayBeBack = lacking && steps.slice(1).some(mayBringBack);
      if (!mayBeBack || faultOf(await this.#sessionLines()) === null) return null;
    }
    return faultOf(await this.#linesAfter(0));
  }

  #walk(from, steps, { forgiving = false } = {}) {
    const kept = { ...from, notes: [...from.notes] };
    const isFresh = !from.position;
    for (const step of steps) {
      const { entry } = step.position;
      if (step.fault && !forgiving) {
        kept.alarm = { kind: step.fault, entry };
        break;
      }
      const request = this.#claim(step);
      if (step.drew && request && kept.stirred > request.seen) {
        kept.notes.push({ kind: "slipped", entry, other: kept.stirred });
      } else if (step.drew && !request && !isFresh && this.#isInMyName(step.entry)) {
        kept.notes.push({ kind: "foreign", entry });
      }
      if ((step.stirred && !request) || (step.drew && !step.entry.by)) kept.stirred = entry;
      if (step.drew && !step.fault) kept.draws++;
      if (step.entry.command?.type === "session.start") kept.lacking = false;
      kept.lacking ||= lacksWords(step);
      kept.position = step.position;
    }
    if (isFresh && kept.position) kept.notes.unshift({ kind: "fresh", entry: kept.position.entry });
    return { ...kept, notes: kept.notes.slice(-KEPT_NOTES) };
  }

  #isInMyName(entry) {
    return Boolean(this.#who) && entry.by === this.#who;
  }

  /** The request that an entry answers, if this device sent it. A nonce answers for one entry. */
  #claim({ entry, position }) {
    if (!this.#isInMyName(entry)) return null;
    const requests = this.#requests;
    const request = requests.find(({ nonce }) => nonce === entry.nonce);
    if (!request || (request.entry ?? position.entry) !== position.entry) return null;
    request.entry = position.entry;
    this.#requests = requests;
    return request;
  }

  /** The requests that the server said it recorded, and that the log has yet to show. */
  #owed() {
    return this.#requests.filter(({ entry, owed }) => owed && !entry);
  }

  /** After a restore, the session may no longer start where the page said. */
  async #sessionLines() {
    const lines = await this.#linesAfter(this.#sessionStart - 1);
    const isUsable = !lines || this.#sessionStart === 1 || positionBefore(lines[0]);
    return isUsable ? lines : this.#linesAfter(0);
  }

  /** Undefined if the server does not answer, which says nothing of the log. */
  async #linesAfter(entry) {
    const text = await this.#fetchLog(entry).catch(() => null);
    this.#unreachable = text === null;
    return text?.split("\n").filter(Boolean);
  }

  #inTurn(task) {
    const done = this.#last.then(task).finally(() => this.#tell());
    this.#last = done.catch(() => {}); // Its caller gets the error, and the next task its turn.
    return done;
  }

  #tell() {
    const { alarm, notes, draws, position, former } = this.#kept;
    const dropped = this.#requests
      .filter((request) => request.dropped && !request.entry)
      .map(({ seen }) => ({ kind: "dropped", entry: seen }));
    const unreachable = this.#unreachable;
    this.#report({ alarm, notes: [...notes, ...dropped], draws, position, former, unreachable });
  }

  get #kept() {
    return { ...NOTHING_KEPT, ...JSON.parse(this.#storage.getItem(`${this.#key}:kept`)) };
  }

  set #kept(kept) {
    this.#storage.setItem(`${this.#key}:kept`, JSON.stringify(kept));
  }

  /** With no position, the lines start a session or the log. */
  #stepsOf(lines, position) {
    let before = position ?? positionBefore(lines[0] ?? "") ?? ORIGIN;
    return lines.map((line) => {
      const step = follow(before, line, this.#withholdable);
      before = step.position;
      return step;
    });
  }

  get #requests() {
    return JSON.parse(this.#storage.getItem(`${this.#key}:requests`)) ?? [];
  }

  set #requests(requests) {
    this.#storage.setItem(`${this.#key}:requests`, JSON.stringify(requests));
  }
}

/** The alarm for lines that run to the log's end, and must also pass through `position`. */
function faultIn(steps, { position, accepted }) {
  const faulty = steps.find((step) => step.fault && step.position.entry > accepted);
  if (faulty) return { kind: faulty.fault, entry: faulty.position.entry };
  if (position && !steps.some((step) => step.position.fingerprint === position.fingerprint)) {
    return { kind: "rewritten", entry: position.entry };
  }
  const entry = unexplained(steps.filter(({ fault }) => !fault)).find((number) => number > accepted);
  return entry ? { kind: "missing", entry } : null;
}

/** Look for a fingerprint in a whole log. It forgives nothing that was accepted. */
function search(steps, saved, { position }) {
  const place = steps.findIndex((step) => step.position.fingerprint.startsWith(saved));
  const alarm =
    faultIn(steps, { position, accepted: 0 }) ?? (place < 0 ? { kind: "unknown", entry: steps.length } : null);
  if (alarm) return { outcome: "fails", alarm };
  const anyWithheld = steps.slice(0, place + 1).some(({ entry }) => entry.withheld);
  return { outcome: anyWithheld && !steps[place].entry.trail ? "weak" : "holds", alarm };
}
