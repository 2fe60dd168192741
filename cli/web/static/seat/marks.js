// What this player has read or set aside, by its element's id. It outlives a reload.
import { shelf } from "../api.js";

const kept = shelf("localStorage");
const { campaign, who } = document.body.dataset;

/** `scope` is what else must be the same for an id to mean the same thing. */
export function marks(name, scope = "") {
  const key = `${name} ${campaign} ${who} ${scope}`;
  const ids = () => kept.get(key) ?? [];
  return {
    has: (element) => ids().includes(element.id),
    add: (element) => kept.set(key, [...new Set([...ids(), element.id])]),
    /** Forgets all but these. */
    keep: (elements) =>
      kept.set(
        key,
        ids().filter((id) => elements.some((element) => element.id === id)),
      ),
  };
}
