// The slow paths of p5.Vector: any number of dimensions, unusual arguments, and the rules of p5 1.x.
import { fail } from "./errors.js";
import { world } from "./host.js";

/** @typedef {import("./vector-class.js").Vector} Vector */

// A vector's `_form` is eight times its dimensions, plus these flags, so that one `&` tests two vectors at once.
// In 1.x every vector is SOLID.
export const HEEDS = 1; // follows angleMode(), as vectors that descend from createVector() do
export const FLAT = 2;
export const SOLID = 4;
export const FLAT_FORM = 2 * 8 + FLAT;
export const SOLID_FORM = 3 * 8 + SOLID;

/** @param {PropertyDescriptor} each */
const onEachAxis = (each) => ({ x: each, y: each, z: each });
/** In 2.x, a vector that was made from something other than numbers has no components, and setting one does nothing. */
const NO_COMPONENTS = onEachAxis({ get: () => 0, set() {} });
const COMPONENTS = onEachAxis({ value: 0, writable: true });

/** The components after z. @type {WeakMap<Vector, number[]>} */
const tails = new WeakMap();

/** @type {(value: any) => boolean} */
const isVector = (value) => typeof value?._form === "number";

/** The arguments that were given, out of a function's named parameters. @param {any[]} parameters */
export function given(parameters) {
  while (parameters.length > 0 && parameters[parameters.length - 1] === undefined) parameters.pop();
  return parameters;
}

/** @type {(v: Vector) => number[]} */
export function valuesOf(v) {
  const count = v._form >> 3;
  const list = [v.x, v.y, v.z];
  if (count > 3) return list.concat(tails.get(v) ?? []);
  list.length = count;
  return list;
}

/** An array whose changes reach the vector. @type {(v: Vector) => number[]} */
export function liveValuesOf(v) {
  return new Proxy(valuesOf(v), {
    set(list, key, value) {
      Reflect.set(list, key, value);
      store(v, list);
      return true;
    },
  });
}

/** @type {(v: Vector, list: number[]) => void} */
export function store(v, list) {
  const count = world.isVersion1 ? 3 : list.length;
  if (count === 0 || v._form >> 3 === 0) Object.defineProperties(v, count === 0 ? NO_COMPONENTS : COMPONENTS);
  v.x = list[0] ?? 0;
  v.y = list[1] ?? 0;
  v.z = list[2] ?? 0;
  v._form = (v._form & HEEDS) | (count === 2 ? FLAT_FORM : count === 3 ? SOLID_FORM : count * 8);
  if (count <= 3) return;
  if (!tails.has(v)) widen(v);
  tails.set(v, list.slice(3));
}

/** The class's methods name only three numbers, so a longer vector gets methods of its own. @param {Vector} v */
function widen(v) {
  for (const [name, method] of Object.entries({ add, sub, mult, div, dot, lerp })) {
    const value = (/** @type {any[]} */ ...numbers) => method(v, numbers) ?? v;
    Object.defineProperty(v, name, { value, writable: true, configurable: true });
  }
}

/** @type {(v: Vector, numbers: any[]) => void} */
export function initialise(v, numbers) {
  if (world.isVersion1) store(v, [numbers[0] || 0, numbers[1] || 0, numbers[2] || 0]);
  else store(v, numbers.every(Number.isFinite) ? numbers : []);
}

/** The numbers in a vector, an array or the arguments themselves. @type {(parameters: any[]) => number[]} */
function operands(parameters) {
  const first = parameters[0];
  if (isVector(first)) return valuesOf(first);
  return Array.isArray(first) ? first : given(parameters);
}

/** How 1.x reads an operand. @type {(parameters: any[]) => number[]} */
function threeOperands(parameters) {
  const [x, y, z] = operands(parameters);
  return [x || 0, y || 0, z || 0];
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function set(v, parameters) {
  if (world.isVersion1) store(v, threeOperands(parameters));
  else if (isVector(parameters[0])) store(v, valuesOf(parameters[0]));
  else store(v, Array.from(operands(parameters), (n) => n || 0));
}

/**
 * Where the lengths differ, 2.x drops the extra components and 1.x keeps them as they are.
 * @type {(v: Vector, others: number[], operation: (own: number, other: number) => number) => void}
 */
function combine(v, others, operation) {
  const list = valuesOf(v);
  const count = Math.min(list.length, others.length);
  for (let index = 0; index < count; index++) list[index] = operation(list[index], others[index]);
  if (!world.isVersion1) list.length = count;
  store(v, list);
}

/** What to add or subtract, or null to do nothing. @type {(parameters: any[]) => number[] | null} */
function terms(parameters) {
  if (world.isVersion1) return threeOperands(parameters);
  const list = operands(parameters);
  return parameters[0] !== undefined && list.every(Number.isFinite) ? list : null;
}

/** What to multiply or divide by, or null to do nothing. @type {(v: Vector, parameters: any[]) => number[] | null} */
function factors(v, parameters) {
  const list = operands(parameters);
  if (parameters[0] === undefined || !list.every(Number.isFinite)) return null;
  const isForAll = list.length === 1 && (world.isVersion1 || typeof parameters[0] === "number");
  return isForAll ? valuesOf(v).fill(list[0]) : list;
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function add(v, parameters) {
  const list = terms(parameters);
  if (list) combine(v, list, (own, other) => own + other);
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function sub(v, parameters) {
  const list = terms(parameters);
  if (list) combine(v, list, (own, other) => own - other);
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function mult(v, parameters) {
  const list = factors(v, parameters);
  if (list) combine(v, list, (own, other) => own * other);
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function div(v, parameters) {
  const list = factors(v, parameters);
  if (!list) return;
  const areBothFlat = world.isVersion1 && isVector(parameters[0]) && v.z === 0 && list[2] === 0;
  const divisors = list.slice(0, areBothFlat ? 2 : v._form >> 3);
  if (!divisors.includes(0)) combine(v, divisors, (own, other) => own / other);
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function rem(v, parameters) {
  const list = factors(v, parameters);
  if (list) combine(v, list, (own, other) => (other === 0 ? own : own % other));
}

/** @type {(v: Vector, parameters: any[]) => void} */
export function lerp(v, parameters) {
  if (world.isVersion1) {
    const amount = parameters[isVector(parameters[0]) ? 1 : 3];
    const [x, y, z] = isVector(parameters[0]) ? valuesOf(parameters[0]) : parameters;
    combine(v, [x, y, z], (own, other) => own + ((other - own) * amount || 0));
    return;
  }
  const amount = given(parameters).pop();
  const list = terms(parameters);
  if (list && Number.isFinite(amount)) combine(v, list, (own, other) => own + (other - own) * amount);
}

/** @type {(v: Vector, parameters: any[]) => number} */
export function dot(v, parameters) {
  const list = valuesOf(v);
  const isLoose = world.isVersion1 || !isVector(parameters[0]);
  const others = isVector(parameters[0]) ? valuesOf(parameters[0]) : given(parameters);
  const count = Math.min(list.length, others.length);
  let sum = 0;
  for (let index = 0; index < count; index++) sum += list[index] * (isLoose ? others[index] || 0 : others[index]);
  return sum;
}

/** @type {(v: Vector, other: Vector) => number[]} */
export function cross(v, other) {
  const [a, b] = [readable(v), readable(other)];
  return [a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x];
}

/** The components as p5 gives them: 2.x reads NaN as 0. @param {Vector} v */
function readable(v) {
  if (world.isVersion1 || !isVector(v)) return v;
  return { x: v.x || 0, y: v.y || 0, z: v.z || 0 };
}

/** @type {(v: Vector, other: Vector) => number} */
export function dist(v, other) {
  if (!isVector(other)) fail("a vector's dist() needs another vector", "for plain numbers, use dist(x1, y1, x2, y2)");
  if (world.isVersion1) return other.copy().sub(v).mag();
  const list = valuesOf(v);
  const gaps = valuesOf(other).map((n, index) => n - list[index]);
  return Math.sqrt(gaps.slice(0, list.length).reduce((sum, gap) => sum + gap * gap, 0));
}

/** @type {(v: Vector, parameters: any[]) => boolean} */
export function equals(v, parameters) {
  const isList = isVector(parameters[0]) || Array.isArray(parameters[0]);
  const others = world.isVersion1 ? threeOperands(parameters) : isList ? operands(parameters) : parameters;
  return valuesOf(v).every((n, index) => index >= others.length || n === others[index]);
}

/** @param {Vector} v */
export function isInPlane(v) {
  const list = valuesOf(v);
  return list.length >= 2 && list.slice(2).every((n) => n === 0);
}

/** Turns `v` towards `other` about their common normal. @type {(v: Vector, other: Vector, amount: number) => void} */
export function slerp(v, other, amount) {
  if (amount === 0) return;
  if (amount === 1) return void v.set(other);
  const [from, to] = [v.mag(), other.mag()];
  const axis = v.cross(other);
  const axisLength = axis.mag();
  const angle = Math.atan2(axisLength, v.dot(other));
  const hasNoTurn = from * to === 0 || (axisLength === 0 && angle < Math.PI / 2);
  if (hasNoTurn) return void v.mult(1 - amount).add(other.x * amount, other.y * amount, other.z * amount);

  // Between opposite vectors, any axis at right angles will do.
  if (axisLength > 0) axis.div(axisLength);
  else if (v.z === 0 && other.z === 0) axis.set(0, 0, 1);
  else if (v.x !== 0) axis.set(v.y, -v.x, 0).normalize();
  else axis.set(1, 0, 0);

  const growth = 1 - amount + (amount * to) / from;
  const along = growth * Math.cos(amount * angle);
  const across = growth * Math.sin(amount * angle);
  const side = axis.cross(v).array();
  const list = valuesOf(v).map((n, index) => (index < 3 ? n * along + side[index] * across : n));
  store(v, list);
}
