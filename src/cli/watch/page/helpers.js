// Small things that several parts of the page need.

/**
 * An element that the page is known to have.
 * @template {Element} T @param {ParentNode} parent @param {string} selector @param {new () => T} kind
 */
export function find(parent, selector, kind) {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/** To set the same text again would drop a selection, and repeat an alert. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** Hides an element that has nothing to say. @param {HTMLElement} element @param {string} text */
export function showText(element, text) {
  setText(element, text);
  if (element.hidden !== !text) element.hidden = !text;
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
