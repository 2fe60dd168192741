// Sends an action until it is answered, and never so that it counts twice.
import { call, freshNonce, pause, shelf } from "./api.js";
import { phrases, toast } from "./toast.js";

const TRIES = 8;
const RETRY_MS = 1500;
// A phone that wakes in a pocket must not roll for a tap that everyone has forgotten.
const LATE_MS = 60_000;
const NOT_NOW = [429, 503];

const kept = shelf("sessionStorage");
const UNANSWERED = `unanswered commands ${location.pathname}`;
export const unanswered = () => kept.get(UNANSWERED) ?? [];

/** The stream may be down unnoticed, and the witness must know what came before a request. */
async function catchUp(witness) {
  for (let tries = 0; tries < TRIES; tries++) {
    const answer = await call("state").catch(() => null);
    if (answer?.status === 200) witness.check(answer.data.entries);
    if (answer && !NOT_NOW.includes(answer.status)) {
      if (tries) toast("");
      return true;
    }
    toast(phrases().waiting);
    await pause(RETRY_MS);
  }
  return false;
}

/** Only the server, or the log, can say whether a command counted. So this never gives up. */
export async function deliver({ body, at }, { query = undefined, witness = undefined, patience = undefined }) {
  for (let tries = 0; ; tries++) {
    const late = Date.now() - at > LATE_MS;
    const answer = await call(body.action ? "actions" : "commands", { body: { ...body, late }, query, patience }).catch(
      () => null,
    );
    const entry = tries && witness?.entryOf(body.nonce);
    const data = answer && !NOT_NOW.includes(answer.status) ? answer.data : entry && { entry };
    if (data) {
      kept.set(
        UNANSWERED,
        unanswered().filter((other) => other.body.nonce !== body.nonce),
      );
      witness?.settled(body.nonce, Boolean(data.entry));
      if (tries) toast("");
      return { ...data, delayed: tries > 0 };
    }
    toast(answer?.data.error.message ?? phrases().waiting);
    await pause(RETRY_MS);
  }
}

/** Sends an `{action}`, or a typed `{command}`, until it is answered, even across a reload. */
export async function send(
  asked,
  { seen = "", form = "", witness = undefined, query = {}, patience = undefined } = {},
) {
  if (witness && !(await catchUp(witness))) return { error: { message: phrases().failed } };
  const sending = { body: { ...asked, seen, nonce: witness?.nonce() ?? freshNonce() }, at: Date.now(), form };
  kept.set(UNANSWERED, [...unanswered(), sending]);
  return deliver(sending, { witness, query, patience });
}
