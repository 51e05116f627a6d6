// Turns what a sketch prints into text, for the preview. It calls none of the sketch's code, which could change it.
import { ifLoaded } from "./topics.js";

/** Lists and objects that lie deeper than this are only named. */
const MOST_DEPTH = 3;
/** No more values than this are spelt out in one line. */
const MOST_VALUES = 100;

let valuesLeft = 0;

/** The line that a browser's console would show, with `%s` and its kin filled in. @param {unknown[]} values */
export function lineOf(values) {
  valuesLeft = MOST_VALUES;
  const rest = [...values];
  const words = typeof rest[0] === "string" ? [filledIn(String(rest.shift()), rest)] : [];
  return [...words, ...rest.map(plainly)].join(" ");
}

/** Takes the values that it uses out of the list. @param {string} pattern @param {unknown[]} values */
function filledIn(pattern, values) {
  return pattern.replace(/%[sdifoOc]/g, (mark) => {
    if (values.length === 0) return mark;
    const text = plainly(values.shift());
    if (mark === "%c") return "";
    return mark === "%d" || mark === "%i" ? String(parseInt(text)) : text;
  });
}

/** @param {unknown} value */
function plainly(value) {
  try {
    return typeof value === "string" ? value : describe(value, []);
  } catch {
    // A render prints nothing, and so would not fail here.
    return "(unprintable)";
  }
}

/** @param {any} value @param {object[]} holders the lists and objects that it lies in @returns {string} */
function describe(value, holders) {
  valuesLeft--;
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `function ${ownValue(value, "name") ?? ""}()`;
  if (typeof value !== "object" || value === null) return String(value);
  // To load a topic early could change it, since the version of p5 is not known until the scripts have run.
  const printable = [ifLoaded("vector.js")?.classes.Vector, ifLoaded("colour.js")?.classes.Color];
  const kind = printable.find((kind) => kind && value instanceof kind);
  if (kind) return kind.prototype.toString.call(value);
  if (tagOf(value) === "Error") return `${classOf(value)}: ${ownValue(value, "message") ?? ""}`;
  if (tagOf(value) === "RegExp" || tagOf(value) === "Date") return String(value);
  if (holders.includes(value)) return "(circular)";
  return describeContents(value, [...holders, value]);
}

/** @param {any} value @param {object[]} holders */
function describeContents(value, holders) {
  /** @type {<T>(items: Iterable<T>, show: (item: T) => string) => string} */
  const listed = (items, show) => {
    const parts = [];
    for (const item of items) {
      if (valuesLeft <= 0 || holders.length > MOST_DEPTH) return [...parts, "…"].join(", ");
      parts.push(show(item));
    }
    return parts.join(", ");
  };
  const inner = (/** @type {unknown} */ item) => describe(item, holders);
  /** @param {PropertyKey} key */
  const member = (key) => {
    const property = Object.getOwnPropertyDescriptor(value, key);
    return property?.get ? "(getter)" : inner(property?.value);
  };
  const name = ["Object", "Array", ""].includes(classOf(value)) ? "" : `${classOf(value)} `;
  if (Array.isArray(value) || ArrayBuffer.isView(value))
    return `${name}[${listed(Array.prototype.keys.call(value), member)}]`;
  if (tagOf(value) === "Set") return `${name}{${listed(value.values(), inner)}}`;
  if (tagOf(value) === "Map") return `${name}{${listed(value.entries(), (pair) => pair.map(inner).join(" => "))}}`;
  return `${name}{${listed(Object.keys(value), (key) => `${key}: ${member(key)}`)}}`;
}

/** Such as `Map`. A sketch may have a class of its own by that name. @param {object} value */
const tagOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** Nothing for a getter. @param {object | null | undefined} owner @param {string} key */
const ownValue = (owner, key) => Object.getOwnPropertyDescriptor(owner ?? {}, key)?.value;

/** @param {object} value */
function classOf(value) {
  const name = ownValue(ownValue(Object.getPrototypeOf(value), "constructor"), "name");
  return typeof name === "string" ? name : "";
}
