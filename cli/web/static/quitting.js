// Quit. The server asks first if phones are connected.
import { call } from "./api.js";
import { on, one } from "./dom.js";

/** A server that gives no answer has already stopped. */
const quit = async (sure) => (await call("quit", { body: { sure } }).catch(() => null))?.data.error;

export function enableQuitting() {
  on("click", "[data-quits]", async () => {
    let error = await quit(false);
    if (error?.code === "connected") {
      if (!confirm(error.message)) return;
      error = await quit(true);
    }
    if (error) return alert(error.message);
    one("#stopped").hidden = false;
    document.body.classList.add("stopped");
    document.title = one("#stopped h1").textContent;
    one("#stopped h1").focus();
  });
}
