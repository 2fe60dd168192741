// Has the witness check whatever the stream announces.
import { hear } from "../dom.js";
import { watch } from "./panel.js";

export function witnessTheStream(onFindings = undefined) {
  const witness = watch(onFindings);
  hear("entry", ({ entry }) => witness.check(entry));
  hear("sync", ({ head }) => witness.check(head, { anew: true }));
  return witness;
}
