// The values of form controls, as a browser keeps them.
import { PageNode } from "./page.js";

/** @type {(text: unknown, fallback: number) => number} */
function numberOr(text, fallback) {
  const number = /^-?[\d.]+(e[-+]?\d+)?$/i.test(String(text)) ? Number(text) : NaN;
  return Number.isFinite(number) ? number : fallback;
}

/** Browsers work in decimal here, and round to 15 digits. @type {(units: bigint, decimals: number) => number} */
function fromUnits(units, decimals) {
  const digits = String(units < 0n ? -units : units);
  const rounded = Number(digits.slice(0, 15)) + Number(digits[15] >= "5");
  return Number(`${units < 0n ? "-" : ""}${rounded}e${Math.max(0, digits.length - 15) - decimals}`);
}

/** @type {(n: number) => number} */
function decimalsOf(n) {
  const [digits, exponent] = n.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1] ?? "").length - Number(exponent));
}

/** How many of the last decimal place make `n`, exactly. @type {(n: number, decimals: number) => bigint} */
function inUnits(n, decimals) {
  const [digits, exponent] = n.toExponential().split("e");
  const [whole, fraction = ""] = digits.split(".");
  return BigInt(whole + fraction + "0".repeat(decimals + Number(exponent) - fraction.length));
}

/** A slider's value: within its range and on a step. @type {(node: PageNode, text: string) => number} */
function onSlider(node, text) {
  const low = numberOr(node.getAttribute("min"), 0);
  const high = Math.max(low, numberOr(node.getAttribute("max"), 100));
  const value = Math.max(low, Math.min(high, numberOr(text, (low + high) / 2)));
  const asked = numberOr(node.getAttribute("step"), 1);
  const step = asked > 0 ? asked : 1;
  const decimals = Math.max(...[low, high, value, step].map(decimalsOf));
  const [first, last, wanted, stride] = [low, high, value, step].map((n) => inUnits(n, decimals));
  if (node.getAttribute("step") === "any") return fromUnits(wanted, decimals);
  const nearest = first + ((2n * (wanted - first) + stride) / (2n * stride)) * stride;
  return fromUnits(nearest > last ? nearest - stride : nearest, decimals);
}

/** @type {(node: any, text: string) => string} */
function allowed(node, text) {
  if (node.type === "range") return String(onSlider(node, text));
  if (node.type === "number") return Number.isNaN(numberOr(text, NaN)) ? "" : text;
  if (node.type === "color") return /^#[\da-f]{6}$/i.test(text) ? text.toLowerCase() : "#000000";
  return node.tagName === "INPUT" ? text.replace(/[\r\n]/g, "") : text;
}

/** @type {(node: any) => any[]} */
export const optionsOf = (node) => node.children.filter((/** @type {PageNode} */ child) => child.tagName === "OPTION");

/** The options that a menu shows as chosen. @type {(menu: any) => any[]} */
export function chosenOptions(menu) {
  const options = optionsOf(menu);
  const chosen = options.filter((option) => option.selected ?? option.getAttribute("selected") !== null);
  if (menu.getAttribute("multiple") !== null) return chosen;
  if (chosen.length > 0 || menu._value !== undefined) return chosen.slice(-1);
  return options.filter((option) => !option.disabled).slice(0, 1);
}

const CONTROLS = ["BUTTON", "INPUT", "OPTION", "SELECT", "TEXTAREA"];

/** @type {Record<string, PropertyDescriptor & ThisType<any>>} */
const properties = {
  value: {
    get() {
      if (this.tagName === "SELECT") return chosenOptions(this)[0]?.value ?? "";
      if (!CONTROLS.includes(this.tagName)) return this._value;
      const fallback = this.tagName === "OPTION" || this.tagName === "TEXTAREA" ? this.textContent : "";
      return allowed(this, this._value ?? this.getAttribute("value") ?? fallback);
    },
    set(value) {
      this._value = CONTROLS.includes(this.tagName) ? allowed(this, String(value ?? "")) : value;
      for (const option of optionsOf(this)) option.selected = option.value === this._value;
    },
  },
  valueAsNumber: {
    get() {
      return numberOr(this.value, NaN);
    },
  },
  checked: {
    get() {
      return this._checked ?? this.getAttribute("checked") !== null;
    },
    set(value) {
      this._checked = Boolean(value);
    },
  },
};
for (const name of ["type", "min", "max", "step", "name"]) {
  properties[name] = {
    get() {
      return this.getAttribute(name) ?? (name === "type" && this.tagName === "INPUT" ? "text" : "");
    },
    set(value) {
      this.setAttribute(name, value);
    },
  };
}
Object.defineProperties(PageNode.prototype, properties);
