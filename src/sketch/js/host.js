// The way to Rust, and the few facts that all the topics share.

/** The global object, which holds whatever a sketch has declared. @type {any} */
export const scope = globalThis;

/** @type {import("./natives.d.ts").Host} */
export const host = scope.__host;
delete scope.__host;

export const world = {
  isVersion1: host.isVersion1,
  inDegrees: false,
  /** The scripted clock, in milliseconds. */
  now: 0,
  pageElements: host.pageElements,
  /** The one instance of p5, once there is any. @type {any} */
  sketch: null,
  isGlobal: false,
};

/** Where the sketch's own functions are, such as `draw`. */
export const sketchScope = () => (world.isGlobal ? scope : world.sketch);

/**
 * Sets one of p5's variables, such as `width`, on the sketch or on a p5.Graphics.
 * @param {any} owner @param {string} name @param {unknown} value
 */
export function setVariable(owner, name, value) {
  owner[name] = value;
  if (world.isGlobal && owner === world.sketch) scope[name] = value;
}
