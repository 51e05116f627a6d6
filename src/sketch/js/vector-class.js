// The methods of p5.Vector. The usual cases are written out flat, because a call costs more than the arithmetic.
import { fail } from "./errors.js";
import { world } from "./host.js";
import { FLAT, FLAT_FORM, HEEDS, SOLID, SOLID_FORM } from "./vector-general.js";
import * as general from "./vector-general.js";

const { abs, atan2, cos, sin, sqrt } = Math;
export const PAIR_FORM = world.isVersion1 ? SOLID_FORM : FLAT_FORM;
const BOTH = FLAT | SOLID;
const RADIANS_IN_A_DEGREE = Math.PI / 180;
const DEGREES_IN_A_RADIAN = 180 / Math.PI;

// Throughout, `n * 0 === 0` asks whether n is finite, without a call.
export class Vector {
  /** @param {any[]} numbers */
  constructor(...numbers) {
    this.x = 0;
    this.y = 0;
    this.z = 0;
    this._form = PAIR_FORM;
    const x = numbers[0];
    const y = numbers[1];
    if (numbers.length === 2 && typeof x === "number" && typeof y === "number" && (x + y) * 0 === 0) {
      this.x = x || 0;
      this.y = y || 0;
    } else general.initialise(this, numbers);
  }

  get dimensions() {
    return general.valuesOf(this).length;
  }

  get values() {
    return general.liveValuesOf(this);
  }

  set values(list) {
    general.store(this, list);
  }

  get w() {
    return general.valuesOf(this)[3] || 0;
  }

  set w(value) {
    if (world.isVersion1) Object.defineProperty(this, "w", { value, writable: true, enumerable: true });
    else this.setValue(3, value);
  }

  get isVector() {
    return true;
  }

  /** @param {number} index */
  getValue(index) {
    return general.valuesOf(this)[index];
  }

  /** @type {(index: number, value: number) => void} */
  setValue(index, value) {
    const list = general.valuesOf(this);
    if (!(index in list)) return;
    list[index] = value;
    general.store(this, list);
  }

  toString() {
    const list = general.valuesOf(this).join(", ");
    return world.isVersion1 ? `p5.Vector Object : [${list}]` : `vector[${list}]`;
  }

  array() {
    return [this.x || 0, this.y || 0, this.z || 0];
  }

  /** @type {(...numbers: any[]) => Vector} */
  set(x, y, z, n4, n5, n6, n7, n8, n9) {
    if (typeof x === "number" && typeof y === "number" && z === undefined && this._form & PAIR_FORM & BOTH) {
      this.x = x || 0;
      this.y = y || 0;
      this.z = 0;
    } else if (x && x._form & this._form & BOTH && (x.x + x.y + x.z) * 0 === 0) {
      this.x = x.x;
      this.y = x.y;
      this.z = x.z;
    } else general.set(this, atMostEight([x, y, z, n4, n5, n6, n7, n8, n9]));
    return this;
  }

  /** @returns {Vector} */
  copy() {
    const x = this.x;
    const y = this.y;
    if (this._form & FLAT && (x + y) * 0 === 0) return new Bare(x, y, 0, this._form);
    if (this._form & SOLID && (x + y + this.z) * 0 === 0) return new Bare(x || 0, y || 0, this.z || 0, this._form);
    return build(general.valuesOf(this), this._form);
  }

  /** @type {(x?: any, y?: any, z?: any) => Vector} */
  add(v, y, z) {
    if (v && this._form & v._form & FLAT && (v.x + v.y) * 0 === 0) {
      this.x += v.x;
      this.y += v.y;
    } else if (v && this._form & v._form & SOLID && (v.x + v.y + v.z) * 0 === 0) {
      this.x += v.x;
      this.y += v.y;
      this.z += v.z;
    } else if (typeof v === "number" && typeof y === "number" && z === undefined && this._form & FLAT) {
      if ((v + y) * 0 !== 0) return this;
      this.x += v;
      this.y += y;
    } else if (v && ((this._form ^ v._form) & BOTH) === BOTH && (v.x + v.y + v.z) * 0 === 0) {
      flatten(this, this.x + v.x, this.y + v.y);
    } else general.add(this, [v, y, z]);
    return this;
  }

  /** @type {(x?: any, y?: any, z?: any) => Vector} */
  sub(v, y, z) {
    if (v && this._form & v._form & FLAT && (v.x + v.y) * 0 === 0) {
      this.x -= v.x;
      this.y -= v.y;
    } else if (v && this._form & v._form & SOLID && (v.x + v.y + v.z) * 0 === 0) {
      this.x -= v.x;
      this.y -= v.y;
      this.z -= v.z;
    } else if (typeof v === "number" && typeof y === "number" && z === undefined && this._form & FLAT) {
      if ((v + y) * 0 !== 0) return this;
      this.x -= v;
      this.y -= y;
    } else if (v && ((this._form ^ v._form) & BOTH) === BOTH && (v.x + v.y + v.z) * 0 === 0) {
      flatten(this, this.x - v.x, this.y - v.y);
    } else general.sub(this, [v, y, z]);
    return this;
  }

  /** @type {(x?: any, y?: any, z?: any) => Vector} */
  mult(n, y, z) {
    if (typeof n !== "number" || y !== undefined || n * 0 !== 0) general.mult(this, [n, y, z]);
    else if (this._form & FLAT) {
      this.x *= n;
      this.y *= n;
    } else if (this._form & SOLID) {
      this.x *= n;
      this.y *= n;
      this.z *= n;
    } else general.mult(this, [n]);
    return this;
  }

  /** @type {(x?: any, y?: any, z?: any) => Vector} */
  div(n, y, z) {
    // n / n is 1 unless n is zero or not finite.
    if (typeof n !== "number" || y !== undefined || n / n !== 1) general.div(this, [n, y, z]);
    else if (this._form & FLAT) {
      this.x /= n;
      this.y /= n;
    } else if (this._form & SOLID) {
      this.x /= n;
      this.y /= n;
      this.z /= n;
    } else general.div(this, [n]);
    return this;
  }

  /** @type {(...divisors: any[]) => Vector} */
  rem(...divisors) {
    general.rem(this, divisors);
    return this;
  }

  /** @returns {number} */
  magSq() {
    if (this._form & FLAT) return this.x * this.x + this.y * this.y;
    if (this._form & SOLID) return this.x * this.x + this.y * this.y + this.z * this.z;
    return general.dot(this, [this]);
  }

  mag() {
    return sqrt(this._form & FLAT ? this.x * this.x + this.y * this.y : this.magSq());
  }

  /** @type {(x?: any, y?: any, z?: any) => number} */
  dot(v, y, z) {
    if (v && this._form & v._form & FLAT) return 0 + this.x * v.x + this.y * v.y;
    if (v && this._form & v._form & SOLID && (v.x + v.y + v.z) * 0 === 0) {
      return 0 + this.x * v.x + this.y * v.y + this.z * v.z;
    }
    return general.dot(this, [v, y, z]);
  }

  /** @type {(v: Vector) => Vector} */
  cross(v) {
    return build(general.cross(this, v), this._form);
  }

  /** @type {(v: Vector) => number} */
  dist(v) {
    const x = v.x - this.x;
    const y = v.y - this.y;
    if (this._form & v._form & FLAT) return sqrt(x * x + y * y);
    const z = v.z - this.z;
    if (this._form & v._form & SOLID && (x + y + z) * 0 === 0) return sqrt(x * x + y * y + z * z);
    return ((this._form ^ v._form) & BOTH) === BOTH ? sqrt(x * x + y * y) : general.dist(this, v);
  }

  /** @returns {Vector} */
  normalize() {
    if (!(this._form & FLAT)) return this.mult(1 / sqrt(this.magSq()));
    const scale = 1 / sqrt(this.x * this.x + this.y * this.y);
    if (scale * 0 === 0) {
      this.x *= scale;
      this.y *= scale;
    }
    return this;
  }

  /** @type {(length: number) => Vector} */
  setMag(length) {
    if (this._form & FLAT && typeof length === "number") {
      const scale = 1 / sqrt(this.x * this.x + this.y * this.y);
      if ((scale + length) * 0 === 0) {
        this.x = this.x * scale * length;
        this.y = this.y * scale * length;
        return this;
      }
    }
    return this.normalize().mult(length);
  }

  /** @type {(most: number) => Vector} */
  limit(most) {
    const square = this._form & FLAT ? this.x * this.x + this.y * this.y : this.magSq();
    if (square > most * most) {
      const length = sqrt(square);
      if (!(this._form & FLAT && typeof most === "number" && square * 0 === 0)) return this.div(length).mult(most);
      this.x = (this.x / length) * most;
      this.y = (this.y / length) * most;
    }
    return this;
  }

  heading() {
    const angle = world.isVersion1 ? atan2(this.y, this.x) : atan2(this.y || 0, this.x || 0);
    return world.inDegrees && this._form & HEEDS ? angle * DEGREES_IN_A_RADIAN : angle;
  }

  /** @type {(angle: number) => Vector} */
  setHeading(angle) {
    // p5 2.4 takes radians here whatever the angle mode, and leaves alone a vector that is not in the plane.
    if (world.isVersion1) return point(this, toRadians(this, angle));
    return this._form & FLAT || general.isInPlane(this) ? point(this, angle) : this;
  }

  /** @type {(angle: number) => Vector} */
  rotate(angle) {
    return point(this, toRadians(this, this.heading() + angle));
  }

  /** @type {(v: Vector) => number} */
  angleBetween(v) {
    if (this.magSq() * v.magSq() === 0) return NaN;
    const normal = this.cross(v);
    const angle = atan2(normal.mag(), this.dot(v)) * (normal.z < 0 ? -1 : 1);
    return world.inDegrees && this._form & HEEDS ? angle * DEGREES_IN_A_RADIAN : angle;
  }

  /** @type {(x?: any, y?: any, z?: any, amount?: any) => Vector} */
  lerp(v, amount, third, fourth) {
    if (v && this._form & v._form & FLAT && typeof amount === "number" && (v.x + v.y + amount) * 0 === 0) {
      this.x += (v.x - this.x) * amount;
      this.y += (v.y - this.y) * amount;
    } else general.lerp(this, [v, amount, third, fourth]);
    return this;
  }

  /** @type {(v: Vector, amount: number) => Vector} */
  slerp(v, amount) {
    general.slerp(this, v, amount);
    return this;
  }

  /** @type {(normal: Vector) => Vector} */
  reflect(normal) {
    const unit = normal.copy().normalize();
    return this.sub(unit.mult(2 * this.dot(unit)));
  }

  /** @type {(...other: any[]) => boolean} */
  equals(...other) {
    return general.equals(this, other);
  }

  /** @returns {Vector} */
  clampToZero() {
    const clamped = general.valuesOf(this).map((n) => (abs(n || 0) <= Number.EPSILON ? 0 : n));
    general.store(this, clamped);
    return this;
  }
}

/** Makes a Vector with no checks. @type {new (x: number, y: number, z: number, form: number) => Vector} */
export const Bare = /** @type {any} */ (
  /** @type {(this: Vector, ...fields: number[]) => void} */
  function (x, y, z, form) {
    this.x = x;
    this.y = y;
    this.z = z;
    this._form = form;
  }
);
Bare.prototype = Vector.prototype;

// QuickJS forgets a shape that no object has, and would remake those that a vector passes through as it is built.
export const shapeKeepers = [{}, { x: 0 }, { x: 0, y: 0 }, { x: 0, y: 0, z: 0 }, new Bare(0, 0, 0, 0)].map((fields) =>
  Object.assign(Object.create(Vector.prototype), fields),
);

/** `createVector()` has three dimensions until it meets a 2D vector. @type {(v: Vector, ...to: number[]) => void} */
function flatten(v, x, y) {
  v.x = x;
  v.y = y;
  v.z = 0;
  v._form = FLAT_FORM | (v._form & HEEDS);
}

/** @type {(numbers: any[], form: number) => Vector} */
export function build(numbers, form) {
  const v = new Bare(0, 0, 0, SOLID_FORM | (form & HEEDS));
  general.initialise(v, numbers);
  return v;
}

/** @type {(v: Vector, angle: number) => number} */
function toRadians(v, angle) {
  return world.inDegrees && v._form & HEEDS ? angle * RADIANS_IN_A_DEGREE : angle;
}

/** @type {(v: Vector, angle: number) => Vector} */
function point(v, angle) {
  const length = v.mag();
  if (v._form & BOTH) {
    v.x = cos(angle) * length;
    v.y = sin(angle) * length;
  } else {
    v.setValue(0, cos(angle) * length);
    v.setValue(1, sin(angle) * length);
  }
  return v;
}

/** Rest parameters would make an array on every call, so the hot functions name theirs. @param {any[]} numbers */
function atMostEight(numbers) {
  if (numbers[8] !== undefined) fail("a vector takes at most 8 separate numbers", "pass them as one array");
  return general.given(numbers);
}
