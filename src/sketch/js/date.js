// A Date on the scripted clock, whose local zone is UTC. It does its own calendar, so the host's cannot leak in.
import { DAYS, MONTHS, localeText, parse, partsOf, timeOf } from "./calendar.js";
import { world } from "./host.js";

const START = 946728000000; // 2000-01-01 12:00 UTC

const now = () => START + Math.floor(world.now);

/** Years 0 to 99 mean the 1900s. @type {(...parts: number[]) => number} */
function UTC(year, ...others) {
  const whole = Math.trunc(year);
  return timeOf([whole >= 0 && whole <= 99 ? 1900 + whole : year, ...others]);
}

/** @param {unknown} time */
const clip = (time) => (Math.abs(Number(time)) <= 8.64e15 ? Math.trunc(Number(time)) + 0 : NaN);

/** @type {(n: number, digits?: number) => string} */
const pad = (n, digits = 2) => String(n).padStart(digits, "0");

class Moment {
  #time;

  /** @param {any[]} parts */
  constructor(...parts) {
    if (parts.length === 0) this.#time = now();
    else if (parts.length > 1) this.#time = clip(UTC(...parts));
    else this.#time = clip(typeof parts[0] === "string" ? parse(parts[0]) : parts[0]);
  }

  getTime() {
    return this.#time;
  }

  /** @param {unknown} time */
  setTime(time) {
    this.#time = clip(time);
    return this.#time;
  }

  valueOf() {
    return this.#time;
  }

  /** @param {string} hint */
  [Symbol.toPrimitive](hint) {
    return hint === "number" ? this.valueOf() : this.toString();
  }

  get [Symbol.toStringTag]() {
    return "Date";
  }

  getTimezoneOffset() {
    return Number.isNaN(this.#time) ? NaN : 0;
  }

  getYear() {
    return partsOf(this.#time)[0] - 1900;
  }

  /** @param {(parts: number[]) => string} write */
  #text(write) {
    return Number.isNaN(this.#time) ? "Invalid Date" : write(partsOf(this.#time));
  }

  toString() {
    return this.#text((parts) => `${dateText(parts)} ${timeText(parts)}`);
  }

  toDateString() {
    return this.#text(dateText);
  }

  toTimeString() {
    return this.#text(timeText);
  }

  toUTCString() {
    return this.#text((parts) => {
      const [weekday, month, day, year] = dateText(parts).split(" ");
      return `${weekday}, ${day} ${month} ${year} ${clockText(parts)} GMT`;
    });
  }

  toISOString() {
    if (Number.isNaN(this.#time)) throw new RangeError("Invalid time value");
    const parts = partsOf(this.#time);
    const [year, month, day] = parts;
    const yearText = year >= 0 && year <= 9999 ? pad(year, 4) : (year < 0 ? "-" : "+") + pad(Math.abs(year), 6);
    return `${yearText}-${pad(month + 1)}-${pad(day)}T${clockText(parts)}.${pad(parts[6], 3)}Z`;
  }

  toJSON() {
    return Number.isNaN(this.#time) ? null : this.toISOString();
  }

  /** @type {(locale?: unknown, options?: object) => string} */
  toLocaleString(locale, options) {
    return this.#text((parts) => localeText(parts, "both", locale, options));
  }

  /** @type {(locale?: unknown, options?: object) => string} */
  toLocaleDateString(locale, options) {
    return this.#text((parts) => localeText(parts, "date", locale, options));
  }

  /** @type {(locale?: unknown, options?: object) => string} */
  toLocaleTimeString(locale, options) {
    return this.#text((parts) => localeText(parts, "time", locale, options));
  }
}

/** @param {number[]} parts */
function dateText([year, month, day, , , , , weekday]) {
  const yearText = year < 0 ? `-${pad(-year, 6)}` : pad(year, 4);
  return `${DAYS[weekday].slice(0, 3)} ${MONTHS[month].slice(0, 3)} ${pad(day)} ${yearText}`;
}

/** @param {number[]} parts */
const clockText = (parts) => `${pad(parts[3])}:${pad(parts[4])}:${pad(parts[5])}`;

/** @param {number[]} parts */
const timeText = (parts) => `${clockText(parts)} GMT+0000 (Coordinated Universal Time)`;

const PARTS = ["FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds", "Day"];
for (const [index, name] of PARTS.entries()) {
  /** @this {Moment} */
  const get = function () {
    return partsOf(this.getTime())[index];
  };
  // A setter also takes the smaller parts of the date, or of the time.
  /** @type {(this: Moment, ...to: number[]) => number} */
  const set = function (first, ...others) {
    const parts = partsOf(index === 0 ? this.getTime() || 0 : this.getTime()).slice(0, 7);
    const values = [first, ...others].slice(0, (index < 3 ? 3 : 7) - index);
    parts.splice(index, values.length, ...values);
    return this.setTime(timeOf(parts));
  };
  for (const zone of ["", "UTC"]) {
    define(`get${zone}${name}`, get);
    if (name !== "Day") define(`set${zone}${name}`, set);
  }
}

/** @type {(name: string, value: Function) => void} */
function define(name, value) {
  Object.defineProperty(Moment.prototype, name, { value, writable: true, configurable: true });
}

// A class cannot be called without `new`, and Date can.
/** @param {unknown[]} parts */
function Date(...parts) {
  return new.target ? Reflect.construct(Moment, parts, new.target) : new Moment().toString();
}
Object.assign(Date, { prototype: Moment.prototype, now, UTC, parse });
define("constructor", Date);

export const globals = { Date };

export const functions = {
  year: () => partsOf(now())[0],
  month: () => partsOf(now())[1] + 1,
  day: () => partsOf(now())[2],
  hour: () => partsOf(now())[3],
  minute: () => partsOf(now())[4],
  second: () => partsOf(now())[5],
};
