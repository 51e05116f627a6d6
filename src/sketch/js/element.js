// p5.Element: what a sketch can do with a node of its page.
import { fail, refuse } from "./errors.js";
import { camelCase, nodeWithId, pixels } from "./page.js";

/** @typedef {import("./page.js").Listener} Listener */
/** @typedef {import("./page.js").PageNode} PageNode */

/** @type {(target: any) => PageNode} */
function nodeFor(target) {
  const node = typeof target === "string" ? nodeWithId(target.replace(/^#/, "")) : (target?.elt ?? target);
  if (!node) fail(`the page has no element ${JSON.stringify(target)}`, "add one with that id to the HTML page");
  return node;
}

export class Element {
  /** @param {any} node */
  constructor(node) {
    this.elt = node;
    this.width = node.offsetWidth ?? 0;
    this.height = node.offsetHeight ?? 0;
    /** @type {Record<string, Listener>} */
    this._events = {};
  }

  /** @param {any} [parent] */
  parent(parent) {
    if (parent === undefined) return this.elt.parentNode;
    nodeFor(parent).appendChild(this.elt);
    return this;
  }

  /** @param {any} [child] */
  child(child) {
    if (child === undefined) return this.elt.children;
    this.elt.appendChild(nodeFor(child));
    return this;
  }

  /** @param {string} [id] */
  id(id) {
    return id === undefined ? this.elt.id : this.attribute("id", id);
  }

  /** @param {string} [names] */
  class(names) {
    return names === undefined ? this.elt.className : this.attribute("class", names);
  }

  /** @param {string} name */
  addClass(name) {
    this.elt.classList.add(name);
    return this;
  }

  /** @param {string} name */
  removeClass(name) {
    this.elt.classList.remove(name);
    return this;
  }

  /** @param {string} name */
  toggleClass(name) {
    this.elt.classList.toggle(name);
    return this;
  }

  /** @param {string} name */
  hasClass(name) {
    return this.elt.classList.contains(name);
  }

  /** @type {(name: string, value?: unknown) => any} */
  attribute(name, value) {
    if (value === undefined) return this.elt.getAttribute(name);
    this.elt.setAttribute(name, value);
    return this;
  }

  /** @param {string} name */
  removeAttribute(name) {
    this.elt.removeAttribute(name);
    return this;
  }

  /** @type {(html?: unknown, appends?: boolean) => any} */
  html(html, appends) {
    if (html === undefined) return this.elt.innerHTML;
    this.elt.innerHTML = `${appends ? this.elt.innerHTML : ""}${html}`;
    return this;
  }

  /** @type {(value?: unknown) => any} */
  value(value) {
    if (value === undefined) return this.elt.type === "range" ? parseFloat(this.elt.value) : this.elt.value;
    this.elt.value = value;
    return this;
  }

  /** @type {(name: string, value?: unknown) => any} */
  style(name, value) {
    if (value === undefined && !name.includes(":")) return this.elt.style[camelCase(name)] ?? "";
    if (value !== undefined) this.elt.style.setProperty(name, value);
    else for (const [, key, text] of name.matchAll(/([\w-]+)\s*:([^;]*)/g)) this.style(key, text.trim());
    // A canvas keeps the size that it draws at.
    const isSize = (name === "width" || name === "height") && this.elt.tagName !== "CANVAS";
    if (isSize) this[name] = pixels(value) ?? this[name];
    return this;
  }

  /** @type {(x?: number, y?: number, scheme?: string) => any} */
  position(x, y, scheme = "absolute") {
    if (x === undefined) return { x: pixels(this.elt.style.left) ?? 0, y: pixels(this.elt.style.top) ?? 0 };
    Object.assign(this.elt.style, { position: scheme, left: `${x}px`, top: `${y}px` });
    return Object.assign(this, { x, y });
  }

  /** @type {(width?: any, height?: any) => any} */
  size(width, height) {
    if (width === undefined) return { width: this.width, height: this.height };
    if (this.elt.tagName === "CANVAS") refuse("size", "a canvas changes size only through resizeCanvas()");
    const aspect = this.width / this.height || 1;
    this.style("width", `${width === "auto" ? height * aspect : width}px`);
    if (height !== undefined) this.style("height", `${height === "auto" ? width / aspect : height}px`);
    return this;
  }

  show() {
    return this.style("display", "block");
  }

  hide() {
    return this.style("display", "none");
  }

  center() {
    return this;
  }

  draggable() {
    return this;
  }

  remove() {
    this.elt._listeners.clear();
    this.elt.remove();
  }
}

const EVENTS = {
  changed: "change",
  doubleClicked: "dblclick",
  dragLeave: "dragleave",
  dragOver: "dragover",
  drop: "drop",
  input: "input",
  mouseClicked: "click",
  mouseMoved: "mousemove",
  mouseOut: "mouseout",
  mouseOver: "mouseover",
  mousePressed: "mousedown",
  mouseReleased: "mouseup",
  mouseWheel: "wheel",
  touchEnded: "touchend",
  touchMoved: "touchmove",
  touchStarted: "touchstart",
};
for (const [name, type] of Object.entries(EVENTS)) {
  /** A handler replaces the last one, and `false` only removes it. @type {(this: Element, handler: any) => Element} */
  const listen = function (handler) {
    this.elt.removeEventListener(type, this._events[type]);
    if (typeof handler === "function") this.elt.addEventListener(type, (this._events[type] = handler.bind(this)));
    return this;
  };
  Reflect.set(Element.prototype, name, listen);
}

export const classes = { Element };
