// Has the witness check whatever the stream announces.
import { watch } from "./panel.js";

export function witnessTheStream(onFindings) {
  const witness = watch(onFindings);
  document.addEventListener("greffe:entry", ({ detail }) => witness.check(detail.entry));
  document.addEventListener("greffe:sync", ({ detail }) => witness.check(detail.head, { anew: true }));
  return witness;
}
