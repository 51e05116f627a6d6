// Writes a recorded pointer as a `[mouse]` table, with as few keyframes as follow it closely.
import { clamp } from "./helpers.js";

/** @typedef {{ point: number[], isDown: boolean }} Sample the pointer at one frame */

/** The keyframes stray no further than this from the recording, in the canvas's pixels, give or take a frame. */
const TOLERANCE = 2;
/** A pointer that rests for this many frames must not creep, since a sketch would see it move. */
const REST = 8;

/**
 * @param {Sample[]} samples one for each frame @param {number} first the frame of the first
 * @param {number} unit the length of a pixel, in the samples' units
 */
export function mouseTable(samples, first, unit = 1) {
  const inPixels = samples.map(({ point, isDown }) => ({ point: point.map((part) => part / unit), isDown }));
  const keys = keyPlaces(inPixels).map((place) => `${first + place} = [${samples[place].point.join(", ")}]`);
  // An empty `pressed` is written too, in case the scene inherits another.
  return `[mouse]\npos = { ${keys.join(", ")} }\npressed = [${presses(samples, first).join(", ")}]\n`;
}

/** @param {Sample[]} samples @param {number} first */
function presses(samples, first) {
  const spans = [];
  let start = 0;
  for (const [place, { isDown }] of samples.entries()) {
    if (!isDown) start = place + 1;
    else if (!samples[place + 1]?.isDown)
      spans.push(start === place ? `${first + place}` : `"${first + start}..${first + place}"`);
  }
  return spans;
}

/** Splits each stretch where it strays most, as Douglas and Peucker do, until none strays. @param {Sample[]} samples */
function keyPlaces(samples) {
  const places = exactPlaces(samples);
  for (let next = 1; next < places.length;) {
    const worst = furthestAstray(samples, places[next - 1], places[next]);
    if (worst === null) next++;
    else places.splice(next, 0, worst);
  }
  // A key is idle if the pointer is at the same point at the keys on both sides. The last holds for ever.
  const isAt = (/** @type {number} */ key, /** @type {number} */ other) =>
    other >= places.length || isSamePoint(samples[places[key]], samples[places[other]]);
  return places.filter((_, key) => key === 0 || !(isAt(key, key - 1) && isAt(key, key + 1)));
}

/** Both ends, each press and release, and both ends of each rest. @param {Sample[]} samples */
function exactPlaces(samples) {
  const places = new Set([0, samples.length - 1]);
  let restStart = 0;
  for (let place = 1; place <= samples.length; place++) {
    const sample = samples.at(place);
    if (sample && sample.isDown !== samples[place - 1].isDown) places.add(place);
    if (sample && isSamePoint(sample, samples[restStart])) continue;
    if (place - restStart >= REST) places.add(restStart).add(place - 1);
    restStart = place;
  }
  return [...places].sort((a, b) => a - b);
}

/**
 * The place that a steady move between two others misses by most, if that is too much.
 * @param {Sample[]} samples @param {number} from @param {number} to
 */
function furthestAstray(samples, from, to) {
  /** @type {(place: number) => number[]} */
  const steadyAt = (place) => between(samples[from].point, samples[to].point, (place - from) / (to - from));
  let worst = null;
  let worstMiss = TOLERANCE;
  for (let place = from + 1; place < to; place++) {
    // Pointer events do not keep time with frames. To follow their stutter would take a key for each.
    const miss = distanceToLine(samples[place].point, steadyAt(place - 1), steadyAt(place + 1));
    if (miss > worstMiss) [worst, worstMiss] = [place, miss];
  }
  return worst;
}

/** @param {number[]} point @param {number[]} start @param {number[]} end */
function distanceToLine(point, start, end) {
  const [x, y] = minus(point, start);
  const [across, down] = minus(end, start);
  const share = clamp((x * across + y * down) / (across * across + down * down) || 0, 0, 1);
  return Math.hypot(...minus(point, between(start, end, share)));
}

/** @param {number[]} a @param {number[]} b */
const minus = (a, b) => a.map((part, axis) => part - b[axis]);

/** @param {number[]} a @param {number[]} b @param {number} share */
const between = (a, b, share) => a.map((part, axis) => part + (b[axis] - part) * share);

/** @param {Sample} a @param {Sample} b */
const isSamePoint = (a, b) => a.point[0] === b.point[0] && a.point[1] === b.point[1];
