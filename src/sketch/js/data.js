// Conversions, number formats, the array and string helpers of 1.x, and storage that lasts for one run.
import { host, world } from "./host.js";

/** @typedef {(...parameters: any[]) => any} Helper */

/** Makes a conversion apply to each item of an array as well. @type {(convert: Helper) => Helper} */
function overArrays(convert) {
  /** @type {Helper} */
  const each = (value, a, b) => (Array.isArray(value) ? value.map((item) => each(item, a, b)) : convert(value, a, b));
  return each;
}

/** @type {Helper} */
function int(value, radix) {
  if (typeof value === "number") return value === Infinity || value === -Infinity ? value : value | 0;
  if (value === "Infinity" || value === "-Infinity") return Number(value);
  if (typeof value === "string") return parseInt(value, radix ?? 10);
  if (typeof value === "boolean") return Number(value);
  return Array.isArray(value) ? value.map((item) => int(item, radix)) : undefined;
}

const nf = overArrays((value, left, right) => {
  const size = Math.abs(value);
  const [whole, fraction] = (right === undefined ? String(size) : size.toFixed(right)).split(".");
  const digits = whole.padStart(left, "0") + (fraction === undefined ? "" : `.${fraction}`);
  return value < 0 ? `-${digits}` : digits;
});

/** Unlike nf(), this cuts decimals off without rounding. */
const nfc = overArrays((value, right) => {
  const [whole, fraction] = String(value).split(".");
  const grouped = whole.replace(/\d(?=(\d{3})+(?!\d))/g, "$&,");
  if (right === 0 || (right === undefined && fraction === undefined)) return grouped;
  // p5 does not pad a fraction that is just one digit short.
  if (fraction && right === fraction.length + 1) return `${grouped}.${fraction}`;
  // It pads to a count that is given as a string, but does not cut to it.
  const decimals = typeof right === "number" ? (fraction ?? "").slice(0, right) : (fraction ?? "");
  return `${grouped}.${decimals.padEnd(right, "0")}`;
});

/** @type {(sign: string, needsSign: (shown: number) => boolean) => Helper} */
function signed(sign, needsSign) {
  return overArrays((value, left, right) => {
    const shown = nf(value, left, right);
    return needsSign(parseFloat(shown)) ? sign + shown : shown;
  });
}

/** @type {Map<string, unknown>} */
const storage = new Map();

/** What is stored must not change with the original. @param {any} value */
function snapshot(value) {
  if (typeof value !== "object" || value === null) return value === undefined ? "undefined" : value;
  if (value.isVector) return value.copy();
  const isColour = typeof value.setAlpha === "function";
  return isColour ? value : JSON.parse(JSON.stringify(value));
}

/** @type {Record<string, Helper>} */
export const functions = {
  int,
  nf,
  nfc,
  nfp: signed("+", (shown) => shown > 0),
  nfs: signed(" ", (shown) => shown >= 0),
  float: overArrays((value) => parseFloat(value)),
  str: overArrays((value) => String(value)),
  unchar: overArrays((value) => (typeof value === "string" && value.length === 1 ? value.charCodeAt(0) : undefined)),
  unhex: overArrays((value) => parseInt(`0x${value}`, 16)),

  boolean: overArrays((value) => {
    if (typeof value === "string") return value.toLowerCase() === "true";
    if (typeof value === "number") return value !== 0;
    return typeof value === "boolean" ? value : undefined;
  }),

  byte(value) {
    const whole = int(value);
    if (Array.isArray(whole)) return whole.map(functions.byte);
    return whole === undefined ? undefined : ((whole + 128) % 256) - 128;
  },

  char: overArrays((value) => {
    const code = typeof value === "string" ? parseInt(value, 10) : value;
    return typeof code === "number" && !Number.isNaN(code) ? String.fromCharCode(code) : undefined;
  }),

  hex: overArrays((value, digits) => {
    const count = digits ?? 8;
    if (typeof value !== "number") return undefined;
    if (Math.abs(value) === Infinity) return (value > 0 ? "F" : "0").repeat(count);
    const text = (value < 0 ? value + 0x100000000 : value).toString(16).toUpperCase().padStart(count, "0");
    return text.slice(text.length - count);
  }),

  shuffle(array, inPlace) {
    const items = inPlace || (world.isVersion1 && ArrayBuffer.isView(array)) ? array : array.slice();
    for (let left = items.length; left > 1; left--) {
      const chosen = Math.floor(host.random() * left);
      const item = items[chosen];
      items[chosen] = items[left - 1];
      items[left - 1] = item;
    }
    return items;
  },

  // As in p5, the delimiters make a character class, so "0-9" is a range.
  splitTokens(text, delimiters = "\\s") {
    return text.split(new RegExp(`[${String(delimiters).replace(/[[\]]/g, "\\$&")}]`)).filter(Boolean);
  },

  append(array, item) {
    array.push(item);
    return array;
  },

  arrayCopy(...parameters) {
    const fromTheStart = [parameters[0], 0, parameters[1], 0, parameters[2]];
    const [source, from, target, to, count] = parameters[4] === undefined ? fromTheStart : parameters;
    const items = source.slice(from, from + (count ?? source.length));
    target.splice(to, Math.min(count ?? Infinity, source.length), ...items);
  },

  concat: (first, second) => first.concat(second),
  join: (list, separator) => list.join(separator),
  match: (text, pattern) => text.match(pattern),
  matchAll: (text, pattern) => [...text.matchAll(new RegExp(pattern, "g"))],
  reverse: (list) => list.reverse(),
  split: (text, separator) => text.split(separator),
  subset: (list, start, count) => list.slice(start, count === undefined ? undefined : start + count),
  trim: overArrays((text) => text.trim()),

  shorten(list) {
    list.pop();
    return list;
  },

  sort(list, count) {
    const head = count ? list.slice(0, count) : list;
    head.sort(typeof head[0] === "string" ? undefined : /** @type {Helper} */ ((a, b) => a - b));
    return head.concat(count ? list.slice(count) : []);
  },

  splice(list, value, index) {
    list.splice(index, 0, ...(Array.isArray(value) ? value : [value]));
    return list;
  },

  storeItem: (key, value) => void storage.set(String(key), snapshot(value)),
  getItem: (key) => snapshot(storage.get(String(key)) ?? null),
  removeItem: (key) => void storage.delete(String(key)),
  clearStorage: () => storage.clear(),
};
