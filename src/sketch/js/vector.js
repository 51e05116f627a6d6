// createVector and the static methods of p5.Vector, of which the busy ones build their result directly.
import { world } from "./host.js";
import { Bare, PAIR_FORM, Vector, build } from "./vector-class.js";
import { FLAT, HEEDS, SOLID, SOLID_FORM } from "./vector-general.js";

const { cos, sin, sqrt } = Math;
const HEEDING_PAIR_FORM = PAIR_FORM | HEEDS;

const statics = {
  /** @type {(angle: number, length?: number) => Vector} */
  fromAngle(angle, length = 1) {
    const x = length * cos(angle);
    const y = length * sin(angle);
    return (x + y) * 0 === 0 ? new Bare(x || 0, y || 0, 0, PAIR_FORM) : build([x, y], 0);
  },

  /** @type {(theta: number, phi: number, length?: number) => Vector} */
  fromAngles(theta, phi, length = 1) {
    return build([length * sin(theta) * sin(phi), -length * cos(theta), length * sin(theta) * cos(phi)], 0);
  },

  random2D() {
    return statics.fromAngle(Math.random() * (2 * Math.PI));
  },

  random3D() {
    const angle = Math.random() * (2 * Math.PI);
    const z = Math.random() * 2 - 1;
    const radius = sqrt(1 - z * z);
    return build([radius * cos(angle), radius * sin(angle), z], 0);
  },

  /** @type {(a: Vector, b: any, target?: Vector) => Vector} */
  add(a, b, target) {
    if (b && a._form & b._form & FLAT && !target) {
      const x = a.x + b.x;
      const y = a.y + b.y;
      if ((x + y) * 0 === 0) return new Bare(x, y, 0, a._form);
    }
    return (target ? target.set(a) : a.copy()).add(b);
  },

  /** @type {(a: Vector, b: any, target?: Vector) => Vector} */
  sub(a, b, target) {
    if (b && a._form & b._form & FLAT && !target) {
      const x = a.x - b.x;
      const y = a.y - b.y;
      if ((x + y) * 0 === 0) return new Bare(x, y, 0, a._form);
    } else if (b && a._form & b._form & SOLID && !target) {
      const x = a.x - b.x;
      const y = a.y - b.y;
      const z = a.z - b.z;
      if ((x + y + z) * 0 === 0) return new Bare(x, y, z, a._form);
    }
    return (target ? target.set(a) : a.copy()).sub(b);
  },

  /** @type {(v: Vector, n: any, target?: Vector) => Vector} */
  mult(v, n, target) {
    if (v._form & FLAT && typeof n === "number" && !target) {
      const x = v.x * n;
      const y = v.y * n;
      if ((x + y) * 0 === 0) return new Bare(x, y, 0, v._form);
    }
    return (target ? target.set(v) : v.copy()).mult(n);
  },

  /** @type {(v: Vector, n: any, target?: Vector) => Vector} */
  div(v, n, target) {
    if (v._form & FLAT && typeof n === "number" && !target) {
      const x = v.x / n;
      const y = v.y / n;
      if ((x + y + n) * 0 === 0) return new Bare(x, y, 0, v._form);
    }
    return (target ? target.set(v) : v.copy()).div(n);
  },

  /** @type {(a: Vector, b: Vector) => number} */
  dist(a, b) {
    if (!(a._form & b._form & FLAT)) return a.dist(b);
    const x = b.x - a.x;
    const y = b.y - a.y;
    return sqrt(x * x + y * y);
  },

  /** @type {(a: any, b: any) => Vector | undefined} */
  rem(a, b) {
    return a instanceof Vector && b instanceof Vector ? a.copy().rem(b) : undefined;
  },

  /** @type {(a: any, b: any) => boolean} */
  equals(a, b) {
    if (Array.isArray(a)) return new Vector().set(a).equals(b);
    return a instanceof Vector && a.equals(b);
  },
};

// The other statics call the method of the same name. Those that would change the vector work on a copy, or on a
// target that follows their other arguments.
Object.assign(
  Vector,
  statics,
  /** @type {Record<string, (v: Vector, ...others: any[]) => unknown>} */ ({
    angleBetween: (a, b) => a.angleBetween(b),
    array: (v) => v.array(),
    copy: (v) => v.copy(),
    cross: (a, b) => a.cross(b),
    dot: (a, b) => a.dot(b),
    heading: (v) => v.heading(),
    mag: (v) => v.mag(),
    magSq: (v) => v.magSq(),
    lerp: (a, b, amount, target) => (target ? target.set(a) : a.copy()).lerp(b, amount),
    limit: (v, most, target) => (target ? target.set(v) : v.copy()).limit(most),
    normalize: (v, target) => (target ? target.set(v) : v.copy()).normalize(),
    reflect: (v, normal, target) => (target ? target.set(v) : v.copy()).reflect(normal),
    rotate: (v, angle, target) => (target ? target.set(v) : v.copy()).rotate(angle),
    setMag: (v, length, target) => (target ? target.set(v) : v.copy()).setMag(length),
    slerp: (a, b, amount, target) => (target ? target.set(a) : a.copy()).slerp(b, amount),
  }),
);

export const functions = {
  /** @type {(...numbers: any[]) => Vector} */
  createVector(...numbers) {
    const x = numbers[0];
    const y = numbers[1];
    // Only a finite number comes through `n - n + n` unchanged, and that is quicker than `typeof`.
    if (numbers.length === 2 && x - x + x === x && y - y + y === y)
      return new Bare(x || 0, y || 0, 0, HEEDING_PAIR_FORM);
    if (numbers.length === 0) return new Bare(0, 0, 0, SOLID_FORM | HEEDS);
    return build(Array.isArray(x) && !world.isVersion1 ? x : numbers, HEEDS);
  },
};

export const classes = { Vector };
