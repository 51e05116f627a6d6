// p5's arithmetic helpers. Sketches call them in their inner loops, so none calls another in the usual case.

const { abs, ceil, exp, floor, hypot, log, max, min, pow, round, sqrt } = Math;
const RADIANS_IN_A_DEGREE = Math.PI / 180;
const DEGREES_IN_A_RADIAN = 180 / Math.PI;

/** @typedef {(...numbers: number[]) => number} Formula */

export const functions = {
  abs,
  ceil,
  exp,
  floor,
  log,
  pow,
  sqrt,

  /** @type {Formula} */
  constrain(n, low, high) {
    return typeof n === "number" && n > low && n < high ? n : max(min(n, high), low);
  },

  /** @type {Formula} */
  degrees(angle) {
    return angle * DEGREES_IN_A_RADIAN;
  },

  /** @type {Formula} */
  radians(angle) {
    return angle * RADIANS_IN_A_DEGREE;
  },

  /** @type {Formula} */
  dist(a, b, c, d, e, f) {
    return e === undefined ? hypot(c - a, d - b) : hypot(d - a, e - b, f - c);
  },

  /** Goes by the decimal digits, so that fract(1.3) is 0.3 exactly. @type {Formula} */
  fract(n) {
    const number = Number(n);
    if (number * 0 !== 0) return number;
    const digits = String(number);
    if (digits.includes("e") || !digits.includes(".")) return number - floor(number);
    const fraction = Number(digits.slice(digits.indexOf(".")));
    return number < 0 ? 1 - fraction : fraction;
  },

  /** @type {Formula} */
  lerp(start, stop, amount) {
    return amount * (stop - start) + start;
  },

  /** @type {Formula} */
  mag(x, y) {
    return hypot(x, y);
  },

  /** @type {Formula} */
  map(n, start, stop, newStart, newStop, isClamped) {
    const mapped = ((n - start) / (stop - start)) * (newStop - newStart) + newStart;
    if (!isClamped) return mapped;
    return newStart < newStop ? max(min(mapped, newStop), newStart) : max(min(mapped, newStart), newStop);
  },

  /** @type {(...numbers: any[]) => number} */
  max(...numbers) {
    const first = numbers[0];
    if (typeof first === "number" && numbers.length === 2) return max(first, numbers[1]);
    return extreme(Array.isArray(first) ? first : numbers, max);
  },

  /** @type {(...numbers: any[]) => number} */
  min(...numbers) {
    const first = numbers[0];
    if (typeof first === "number" && numbers.length === 2) return min(first, numbers[1]);
    return extreme(Array.isArray(first) ? first : numbers, min);
  },

  /** @type {Formula} */
  norm(n, start, stop) {
    return (n - start) / (stop - start) + 0;
  },

  /** @type {Formula} */
  round(n, decimals) {
    if (!decimals) return round(n);
    const scale = pow(10, decimals);
    return round(n * scale) / scale;
  },

  /** @type {Formula} */
  sq(n) {
    return n * n;
  },

  /** @type {Formula} */
  bezierPoint(a, b, c, d, t) {
    const u = 1 - t;
    return pow(u, 3) * a + 3 * pow(u, 2) * t * b + 3 * u * pow(t, 2) * c + pow(t, 3) * d;
  },

  /** @type {Formula} */
  bezierTangent(a, b, c, d, t) {
    const u = 1 - t;
    const [tt, uu] = [pow(t, 2), pow(u, 2)];
    return 3 * d * tt - 3 * c * tt + 6 * c * u * t - 6 * b * u * t + 3 * b * uu - 3 * a * uu;
  },
};

/** A loop, since a long array cannot be spread into a call. @type {(numbers: number[], pick: Formula) => number} */
function extreme(numbers, pick) {
  let best = pick();
  for (let index = 0; index < numbers.length; index++) best = pick(best, numbers[index]);
  return best;
}

/** @typedef {(this: { splineProperty(name: string): number }, ...numbers: number[]) => number} SplineFormula */

// A cardinal spline: Catmull and Rom's when the tightness is 0, and straight when it is 1.

/** @type {SplineFormula} */
function splinePoint(a, b, c, d, t) {
  const s = this.splineProperty("tightness");
  const t2 = t * t;
  const t3 = t2 * t;
  const forA = ((s - 1) / 2) * t3 + (1 - s) * t2 + ((s - 1) / 2) * t;
  const forB = ((s + 3) / 2) * t3 + ((-5 - s) / 2) * t2 + 1;
  const forC = ((-3 - s) / 2) * t3 + (s + 2) * t2 + ((1 - s) / 2) * t;
  const forD = ((1 - s) / 2) * t3 + ((s - 1) / 2) * t2;
  return a * forA + b * forB + c * forC + d * forD;
}

/** @type {SplineFormula} */
function splineTangent(a, b, c, d, t) {
  const s = this.splineProperty("tightness");
  const slope3 = t * t * 3;
  const slope2 = t * 2;
  const forA = ((s - 1) / 2) * slope3 + (1 - s) * slope2 + (s - 1) / 2;
  const forB = ((s + 3) / 2) * slope3 + ((-5 - s) / 2) * slope2;
  const forC = ((-3 - s) / 2) * slope3 + (s + 2) * slope2 + (1 - s) / 2;
  const forD = ((1 - s) / 2) * slope3 + ((s - 1) / 2) * slope2;
  return a * forA + b * forB + c * forC + d * forD;
}

export const methods = { splinePoint, splineTangent, curvePoint: splinePoint, curveTangent: splineTangent };
