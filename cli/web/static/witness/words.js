// A seat's browser gives a random word after each anchor, so the GM cannot have chosen the draws.
import { call, freshNonce } from "../api.js";
import { fingerprintOf } from "../proofs.js";

const KEY = "greffe:secret";
const DIGITS = 32;

/** Null in a browser that blocks storage. */
function keptSecret() {
  try {
    if (!localStorage.getItem(KEY)) localStorage.setItem(KEY, freshNonce());
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

/**
 * Gives what takes the witness's findings. The word and its nonce follow from a secret that the
 * browser keeps, so every tab and every reload sends the same action, which counts once.
 */
export function giveWords(who) {
  const spare = keptSecret() ?? freshNonce();
  let sentFor;
  return async ({ alarm, position }) => {
    if (alarm || !position?.anchor || position.anchor === sentFor) return;
    const secret = keptSecret();
    const digits = fingerprintOf(`${secret ?? spare} ${who} ${position.anchor}`);
    const [word, nonce] = [digits.slice(0, DIGITS), digits.slice(DIGITS)];
    // With no secret, it can only take the seat's word for its own.
    if (secret ? position.words.includes(word) : position.givers.includes(who)) return;
    sentFor = position.anchor;
    const answer = await call("actions", { body: { action: { type: "word", word }, nonce } }).catch(() => null);
    if (!answer || answer.status === 429 || answer.status >= 500) sentFor = null;
  };
}
