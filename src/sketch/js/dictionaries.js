// The typed dictionaries of p5 1.x. A value of the wrong type is ignored.
import { print } from "./browser.js";
import { fail } from "./errors.js";

class TypedDict {
  /** @param {any} [key] @param {any} [value] */
  constructor(key, value) {
    /** @type {Record<string, any>} */
    this.data = typeof key === "object" ? key : { [key]: value };
  }

  /** @type {(value: unknown) => boolean} */
  _accepts(value) {
    return value !== undefined;
  }

  size() {
    return Object.keys(this.data).length;
  }

  /** @param {string} key */
  hasKey(key) {
    return Object.hasOwn(this.data, key);
  }

  /** @param {string} key */
  get(key) {
    return this.hasKey(key) ? this.data[key] : undefined;
  }

  /** @type {(key: string, value: unknown) => void} */
  set(key, value) {
    if (this._accepts(value)) this.data[key] = value;
  }

  /** @type {(key: any, value?: unknown) => void} */
  create(key, value) {
    if (typeof key === "object") for (const name of Object.keys(key)) this.set(name, key[name]);
    else if (key !== undefined) this.set(key, value);
  }

  clear() {
    this.data = {};
  }

  /** @param {string} key */
  remove(key) {
    if (!this.hasKey(key)) fail(`the dictionary has no key "${key}" to remove`, "ask hasKey() first");
    delete this.data[key];
  }

  print() {
    for (const key of Object.keys(this.data)) print(`key:${key} value:`, this.data[key]);
  }

  saveTable() {}

  saveJSON() {}
}

class StringDict extends TypedDict {
  /** @param {unknown} value */
  _accepts(value) {
    return typeof value === "string";
  }
}

class NumberDict extends TypedDict {
  /** @param {unknown} value */
  _accepts(value) {
    return typeof value === "number";
  }

  /** @type {(key: string, amount: number) => void} */
  add(key, amount) {
    if (this.hasKey(key)) this.data[key] += amount;
  }

  /** @type {(key: string, amount: number) => void} */
  sub(key, amount) {
    if (this.hasKey(key)) this.data[key] -= amount;
  }

  /** @type {(key: string, amount: number) => void} */
  mult(key, amount) {
    if (this.hasKey(key)) this.data[key] *= amount;
  }

  /** @type {(key: string, amount: number) => void} */
  div(key, amount) {
    if (this.hasKey(key)) this.data[key] /= amount;
  }

  minValue() {
    return best(Object.values(this.data), (a, b) => a < b);
  }

  maxValue() {
    return best(Object.values(this.data), (a, b) => a > b);
  }

  minKey() {
    return best(Object.keys(this.data), (a, b) => a < b);
  }

  maxKey() {
    return best(Object.keys(this.data), (a, b) => a > b);
  }
}

/** @type {(items: any[], beats: (a: number, b: number) => boolean) => any} */
function best(items, beats) {
  if (items.length === 0) fail("an empty dictionary has no least or greatest entry", "ask size() first");
  return items.reduce((leader, item) => (beats(Number(item), Number(leader)) ? item : leader));
}

/** @type {Record<string, (key: unknown, value: unknown) => TypedDict>} */
export const functions = {
  createNumberDict: (key, value) => new NumberDict(key, value),
  createStringDict: (key, value) => new StringDict(key, value),
};

export const classes = { NumberDict, StringDict, TypedDict };
