// Has the witness check whatever the stream announces.
import { watch } from "./panel.js";

export function witnessTheStream() {
  const witness = watch();
  document.addEventListener("greffe:entry", ({ detail }) => witness.check(detail.entry));
  document.addEventListener("greffe:sync", ({ detail }) => witness.check(detail.head, { anew: true }));
  return witness;
}
