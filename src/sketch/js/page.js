// The stand-in for a page's nodes. Form controls and searches are elsewhere, since few sketches need them.
import { refuse } from "./errors.js";
import { host, world } from "./host.js";

/** @typedef {(event: any) => unknown} Listener */

/** Remembers what a sketch sets. Nothing is laid out or drawn. */
export class PageNode {
  /** @param {string} tag */
  constructor(tag) {
    this.tagName = tag.toUpperCase();
    this.id = "";
    this.className = "";
    this.innerHTML = "";
    /** @type {any} */
    this.style = Object.create(STYLE);
    /** @type {Record<string, string>} */
    this.dataset = {};
    /** @type {PageNode[]} */
    this.children = [];
    /** @type {PageNode | null} */
    this.parentNode = null;
    /** @type {Map<string, string>} */
    this._attributes = new Map();
    /** @type {Map<string, Listener[]>} */
    this._listeners = new Map();
  }

  /** @type {(type: string, listener: Listener) => void} */
  addEventListener(type, listener) {
    const listeners = this._listeners.get(type) ?? [];
    if (!listeners.includes(listener)) this._listeners.set(type, [...listeners, listener]);
  }

  /** @type {(type: string, listener: Listener) => void} */
  removeEventListener(type, listener) {
    this._listeners.set(type, this._listeners.get(type)?.filter((other) => other !== listener) ?? []);
  }

  /** @type {(name: string) => string | null} */
  getAttribute(name) {
    if (name === "id") return this.id || null;
    return name === "class" ? this.className || null : (this._attributes.get(name) ?? null);
  }

  /** @type {(name: string, value: unknown) => void} */
  setAttribute(name, value) {
    if (name === "id") this.id = String(value);
    else if (name === "class") this.className = String(value);
    else this._attributes.set(name, String(value));
    if (name.startsWith("data-")) this.dataset[camelCase(name.slice(5))] = String(value);
  }

  /** @param {string} name */
  removeAttribute(name) {
    this.setAttribute(name, "");
    this._attributes.delete(name);
  }

  /** @param {PageNode} child */
  appendChild(child) {
    child.remove();
    child.parentNode = this;
    this.children.push(child);
    return child;
  }

  /** @param {PageNode} child */
  removeChild(child) {
    child.remove();
    return child;
  }

  remove() {
    const siblings = this.parentNode?.children;
    siblings?.splice(siblings.indexOf(this), 1);
    this.parentNode = null;
  }

  get classList() {
    const names = () => this.className.split(/\s+/).filter(Boolean);
    /** @type {Record<string, (...names: string[]) => unknown>} */
    const list = {
      contains: (name) => names().includes(name),
      add: (...more) => (this.className = [...new Set([...names(), ...more])].join(" ")),
      remove: (...gone) => (this.className = names().filter((name) => !gone.includes(name)).join(" ")),
      toggle: (name) => (list[list.contains(name) ? "remove" : "add"](name), list.contains(name)),
    };
    return list;
  }

  get textContent() {
    return String(this.innerHTML).replace(/<[^>]*>/g, "");
  }

  set textContent(text) {
    this.innerHTML = String(text);
  }

  /** The size in pixels that the sketch gave, or else 0. @returns {number} */
  get offsetWidth() {
    return pixels(this.style.width) ?? Number(Reflect.get(this, "width") ?? 0);
  }

  /** @returns {number} */
  get offsetHeight() {
    return pixels(this.style.height) ?? Number(Reflect.get(this, "height") ?? 0);
  }

  getBoundingClientRect() {
    const [width, height] = [this.offsetWidth, this.offsetHeight];
    return { x: 0, y: 0, left: 0, top: 0, right: width, bottom: height, width, height };
  }

  getContext() {
    refuse("getContext", "only p5's canvases are drawn; use drawingContext or createGraphics()");
  }

  focus() {}

  blur() {}
}

const ALIASES = {
  childNodes: "children",
  clientHeight: "offsetHeight",
  clientWidth: "offsetWidth",
  innerText: "textContent",
  nodeName: "tagName",
  parentElement: "parentNode",
};
for (const [alias, name] of Object.entries(ALIASES)) {
  Object.defineProperty(PageNode.prototype, alias, {
    get() {
      return this[name];
    },
    set(value) {
      this[name] = value;
    },
  });
}

/** @type {Record<string, any>} */
const STYLE = {
  /** @type {(name: string, value: unknown) => void} */
  setProperty(name, value) {
    this[camelCase(name)] = String(value);
  },
};

/** @type {(name: string) => string} */
export const camelCase = (name) => name.replace(/-([a-z])/g, (_, letter) => letter.toUpperCase());

/** @type {(length: unknown) => number | undefined} */
export const pixels = (length) => (String(length).endsWith("px") ? parseFloat(String(length)) : undefined);

export const body = Object.assign(new PageNode("body"), { width: host.window[0], height: host.window[1] });

/** A new node at the end of the body. @param {string} tag */
export function createNode(tag) {
  return body.appendChild(new PageNode(tag));
}

/**
 * The handlers for a DOM event type, with any `node.onclick` and the like.
 * @type {(node: any, type: string) => Listener[]}
 */
export function listenersOf(node, type) {
  const listeners = node._listeners.get(type) ?? [];
  const assigned = node[`on${type}`];
  return typeof assigned === "function" ? [...listeners, assigned] : listeners;
}

/** @type {(root: PageNode) => PageNode[]} */
export function descendantsOf(root) {
  return root.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** @type {Map<object, PageNode>} */
const pageNodes = new Map();

/** The node for one of the HTML page's tags. @type {(tag: { tag: string, attributes: any }) => PageNode} */
export function nodeOfPage(tag) {
  let node = pageNodes.get(tag);
  if (node) return node;
  node = tag.tag.toLowerCase() === "body" ? body : createNode(tag.tag);
  for (const [name, value] of Object.entries(tag.attributes)) node.setAttribute(name, value);
  pageNodes.set(tag, node);
  return node;
}

/** A script with no page cannot say which ids it expects, so every id is found. @param {string} id */
export function nodeWithId(id) {
  const found = descendantsOf(body).find((node) => node.id === id);
  if (found) return found;
  if (!world.pageElements) return Object.assign(createNode("div"), { id });
  const tag = world.pageElements.find(({ attributes }) => attributes.id === id);
  return tag && !pageNodes.has(tag) ? nodeOfPage(tag) : null;
}
