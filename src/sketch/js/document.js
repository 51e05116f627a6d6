// Stand-ins for the browser's document, storage and address.
import "./controls.js";
import { host } from "./host.js";
import { PageNode, body, nodeWithId } from "./page.js";
import { find, findAll } from "./selectors.js";

// A node that holds nodes can search them, once a sketch has a document to search.
/** @type {Record<string, (this: PageNode, text: string) => unknown>} */
const searches = {
  querySelector(selectors) {
    return find(selectors, this === document ? undefined : this);
  },
  querySelectorAll(selectors) {
    return findAll(selectors, this === document ? undefined : this);
  },
  getElementsByTagName(tag) {
    return searches.querySelectorAll.call(this, tag);
  },
  getElementsByClassName(names) {
    return searches.querySelectorAll.call(this, ` ${names.trim()}`.replace(/\s+/g, "."));
  },
};
Object.assign(PageNode.prototype, searches);

const location = {
  href: "http://localhost/index.html",
  origin: "http://localhost",
  protocol: "http:",
  host: "localhost",
  hostname: "localhost",
  port: "",
  pathname: "/index.html",
  search: "",
  hash: "",
  toString: () => "http://localhost/index.html",
};

const [width, height] = host.window;
const screen = { width, height, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24 };

const document = Object.assign(new PageNode("#document"), {
  body,
  head: new PageNode("head"),
  documentElement: Object.assign(new PageNode("html"), { width, height }),
  location,
  title: "",
  hidden: false,
  readyState: "complete",
  visibilityState: "visible",
  hasFocus: () => true,
  getElementById: nodeWithId,
  /** @param {string} tag */
  createElement: (tag) => new PageNode(tag),
  /** @param {string} text */
  createTextNode: (text) => Object.assign(new PageNode("#text"), { textContent: text }),
});

/** The items are the object's own properties, as in a browser. */
class Storage {
  get length() {
    return Object.keys(this).length;
  }

  /** @param {number} index */
  key(index) {
    return Object.keys(this)[index] ?? null;
  }

  /** @param {string} key */
  getItem(key) {
    return Object.hasOwn(this, key) ? String(Reflect.get(this, key)) : null;
  }

  /** @type {(key: string, value: unknown) => void} */
  setItem(key, value) {
    Reflect.set(this, key, String(value));
  }

  /** @param {string} key */
  removeItem(key) {
    Reflect.deleteProperty(this, key);
  }

  clear() {
    for (const key of Object.keys(this)) this.removeItem(key);
  }
}

const navigator = {
  userAgent: "chickrender",
  platform: "",
  language: "en-US",
  languages: ["en-US"],
  maxTouchPoints: 0,
  onLine: false,
};

export const globals = {
  document,
  localStorage: new Storage(),
  location,
  navigator,
  screen,
  sessionStorage: new Storage(),
};

export const functions = {
  getURL: () => location.href,
  getURLParams: () => ({}),
  getURLPath: () => location.pathname.split("/").filter(Boolean),
};
