// Calls to the server, under this page's own link and in its language.
export function address(path, query = {}) {
  const parameters = new URLSearchParams(query);
  parameters.set("lang", document.documentElement.lang);
  return `${path}?${parameters}`;
}

const PATIENCE_MS = 8000;

/** Resolves to `{status, data}`, and rejects if the server could not be reached. */
export async function call(path, { body = undefined, query = {}, patience = PATIENCE_MS } = {}) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  try {
    const posting = body && {
      method: "POST",
      body: JSON.stringify(body),
      headers: { "content-type": "application/json" },
    };
    const response = await fetch(address(path, query), { ...posting, signal: giveUp.signal });
    const isJson = /json/.test(response.headers.get("content-type"));
    if (!isJson && !response.ok) throw new Error(`${path}: ${response.status}`);
    return { status: response.status, data: await (isJson ? response.json() : response.text()) };
  } finally {
    clearTimeout(timer);
  }
}

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export function freshNonce() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A browser may refuse to store anything. The page then works as long as it stays open. */
export function shelf(name) {
  const items = new Map();
  const tried = (work, otherwise) => {
    try {
      return work(window[name]);
    } catch {
      return otherwise();
    }
  };
  return {
    get: (key) =>
      tried(
        (storage) => JSON.parse(storage.getItem(key)),
        () => (items.has(key) ? items.get(key) : null),
      ),
    set: (key, value) =>
      tried(
        (storage) => storage.setItem(key, JSON.stringify(value)),
        () => items.set(key, value),
      ),
    remove: (key) =>
      tried(
        (storage) => storage.removeItem(key),
        () => items.delete(key),
      ),
  };
}
