// Finding elements and hearing events, in the few ways that every page needs.

/** @type {(selector: string, root?: ParentNode) => any} */
export const one = (selector, root = document) => root.querySelector(selector);

/** @type {(selector: string, root?: ParentNode) => any[]} */
export const all = (selector, root = document) => [...root.querySelectorAll(selector)];

/**
 * Hears an event on whatever matches the selector, however late that is drawn.
 * @template {keyof DocumentEventMap} T
 * @param {T} type
 * @param {string} selector
 * @param {(element: any, event: DocumentEventMap[T]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(element, event);
  });
}

/** The parts of a page talk through these two. */
export function announce(name, detail = {}) {
  document.dispatchEvent(new CustomEvent(`greffe:${name}`, { detail }));
}

/** @type {(name: string, handle: (detail: any) => unknown) => void} */
export function hear(name, handle) {
  document.addEventListener(`greffe:${name}`, (event) => handle(/** @type {CustomEvent} */ (event).detail));
}
