// Loads each topic when a sketch first uses one of its names. Until then, a stand-in has each name.
import { host, scope, world } from "./host.js";

/** What all sketches and all p5.Graphics inherit. @type {Record<string, any>} */
export const prototype = {};
/** The functions that work without being bound to a sketch. @type {Set<unknown>} */
export const unbound = new Set();
/** @type {Record<string, Function>} */
const standIns = {};
/** @type {Map<string, any>} */
const modules = new Map();

/** Gives a topic's module, and puts its functions in the place of their stand-ins. @param {string} file */
export function load(file) {
  let module = modules.get(file);
  if (module) return module;
  modules.set(file, (module = host.load(file)));
  for (const name in module.functions) {
    unbound.add(module.functions[name]);
    replaceStandIn(name, module.functions[name]);
  }
  for (const name in module.methods) replaceStandIn(name, module.methods[name]);
  return module;
}

/** A topic's module, if the sketch has used it. @param {string} file */
export const ifLoaded = (file) => modules.get(file);

/** An add-on's or a sketch's own function of that name stays. @param {string} name @param {Function} real */
function replaceStandIn(name, real) {
  if (prototype[name] === standIns[name]) prototype[name] = real;
  if (world.isGlobal && scope[name] === standIns[name]) scope[name] = forGlobalUse(real);
}

/** @param {Function} method */
export const forGlobalUse = (method) => (unbound.has(method) ? method : method.bind(world.sketch));

/** @param {string} name @param {Function} standIn */
function addStandIn(name, standIn) {
  prototype[name] = standIns[name] = standIn;
  unbound.add(standIn);
}

/**
 * Gives an object a property that is worked out when it is first read, unless it is set before.
 * @param {object} owner @param {string} name @param {() => unknown} make
 */
export function defineLazily(owner, name, make) {
  /** @param {unknown} value */
  const set = (value) => {
    Object.defineProperty(owner, name, { value, writable: true, configurable: true });
    return value;
  };
  Object.defineProperty(owner, name, { get: () => set(make()), set, configurable: true });
}

/** @param {Function} p5 */
export function declareTopics(p5) {
  for (const file in host.topics) {
    for (const name of host.topics[file].split(" ")) {
      if (name.startsWith("p5.")) defineLazily(p5, name.slice(3), () => load(file).classes[name.slice(3)]);
      else if (name.startsWith("window.")) defineLazily(scope, name.slice(7), () => load(file).globals[name.slice(7)]);
      else addStandIn(name, standInFor(file, name));
    }
  }
  for (const name of host.refused.split(" ")) {
    // It must work with `new` too.
    const refuse = function () {
      host.refuseName(name);
    };
    if (name.startsWith("p5.")) Reflect.set(p5, name.slice(3), refuse);
    else if (name.startsWith("window.")) scope[name.slice(7)] = refuse;
    else addStandIn(name, refuse);
  }
}

/** @param {string} file @param {string} name */
function standInFor(file, name) {
  /** @this {any} @param {unknown[]} values */
  return function (...values) {
    const module = load(file);
    return (module.functions?.[name] ?? module.methods[name]).apply(this?._id ? this : world.sketch, values);
  };
}
