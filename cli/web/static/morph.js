// Redraws an element in place. What has not changed stays, with its focus, its text and its folds.
const keyOf = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? [
        node.tagName,
        node.getAttribute("id"),
        node.getAttribute("name"),
        node.matches("[type=radio], [type=checkbox], option") && node.value,
      ].join("\n")
    : node.nodeName;

export function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** An element that is wanted with `data-same` stands for the page's own of that id, wherever that is. */
export function morph(element, wanted) {
  const same = [...wanted.querySelectorAll("[data-same]")].map((mark) => [mark, document.getElementById(mark.id)]);
  morphChildren(element, wanted);
  for (const [mark, own] of same) if (mark.isConnected) mark.replaceWith(own);
}

function morphChildren(element, wanted) {
  const unused = new Map();
  for (const child of element.childNodes) {
    const key = keyOf(child);
    if (!unused.has(key)) unused.set(key, []);
    unused.get(key).push(child);
  }
  const children = [...wanted.childNodes].map((child) => {
    const kept = (unused.get(keyOf(child)) || []).shift();
    return kept ? updated(kept, child) : child;
  });
  for (const stale of [...unused.values()].flat()) stale.remove();
  // Moving an element would cost it the focus, so only the others move around it.
  const focused = children.find((child) => child.contains(document.activeElement));
  let next = null;
  for (const child of children.reverse()) {
    const inPlace = child.parentNode === element && child.nextSibling === next;
    if (!inPlace && child !== focused) element.insertBefore(child, next);
    next = child;
  }
}

function updated(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== wanted.data) node.data = wanted.data;
    return node;
  }
  if (wanted.hasAttribute("data-same") || node.isEqualNode(wanted)) return node;
  // A hidden field has no value apart from its attribute, so a chosen picture would be lost.
  if (wanted.hasAttribute("data-picks") && node.dataset.was === wanted.dataset.was) return node;
  // A fold is the reader's, unless the server has just changed its mind about it.
  const keepsItsFold = node.tagName === "DETAILS" && node.dataset.opens === wanted.dataset.opens;
  const isOurs = (name) => name === "aria-busy" || (name === "open" && keepsItsFold);
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !isOurs(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value && !isOurs(name)) node.setAttribute(name, value);
  }
  if (!node.matches(".refusal, .preview")) morphChildren(node, wanted);
  return node;
}
