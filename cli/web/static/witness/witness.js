// A device as witness: it keeps its place in the log, and checks all that comes after.
import { toHex } from "../proofs.js";
import { ORIGIN, fingerprintIn, follow, positionBefore } from "./chain.js";

const NONCE_BYTES = 16;
const PATIENCE_MILLISECONDS = 20_000;
const KEPT_REQUESTS = 200;
const KEPT_NOTES = 20;

// `stirred` is the last entry with a word, an anchor or a draw of the GM's.
const NOTHING_KEPT = { position: null, draws: 0, stirred: 0, alarm: null, notes: [] };

/**
 * `report` is given `{alarm, notes, draws, fingerprint, unreachable}` whenever they may have changed.
 * An alarm (chain, link, faces, rewritten, unknown) is a log that does not hold, and stops the
 * checking. A note (fresh, foreign, slipped, dropped) may have an innocent cause. Each is a
 * `{kind, entry}`. All is read from `storage` each time, so a browser's tabs are one witness.
 */
export class Witness {
  #key; #who; #sessionStart; #storage; #fetchLog; #report;
  #head = 0;
  #unreachable = false;
  #waiting = null;
  #last = Promise.resolve();

  constructor({ campaign, who, sessionStart, storage, fetchLog, report }) {
    this.#key = `greffe:${campaign}:${who ?? ""}`;
    this.#who = who;
    this.#sessionStart = sessionStart;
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
    const request = { nonce, seen, due: Date.now() + PATIENCE_MILLISECONDS, entry: null };
    this.#requests = [...this.#requests, request].slice(-KEPT_REQUESTS);
    setTimeout(() => {
      if (this.#overdue().length) this.check(this.#head, { anew: true });
    }, PATIENCE_MILLISECONDS + 100);
    return nonce;
  }

  /** The server answered. `recorded` says that the players' log must now hold this nonce. */
  async settled(nonce, recorded) {
    const requests = this.#requests;
    const request = requests.find((each) => each.nonce === nonce);
    if (!request || request.entry) return;
    request.due = 0;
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
      const { position } = this.#kept;
      const lines = await this.#linesAfter(0);
      if (!lines) return "unreachable";
      const { outcome, alarm } = search(lines, saved, position);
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
      this.#kept = this.#walk(NOTHING_KEPT, lines, { forgiving: true });
      this.#head = this.#kept.position?.entry ?? 0;
    });
  }

  /** Clear the notes, once they are read. */
  dismiss() {
    this.#kept = { ...this.#kept, notes: [] };
    this.#requests = this.#requests.map((each) => ({ ...each, dropped: false }));
    this.#tell();
  }

  async #catchUp() {
    const { position, alarm } = this.#kept;
    if (alarm) return;
    const [head, overdue] = [this.#head, this.#overdue().map(({ nonce }) => nonce)];
    // From the kept line itself, to see that the log still passes through it.
    const lines = await (position ? this.#linesAfter(position.entry - 1) : this.#sessionLines());
    if (!lines) return;
    let kept = this.#kept;
    if (kept.alarm || kept.position?.fingerprint !== position?.fingerprint) {
      return this.#catchUp(); // Another tab went on meanwhile.
    }
    if (position && fingerprintIn(lines.shift() ?? "") !== position.fingerprint) {
      this.#kept = { ...kept, alarm: { kind: "rewritten", entry: position.entry } };
      return;
    }
    kept = this.#walk(kept, lines);
    if ((kept.position?.entry ?? 0) < head) kept.alarm ??= { kind: "rewritten", entry: head };
    this.#kept = kept;
    if (kept.alarm || !overdue.length) return;
    this.#requests = this.#requests.map((each) =>
      overdue.includes(each.nonce) ? { ...each, dropped: true, due: null } : each,
    );
  }

  #walk(from, lines, { forgiving = false } = {}) {
    const kept = { ...from, notes: [...from.notes] };
    const isFresh = !from.position;
    let before = from.position ?? positionBefore(lines[0]) ?? ORIGIN;
    for (const line of lines) {
      const step = follow(before, line);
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
      kept.position = before = step.position;
    }
    if (isFresh && kept.position) kept.notes.unshift({ kind: "fresh", entry: before.entry });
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

  #overdue() {
    return this.#requests.filter(({ entry, due }) => !entry && due !== null && due <= Date.now());
  }

  /** After a restore, the session may no longer start where the page said. */
  async #sessionLines() {
    const lines = await this.#linesAfter(this.#sessionStart - 1);
    const isUsable = !lines || this.#sessionStart === 1 || positionBefore(lines[0]);
    return isUsable ? lines : this.#linesAfter(0);
  }

  /** Null if the server does not answer, which says nothing of the log. */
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
    const { alarm, notes, draws } = this.#kept;
    const dropped = this.#requests
      .filter((request) => request.dropped && !request.entry)
      .map(({ seen }) => ({ kind: "dropped", entry: seen }));
    const [fingerprint, unreachable] = [this.fingerprint, this.#unreachable];
    this.#report({ alarm, notes: [...notes, ...dropped], draws, fingerprint, unreachable });
  }

  get #kept() {
    return JSON.parse(this.#storage.getItem(`${this.#key}:kept`)) ?? NOTHING_KEPT;
  }

  set #kept(kept) {
    this.#storage.setItem(`${this.#key}:kept`, JSON.stringify(kept));
  }

  get #requests() {
    return JSON.parse(this.#storage.getItem(`${this.#key}:requests`)) ?? [];
  }

  set #requests(requests) {
    this.#storage.setItem(`${this.#key}:requests`, JSON.stringify(requests));
  }
}

/** Look for a fingerprint in a whole log, which must also be the one that leads to `kept`. */
function search(lines, saved, kept) {
  const failure = (kind, entry) => ({ outcome: "fails", alarm: { kind, entry } });
  let [before, outcome, anyWithheld, passes] = [ORIGIN, null, false, !kept];
  for (const line of lines) {
    const { position, entry, fault } = follow(before, line);
    if (fault) return failure(fault, position.entry);
    anyWithheld ||= Boolean(entry.withheld);
    passes ||= position.fingerprint === kept.fingerprint;
    if (position.fingerprint.startsWith(saved)) {
      outcome = anyWithheld && (entry.withheld || !entry.trail) ? "weak" : "holds";
    }
    before = position;
  }
  if (!passes) return failure("rewritten", kept.entry);
  return outcome ? { outcome, alarm: null } : failure("unknown", before.entry);
}
