// The hashes of docs/format.md. A page served over plain HTTP has no crypto.subtle, hence SHA-256.
export const CHAIN_LENGTH = 1024;
export const NO_PREVIOUS = "0".repeat(64);

const BLOCK_BYTES = 64;
const VALUES = 2 ** 32;
const ROUND_CONSTANTS = Int32Array.of(
  0x428a2f98,
  0x71374491,
  0xb5c0fbcf,
  0xe9b5dba5,
  0x3956c25b,
  0x59f111f1,
  0x923f82a4,
  0xab1c5ed5,
  0xd807aa98,
  0x12835b01,
  0x243185be,
  0x550c7dc3,
  0x72be5d74,
  0x80deb1fe,
  0x9bdc06a7,
  0xc19bf174,
  0xe49b69c1,
  0xefbe4786,
  0x0fc19dc6,
  0x240ca1cc,
  0x2de92c6f,
  0x4a7484aa,
  0x5cb0a9dc,
  0x76f988da,
  0x983e5152,
  0xa831c66d,
  0xb00327c8,
  0xbf597fc7,
  0xc6e00bf3,
  0xd5a79147,
  0x06ca6351,
  0x14292967,
  0x27b70a85,
  0x2e1b2138,
  0x4d2c6dfc,
  0x53380d13,
  0x650a7354,
  0x766a0abb,
  0x81c2c92e,
  0x92722c85,
  0xa2bfe8a1,
  0xa81a664b,
  0xc24b8b70,
  0xc76c51a3,
  0xd192e819,
  0xd6990624,
  0xf40e3585,
  0x106aa070,
  0x19a4c116,
  0x1e376c08,
  0x2748774c,
  0x34b0bcb5,
  0x391c0cb3,
  0x4ed8aa4a,
  0x5b9cca4f,
  0x682e6ff3,
  0x748f82ee,
  0x78a5636f,
  0x84c87814,
  0x8cc70208,
  0x90befffa,
  0xa4506ceb,
  0xbef9a3f7,
  0xc67178f2,
);
const INITIAL_STATE = Int32Array.of(
  0x6a09e667,
  0xbb67ae85,
  0x3c6ef372,
  0xa54ff53a,
  0x510e527f,
  0x9b05688c,
  0x1f83d9ab,
  0x5be0cd19,
);

const utf8 = (text) => new TextEncoder().encode(text);
const u32 = (n) => [n >>> 24, (n >>> 16) & 255, (n >>> 8) & 255, n & 255];
const fromHex = (hex) => (hex.match(/../g) || []).map((pair) => parseInt(pair, 16));
const rotated = (word, bits) => (word >>> bits) | (word << (32 - bits));

export function toHex(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function compress(state, message, offset) {
  const schedule = new Int32Array(64);
  for (let t = 0; t < 16; t++) schedule[t] = message.getInt32(offset + 4 * t);
  for (let t = 16; t < 64; t++) {
    const far = schedule[t - 15];
    const near = schedule[t - 2];
    const sigma0 = rotated(far, 7) ^ rotated(far, 18) ^ (far >>> 3);
    const sigma1 = rotated(near, 17) ^ rotated(near, 19) ^ (near >>> 10);
    schedule[t] = schedule[t - 16] + sigma0 + schedule[t - 7] + sigma1;
  }
  let [a, b, c, d, e, f, g, h] = state;
  for (let t = 0; t < 64; t++) {
    const sum1 = rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25);
    const first = h + sum1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[t] + schedule[t];
    const sum0 = rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22);
    const second = sum0 + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  }
  [a, b, c, d, e, f, g, h].forEach((word, place) => (state[place] += word));
}

export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const bits = 8 * bytes.length;
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  padded.set([...u32(Math.floor(bits / VALUES)), ...u32(bits)], padded.length - 8);
  const state = INITIAL_STATE.slice();
  const message = new DataView(padded.buffer);
  for (let offset = 0; offset < padded.length; offset += BLOCK_BYTES) {
    compress(state, message, offset);
  }
  return Uint8Array.from([...state].flatMap(u32));
}

export function hmac(key, message) {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  const inner = sha256([...block.map((byte) => byte ^ 0x36), ...message]);
  return sha256([...block.map((byte) => byte ^ 0x5c), ...inner]);
}

export function fingerprintOf(line) {
  return toHex(sha256(utf8(line)));
}

/** What binds a text that travels beside its line. */
export function proseHash(salt, text) {
  return toHex(sha256([...fromHex(salt), ...utf8(text)]));
}

/** The trail of the entry after the one that has these. */
export function trailAfter(trail, fingerprint, { amends = 0, backTo = 0, kind }) {
  const claims = [...u32(amends), ...u32(backTo), ...utf8(kind)];
  return toHex(sha256([...fromHex(trail + fingerprint), ...claims]));
}

/** Whether `link` is the one after `earlier` in a chain. */
export function follows(link, earlier) {
  return /^[0-9a-f]{64}$/.test(link) && toHex(sha256(fromHex(link))) === earlier;
}

function* valuesOf(link, words) {
  const spelled = words.map((word) => utf8(word.normalize("NFC")));
  const suffix = spelled.flatMap((word) => [...u32(word.length), ...word]);
  for (let block = 0; ; block++) {
    const digest = hmac(fromHex(link), [...utf8("greffe-dice-1"), ...u32(block), ...suffix]);
    const values = new DataView(digest.buffer);
    for (let offset = 0; offset < digest.length; offset += 4) yield values.getUint32(offset);
  }
}

/** One face for each die. An explosion is one more die in `sides`, and a seat's nonce a last word. */
export function facesOf(link, words, sides) {
  const values = valuesOf(link, words);
  return sides.map((size) => {
    if (!(size >= 1 && size <= VALUES)) return NaN; // No value would ever fit such a die.
    for (;;) {
      const value = Number(values.next().value);
      if (value < VALUES - (VALUES % size)) return (value % size) + 1;
    }
  });
}
