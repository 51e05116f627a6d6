// The little of a browser that every sketch gets: `window`, `console`, timers on the scripted clock, and `**`.
import { host, scope, world } from "./host.js";
import { load } from "./topics.js";

/** A browser runs a timer that sets itself again no more often than this, in milliseconds. */
const LEAST_REPEAT = 4;

/** @type {Map<number, { due: number, period: number, run: () => void }>} */
const timers = new Map();
/** @type {Map<number, (time: number) => void>} */
const frameRequests = new Map();
/** @type {Map<string, Set<Function>>} */
const listeners = new Map();
let lastId = 0;
/** When the timer that is running was due, if one is. @type {number | null} */
let runningSince = null;

/** @param {unknown} callback @param {unknown} delay @param {unknown[]} values @param {boolean} repeats */
function addTimer(callback, delay, values, repeats) {
  const least = repeats || runningSince !== null ? LEAST_REPEAT : 0;
  const wait = Math.max(Math.trunc(Number(delay)) || 0, least);
  const run = () => typeof callback === "function" && callback(...values);
  timers.set(++lastId, { due: (runningSince ?? world.now) + wait, period: repeats ? wait : 0, run });
  return lastId;
}

/** Runs the next timer that is due by some time, and says whether there was one. @param {number} time */
export function runTimer(time) {
  let next;
  for (const entry of timers) if (entry[1].due <= time && !(next && next[1].due <= entry[1].due)) next = entry;
  if (!next) return false;
  const [id, timer] = next;
  runningSince = timer.due;
  if (timer.period > 0) timer.due += timer.period;
  else timers.delete(id);
  timer.run();
  runningSince = null;
  return true;
}

export function runFrameRequests() {
  if (frameRequests.size === 0) return;
  for (const [id, callback] of [...frameRequests]) if (frameRequests.delete(id)) callback(world.now);
}

/**
 * Those that an event reaches as it rises: on a node if there is one, on the document, and on `window`.
 * @param {string} type @param {unknown} [node] @returns {Function[]}
 */
export function listenersFor(type, node) {
  // To read `document` would load it, and one that is not loaded has no listeners.
  const nodes = [node, Object.getOwnPropertyDescriptor(scope, "document")?.value].filter(Boolean);
  const all = [...nodes.flatMap((node) => load("page.js").listenersOf(node, type)), ...(listeners.get(type) ?? [])];
  if (typeof scope[`on${type}`] === "function") all.push(scope[`on${type}`]);
  return all;
}

export const nothing = () => {};
const pow = Math.pow;
/** What `a ** b` is rewritten to. @type {(base: any, exponent: any) => unknown} */
const power = (base, exponent) => (typeof base === "bigint" ? bigPower(base, exponent) : pow(base, exponent));

/** Only the preview shows it, so a render spends nothing on it. @type {(...values: unknown[]) => void} */
export const print = host.isMonitored ? (...values) => host.print(load("console.js").lineOf(values)) : nothing;
/** The methods of `console` that print. The others do nothing. @type {unknown[]} */
const PRINTERS = ["log", "info", "debug", "warn", "error", "dir", "table"];

/** @type {Record<string, any>} */
const BROWSER = {
  window: scope,
  self: scope,
  innerWidth: host.window[0],
  innerHeight: host.window[1],
  devicePixelRatio: 1,
  console: new Proxy({}, { get: (_, name) => (PRINTERS.includes(name) ? print : nothing) }),
  alert: nothing,
  performance: { now: () => world.now, timeOrigin: 0 },
  /** @type {(callback: unknown, delay: unknown, ...values: unknown[]) => number} */
  setTimeout: (callback, delay, ...values) => addTimer(callback, delay, values, false),
  /** @type {(callback: unknown, delay: unknown, ...values: unknown[]) => number} */
  setInterval: (callback, delay, ...values) => addTimer(callback, delay, values, true),
  clearTimeout: (/** @type {number} */ id) => void timers.delete(id),
  clearInterval: (/** @type {number} */ id) => void timers.delete(id),
  /** @param {(time: number) => void} callback */
  requestAnimationFrame(callback) {
    frameRequests.set(++lastId, callback);
    return lastId;
  },
  cancelAnimationFrame: (/** @type {number} */ id) => void frameRequests.delete(id),
  /** @type {(type: string, listener: Function) => void} */
  addEventListener: (type, listener) => void listeners.set(type, (listeners.get(type) ?? new Set()).add(listener)),
  /** @type {(type: string, listener: Function) => void} */
  removeEventListener: (type, listener) => void listeners.get(type)?.delete(listener),
  __power: power,
  /** What `owner[key] **= b` is rewritten to. @type {(owner: any, key: any, exponent: any) => unknown} */
  __raise: (owner, key, exponent) => (owner[key] = power(owner[key], exponent)),
};

/** Whole numbers are exact on every machine. @param {bigint} base @param {bigint} exponent */
// eslint-disable-next-line no-restricted-syntax
const bigPower = (base, exponent) => base ** exponent;

export function installBrowser() {
  // The engine's own `performance` cannot be assigned to.
  delete scope.performance;
  Object.assign(scope, BROWSER);
  // An error in a library must still reach back to the sketch's own line.
  scope.Error.stackTraceLimit = 32;
  /** @this {number} @param {unknown} locale @param {unknown} options */
  scope.Number.prototype.toLocaleString = function (locale, options) {
    return load("locale.js").numberToLocaleString(Number(this), locale, options);
  };
}
