// loadXML and p5.XML, on a small parser: no namespaces, and no entities but the standard ones.
import { fail } from "./errors.js";
import { host, world } from "./host.js";
import { loaded } from "./loading.js";

/**
 * As in the DOM, what is not an element has a name such as "#text" or "#comment".
 * @typedef {{ name: string, text: string, attributes: Map<string, string>, children: Part[], parent?: Part }} Part
 */

/** @type {(name: string, text?: string) => Part} */
const newPart = (name, text = "") => ({ name, text, attributes: new Map(), children: [] });

/** @type {(parent: Part, child: Part) => Part} */
function attach(parent, child) {
  detach(child);
  child.parent = parent;
  parent.children.push(child);
  return child;
}

/** @param {Part} [part] */
function detach(part) {
  part?.parent?.children.splice(part.parent.children.indexOf(part), 1);
  if (part) part.parent = undefined;
}

/** @type {Record<string, string>} */
const ENTITIES = { amp: "&", apos: "'", gt: ">", lt: "<", quot: '"' };

/** @param {string} text */
function decode(text) {
  return text.replace(/&(#x?)?(\w+);/g, (whole, mark, name) => {
    return mark ? String.fromCodePoint(parseInt(name, mark === "#" ? 10 : 16)) : (ENTITIES[name] ?? whole);
  });
}

/** @param {string} text */
const encode = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

const TOKENS = [
  /(?<text>[^<]+)/,
  /<(?<open>[^\s<>/!?]+)(?<attributes>(?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(?<empty>\/?)>/,
  /<\/(?<close>[^\s>]+)\s*>/,
  /<!--(?<comment>[^]*?)-->/,
  /<!\[CDATA\[(?<literal>[^]*?)\]\]>/,
  /<\?[^]*?\?>|<!DOCTYPE[^[>]*(?:\[[^]*?\])?\s*>/,
];

/** @type {(source: string, path: string) => Part} */
function parse(source, path) {
  const token = new RegExp(TOKENS.map((pattern) => pattern.source).join("|"), "y");
  const document = newPart("#document");
  let current = document;
  /** @type {(problem: string, at: number) => never} */
  const reject = (problem, at) => {
    const line = source.slice(0, at).split("\n").length;
    return fail(`${path} is not XML: ${problem} on its line ${line}`, "mend the file");
  };
  while (token.lastIndex < source.length) {
    const at = token.lastIndex;
    const found = token.exec(source)?.groups ?? reject("there is a broken tag", at);
    if (found.text && current !== document) attach(current, newPart("#text", decode(found.text)));
    if (found.comment !== undefined) attach(current, newPart("#comment", found.comment));
    if (found.literal !== undefined) attach(current, newPart("#cdata-section", found.literal));
    if (found.close && found.close !== current.name) reject(`</${found.close}> closes the wrong tag`, at);
    if (found.close) current = current.parent ?? document;
    if (!found.open) continue;
    const element = attach(current, newPart(found.open));
    for (const [, name, , value] of found.attributes.matchAll(/([^\s=]+)\s*=\s*(["'])([^]*?)\2/g)) {
      element.attributes.set(name, decode(value.replace(/[\t\n]/g, " ")));
    }
    if (!found.empty) current = element;
  }
  if (current !== document) reject(`<${current.name}> is still open`, source.length);
  if (elementsIn(document).length !== 1) reject("there must be one outermost tag", 0);
  return document;
}

/** @param {Part} part */
const elementsIn = (part) => part.children.filter((child) => !child.name.startsWith("#"));

/** @type {(part: Part) => Part[]} */
const descendantsOf = (part) => elementsIn(part).flatMap((child) => [child, ...descendantsOf(child)]);

/** @type {(part: Part) => string} */
const textOf = (part) => (part.name === "#comment" ? "" : part.text + part.children.map(textOf).join(""));

/** @type {(part: Part) => string} */
function markupOf({ name, text, attributes, children }) {
  if (name === "#text") return encode(text);
  if (name === "#comment") return `<!--${text}-->`;
  if (name === "#cdata-section") return `<![CDATA[${text}]]>`;
  const inside = children.map(markupOf).join("");
  if (name === "#document") return text + inside;
  const pairs = [...attributes].map(([key, value]) => ` ${key}="${encode(value).replaceAll('"', "&quot;")}"`);
  return `<${name}${pairs.join("")}${children.length > 0 ? `>${inside}</${name}>` : "/>"}`;
}

class XML {
  constructor(part = newPart("root")) {
    this._part = part;
  }

  getParent() {
    return new XML(this._part.parent);
  }

  getName() {
    return this._part.name === "#document" ? undefined : this._part.name;
  }

  /** @param {string} name */
  setName(name) {
    this._part.name = name;
  }

  hasChildren() {
    return elementsIn(this._part).length > 0;
  }

  listChildren() {
    return this._part.children.map((child) => child.name);
  }

  /** Given a name, this looks at every depth. @param {string} [name] */
  getChildren(name) {
    const named = () => descendantsOf(this._part).filter((part) => name === "*" || part.name === name);
    return (name ? named() : elementsIn(this._part)).map((part) => new XML(part));
  }

  /** @param {string | number} which */
  getChild(which) {
    const part = this._find(which);
    return part || typeof which !== "string" ? new XML(part) : undefined;
  }

  /** @param {XML} child */
  addChild(child) {
    if (child instanceof XML) attach(this._part, child._part);
  }

  /** @param {string | number} which */
  removeChild(which) {
    detach(this._find(which));
  }

  /** @param {string | number} which */
  _find(which) {
    const elements = elementsIn(this._part);
    return typeof which === "string" ? elements.find((part) => part.name === which) : elements[which];
  }

  getAttributeCount() {
    return this._part.attributes.size;
  }

  listAttributes() {
    return [...this._part.attributes.keys()];
  }

  /** @param {string} name */
  hasAttribute(name) {
    return Boolean(this._part.attributes.get(name));
  }

  /** @type {(name: string, fallback?: number) => number} */
  getNum(name, fallback) {
    return Number(this._part.attributes.get(name)) || fallback || 0;
  }

  /** @type {(name: string, fallback?: string) => string | null} */
  getString(name, fallback) {
    return this._part.attributes.get(name) || fallback || null;
  }

  /** @type {(name: string, value: unknown) => void} */
  setAttribute(name, value) {
    this._part.attributes.set(name, String(value));
  }

  /** As in p5, a run of white space becomes a comma. @param {string} [fallback] */
  getContent(fallback) {
    return textOf(this._part).replace(/\s{2,}/g, ",") || fallback || null;
  }

  /** @param {unknown} content */
  setContent(content) {
    if (!this.hasChildren()) this._part.children = [newPart("#text", String(content))];
  }

  serialize() {
    return markupOf(this._part);
  }
}

/** 1.x gives the outermost element, and 2.4 the document that holds it. @param {string} path */
function readXml(path) {
  const source = host.readText(path).replace(/\r\n?/g, "\n");
  const document = parse(source, path);
  document.text = source.match(/^<\?xml[^>]*>/)?.[0] ?? "";
  return new XML(world.isVersion1 ? elementsIn(document)[0] : document);
}

export const functions = {
  /** @type {(path: string, ...others: unknown[]) => unknown} */
  loadXML: (path, ...others) => loaded(() => readXml(path), others),
};

export const classes = { XML };
