// Keeps the page in step with the server, and says so when it is not.
import { address, call, freshNonce } from "./api.js";
import { announce, one } from "./dom.js";
import { morph, parsed } from "./morph.js";

const FEED_LENGTH = 40;
const RETRY_MS = 1000;
// Each try has the server print its fault again.
const FAULT_RETRY_MS = 5000;
// A link works again when the GM comes back from another campaign.
export const GONE_RETRY_MS = 5000;
// The server sends the whole page at once, so a stream that starts with silence is being held back.
const FIRST_EVENT_MS = 3000;
// The server pings every ten seconds. A phone can lose a stream without any error.
const SILENCE_MS = 25000;
const TROUBLES = { not_found: "gone", locked: "locked", too_many: "locked", fault: "fault" };

const setLink = (state) => (document.body.dataset.link = state);
const troubleOf = (code) => TROUBLES[code] || "broken";
const part = (name) => one(`[data-part="${name}"]`);

/** The name and the data of each event in a piece of a stream. */
const eventsIn = (text) =>
  [...text.matchAll(/^(?:event: (\w+)\n)?(?:id: \d+\n)?data: ([^\n]*)/gm)].map(([, name, data]) => [
    name || "message",
    data,
  ]);

// The digest of the page as it was loaded, which spares the server sending it again.
let { drawn } = document.body.dataset;

function draw({ row, parts = {} }) {
  drawn = "";
  const feed = part("feed");
  if (row && feed) {
    const item = parsed(row).firstElementChild;
    if (!document.getElementById(item.id)) feed.prepend(item);
    while (feed.children.length > FEED_LENGTH) feed.lastElementChild.remove();
  }
  for (const [name, html] of Object.entries(parts)) {
    if (html !== null && part(name)) morph(part(name), parsed(html));
  }
  announce("drawn", parts);
}

export function follow() {
  let head = Number(document.body.dataset.head);
  let source, timer;
  let polls = false;
  // What was asked before the last `letGo` is not heard.
  let attempt = 0;

  /** @type {Record<string, (data: any) => unknown>} */
  const handlers = {
    message(update) {
      head = update.entry;
      draw(update);
      announce("entry", update);
    },
    parts: draw,
    sync(whole) {
      head = whole.head;
      draw(whole);
      setLink("live");
      announce("sync", whole);
    },
    trouble: ({ code }) => setLink(code ? troubleOf(code) : "live"),
    ping() {},
  };

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function letGo() {
    clearTimeout(timer);
    if (source) source.close();
    attempt++;
  }

  /** Only a server that gives no answer is out of touch. */
  function fail(answer) {
    const state = answer ? troubleOf(answer.data.error.code) : "lost";
    setLink(state);
    if (state !== "gone") return after(state === "fault" ? FAULT_RETRY_MS : RETRY_MS, connect);
    announce("gone");
    after(GONE_RETRY_MS, () => inquire(connect));
  }

  /** A stream does not say why it failed. If the server answers all the same, `next` is due. */
  async function inquire(next) {
    letGo();
    const mine = attempt;
    const answer = await call("state").catch(() => null);
    if (mine !== attempt) return;
    if (answer && answer.status === 200) next();
    else fail(answer);
  }

  function listen() {
    let isHeard = false;
    source = new EventSource(address("events", { after: head, drawn }));
    source.onerror = () => inquire(isHeard ? () => after(RETRY_MS, connect) : pollInstead);
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        isHeard = true;
        after(SILENCE_MS, () => inquire(pollInstead));
        handle(JSON.parse(event.data));
      });
    }
    after(FIRST_EVENT_MS, () => inquire(pollInstead));
  }

  /** The same events, in answers that end, which any proxy passes on. */
  async function poll(name) {
    const mine = attempt;
    const answer = await call("events", { query: { after: head, drawn, poll: name }, patience: SILENCE_MS }).catch(
      () => null,
    );
    if (mine !== attempt) return;
    if (!answer || answer.status !== 200) return fail(answer);
    after(0, () => poll(name));
    for (const [event, data] of eventsIn(answer.data)) handlers[event](JSON.parse(data));
  }

  function pollInstead() {
    polls = true;
    connect();
  }

  function connect() {
    letGo();
    // A browser gives one host six connections, so a hidden tab keeps none.
    if (document.hidden) return;
    // Under a new name, the server starts from `head`, and so resends what a lost answer held.
    if (polls) poll(freshNonce());
    else listen();
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("offline", () => inquire(connect));
  setLink("joining");
  connect();
}
