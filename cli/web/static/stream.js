// Keeps the page in step with the server, and says so when it is not.
import { address, call } from "./api.js";
import { morph, parsed } from "./morph.js";

const FEED_LENGTH = 40;
const RETRY_MS = 1000;
// The server pings every ten seconds. A phone can lose a stream without any error.
const SILENCE_MS = 25000;

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`greffe:${name}`, { detail }));
const setLink = (state) => (document.body.dataset.link = state);
const part = (name) => document.querySelector(`[data-part="${name}"]`);

function draw({ row, parts = {} }) {
  const feed = part("feed");
  if (row && feed) {
    const item = parsed(row).firstElementChild;
    if (!document.getElementById(item.id)) feed.prepend(item);
    while (feed.children.length > FEED_LENGTH) feed.lastElementChild.remove();
  }
  for (const [name, html] of Object.entries(parts)) {
    if (part(name)) morph(part(name), parsed(html));
  }
  announce("drawn", parts);
}

export function follow() {
  let head = Number(document.body.dataset.head);
  let source, timer;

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
    trouble: ({ code }) => setLink(code === "locked" ? "locked" : code ? "broken" : "live"),
    ping() {},
  };

  function after(milliseconds, action) {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  }

  function letGo() {
    clearTimeout(timer);
    if (source) source.close();
  }

  async function lost() {
    letGo();
    setLink("lost");
    const failed = source;
    const status = await call("state").then(
      (answer) => answer.status,
      () => 0,
    );
    if (source !== failed) return;
    if (status !== 404) return after(RETRY_MS, connect);
    setLink("gone");
    announce("gone");
  }

  function connect() {
    letGo();
    // A browser gives one host six connections, so a hidden tab keeps none.
    if (document.hidden) return;
    source = new EventSource(address("events", { after: head }));
    source.onerror = lost;
    for (const [name, handle] of Object.entries(handlers)) {
      source.addEventListener(name, (event) => {
        after(SILENCE_MS, lost);
        handle(JSON.parse(event.data));
      });
    }
    after(SILENCE_MS, lost);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", (event) => event.persisted && connect());
  addEventListener("online", connect);
  addEventListener("offline", lost);
  connect();
}
