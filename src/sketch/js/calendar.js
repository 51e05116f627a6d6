// Between a time in milliseconds, its parts (year, month from 0, day, hour, minute, second, millisecond) and text.
import { refuse } from "./errors.js";
import { expectEnglish } from "./locale.js";

export const MONTHS =
  "January February March April May June July August September October November December".split(" ");
export const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");

const { floor } = Math;
const DAY = 86400000;

/**
 * Days from 1970 to the start of a month. Counting from March puts the leap day last.
 * @type {(year: number, month: number) => number}
 */
function daysTo(year, month) {
  const years = year + floor((month - 2) / 12);
  const months = (((month - 2) % 12) + 12) % 12;
  const leapDays = floor(years / 4) - floor(years / 100) + floor(years / 400);
  return years * 365 + leapDays + floor((153 * months + 2) / 5) - 719468;
}

/** Parts may overflow into the next. @param {number[]} parts */
export function timeOf(parts) {
  const [year, month = 0, day = 1, hour = 0, minute = 0, second = 0, millisecond = 0] = parts.map(Math.trunc);
  return (daysTo(year, month) + day - 1) * DAY + ((hour * 60 + minute) * 60 + second) * 1000 + millisecond;
}

/** The seven parts, and then the weekday. @param {number} time */
export function partsOf(time) {
  if (Number.isNaN(time)) return Array(8).fill(NaN);
  const days = floor(time / DAY);
  // The mean month gives a guess that is never too early.
  let months = floor(days / 30.436875) + 1;
  while (daysTo(1970, months) > days) months--;
  const date = [1970 + floor(months / 12), ((months % 12) + 12) % 12, days - daysTo(1970, months) + 1];
  const rest = time - days * DAY;
  const clock = [floor(rest / 3600000), floor(rest / 60000) % 60, floor(rest / 1000) % 60, rest % 1000];
  return [...date, ...clock, ((days % 7) + 11) % 7];
}

const CLOCK = /T?(\d\d?):(\d\d)(?::(\d\d)(?:\.(\d+))?)?\s*([AP]M)?/i;
const ZONE = /^\s*(?:Z|GMT|UTC?|([ECMP])([SD])T)?(?:([+-])(\d\d?):?(\d\d)?)?/i;

/** Reads ISO dates and the usual American forms, and gives NaN for anything else. @param {unknown} source */
export function parse(source) {
  const text = String(source).replace(/\(.*\)/, "").trim();
  const clock = CLOCK.exec(text);
  if (!clock) return dayOf(text.replace(/\s*(Z|GMT|UTC)$/, ""));

  const after = text.slice(clock.index + clock[0].length);
  const [zone, region, season, sign, zoneHours, zoneMinutes] = /** @type {string[]} */ (ZONE.exec(after));
  const named = region ? -5 - "ECMP".indexOf(region.toUpperCase()) + Number(/d/i.test(season)) : 0;
  const offset = named * 60 + (sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes ?? 0)) : 0);

  const [hours, minutes, seconds] = clock.slice(1, 4).map((part) => Number(part ?? 0));
  const isTooLate = hours * 3600 + minutes * 60 + seconds > 86400 || (clock[5] && hours > 12);
  if (isTooLate || minutes > 59 || seconds > 59) return NaN;
  const hour = clock[5] ? (hours % 12) + (/p/i.test(clock[5]) ? 12 : 0) : hours;
  const milliseconds = Number((clock[4] ?? "").padEnd(3, "0").slice(0, 3));
  const day = dayOf(`${text.slice(0, clock.index)} ${after.slice(zone.length)}`.trim());
  return day + ((hour * 60 + minutes - offset) * 60 + seconds) * 1000 + milliseconds;
}

/** @param {string} text */
function dayOf(text) {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const named = MONTHS.findIndex((name) => words.some((word) => word.startsWith(name.slice(0, 3).toLowerCase())));
  const digits = text.match(/^[+-]\d{6}|\d+/g) ?? [];
  const isYearFirst = (digits[0] ?? "").length > 2;
  const numbers = digits.map(Number);
  const written = isYearFirst ? numbers.shift() : numbers.pop();
  if (written === undefined || (named < 0 && !isYearFirst && numbers.length < 2)) return NaN;
  const [month = 1, day = 1, extra] = named < 0 ? numbers : [named + 1, ...numbers];
  if (month < 1 || month > 12 || day < 1 || day > 31 || extra !== undefined) return NaN;
  const century = isYearFirst || written > 99 ? 0 : written < 50 ? 2000 : 1900;
  return timeOf([century + written, month - 1, day]);
}

const DATE_FIELDS = ["weekday", "year", "month", "day"];
const TIME_FIELDS = ["hour", "minute", "second"];

/** @typedef {Record<string, any>} Fields */

/** @type {(parts: number[], kind: "date" | "time" | "both", locale: unknown, options?: Fields) => string} */
export function localeText(parts, kind, locale, options = {}) {
  const call = { date: "toLocaleDateString", time: "toLocaleTimeString", both: "toLocaleString" }[kind];
  expectEnglish(call, locale, options, [...DATE_FIELDS, ...TIME_FIELDS, "hour12", "timeZone"]);
  if ((options.timeZone ?? "UTC") !== "UTC") refuse(`${call} with a timeZone`, "a sketch's clock is in UTC");

  const hasDate = DATE_FIELDS.some((field) => options[field]);
  const hasTime = TIME_FIELDS.some((field) => options[field]);
  const isPlain = kind === "both" && !hasDate && !hasTime;
  /** @type {Fields} */
  const fields = {
    ...(isPlain || (kind === "date" && !hasDate) ? { year: "numeric", month: "numeric", day: "numeric" } : {}),
    ...(isPlain || (kind === "time" && !hasTime) ? { hour: "numeric", minute: "numeric", second: "numeric" } : {}),
    ...options,
  };
  const followsWeekday = !fields.month && !fields.year && fields.hour && (fields.minute || fields.hour12 !== false);
  const joint = fields.month === "long" ? " at " : followsWeekday ? " " : ", ";
  return [englishDate(parts, fields), englishTime(parts, fields)].filter(Boolean).join(joint);
}

/** @type {(n: number, style?: string) => string} */
const numeral = (n, style) => (!style ? "" : style === "2-digit" ? String(n % 100).padStart(2, "0") : String(n));

/** @type {(name: string, style?: string) => string} */
const word = (name, style) => (!style ? "" : style === "long" ? name : name.slice(0, style === "short" ? 3 : 1));

/** @type {(pieces: string[], joint: string) => string} */
const joined = (pieces, joint) => pieces.filter(Boolean).join(joint);

/** @type {(parts: number[], fields: Fields) => string} */
function englishDate(parts, fields) {
  const weekday = word(DAYS[parts[7]], fields.weekday);
  const year = numeral(parts[0], fields.year);
  const day = numeral(parts[2], fields.day);
  if (!["long", "short", "narrow"].includes(fields.month)) {
    return joined([weekday, joined([numeral(parts[1] + 1, fields.month), day, year], "/")], ", ");
  }
  const monthAndDay = joined([word(MONTHS[parts[1]], fields.month), day], " ");
  return joined([weekday, joined([monthAndDay, year], day ? ", " : " ")], ", ");
}

/** @type {(parts: number[], fields: Fields) => string} */
function englishTime([, , , hours, minutes, seconds], fields) {
  const isOf24 = fields.hour12 === false;
  const hour = isOf24 ? numeral(hours, fields.hour && "2-digit") : numeral(hours % 12 || 12, fields.hour);
  const style = TIME_FIELDS.filter((field) => fields[field]).length > 1 ? "2-digit" : "numeric";
  const clock = joined([hour, numeral(minutes, fields.minute && style), numeral(seconds, fields.second && style)], ":");
  return hour && !isOf24 ? `${clock} ${hours < 12 ? "AM" : "PM"}` : clock;
}
