// Numbers as en-US writes them, since the engine has no Intl.
import { refuse } from "./errors.js";

const OPTIONS = [
  "currency",
  "maximumFractionDigits",
  "maximumSignificantDigits",
  "minimumFractionDigits",
  "minimumIntegerDigits",
  "style",
  "useGrouping",
];

/** @type {Record<string, string>} */
const CURRENCIES = { EUR: "€", GBP: "£", USD: "$" };

/** @type {(call: string, locale: unknown, options: Record<string, unknown>, known: string[]) => void} */
export function expectEnglish(call, locale, options, known) {
  const name = String([locale].flat()[0] ?? "en-US");
  if (!/^(en|en-US|default)$/i.test(name)) refuse(`${call} for "${name}"`, "the only locale is en-US");
  const unknown = Object.keys(options).find((key) => options[key] !== undefined && !known.includes(key));
  if (unknown) refuse(`${call} with ${unknown}`, `the only options are ${known.join(", ")}`);
}

/** @type {(number: number, locale?: unknown, options?: Record<string, any>) => string} */
export function numberToLocaleString(number, locale, options = {}) {
  expectEnglish("toLocaleString", locale, options, OPTIONS);
  const { style = "decimal", maximumSignificantDigits: significant } = options;
  const prefix = style === "currency" ? CURRENCIES[options.currency] : "";
  if (prefix === undefined || style === "unit") refuse(`toLocaleString as this ${style}`, "write the sign yourself");
  const sign = number < 0 || Object.is(number, -0) ? "-" : "";
  const suffix = style === "percent" ? "%" : "";
  if (!Number.isFinite(number)) return sign + prefix + (Number.isNaN(number) ? "NaN" : "∞") + suffix;

  const [usualLeast, usualMost] = prefix ? [2, 2] : suffix ? [0, 0] : [0, 3];
  const least = options.minimumFractionDigits ?? Math.min(usualLeast, options.maximumFractionDigits ?? Infinity);
  const most = options.maximumFractionDigits ?? Math.max(usualMost, least);
  if (least > most && !significant) throw new RangeError("maximumFractionDigits value is out of range.");

  // Rounding goes by the shortest decimal form, so 1.005 rounds up, as it does not in toFixed().
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const wholeCount = Number(exponent) + (suffix ? 3 : 1);
  const decimals = significant ? Math.max(0, significant - wholeCount) : most;
  const keptCount = significant ?? wholeCount + decimals;
  const digits = mantissa.replace(".", "").padEnd(keptCount + 1, "0");
  const kept = keptCount < 0 ? 0n : BigInt(`0${digits.slice(0, keptCount)}`) + (digits[keptCount] >= "5" ? 1n : 0n);
  const zeros = "0".repeat(Math.max(0, wholeCount - keptCount) * Number(Boolean(significant)));
  const rounded = `${kept}${zeros}`.padStart(decimals + (options.minimumIntegerDigits ?? 1), "0");

  const whole = rounded.slice(0, rounded.length - decimals);
  const fraction = rounded.slice(whole.length).replace(/0+$/, "").padEnd(significant ? 0 : least, "0");
  const grouped = options.useGrouping === false ? whole : whole.replace(/\d(?=(\d{3})+$)/g, "$&,");
  return sign + prefix + grouped + (fraction && `.${fraction}`) + suffix;
}
