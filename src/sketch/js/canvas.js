// The sketch's canvas and p5.Graphics: making and resizing them, and the calls that wrap their natives.
import { refuse } from "./errors.js";
import { host, setVariable, world } from "./host.js";
import { defineLazily, load, prototype } from "./topics.js";

/**
 * Gives the sketch or a p5.Graphics its canvas, and p5's drawing functions for it.
 * @param {any} owner @param {number} width @param {number} height @param {number} density
 */
export function attachCanvas(owner, width, height, density) {
  const lease = host.createCanvas(width, height, density);
  Object.assign(owner, { _lease: lease, _id: lease(), _density: density, width, height, pixels: [] });
  host.bind(owner, owner._id);
  defineLazily(owner, "drawingContext", () => new (load("context.js").DrawingContext)(owner));
  defineLazily(owner, "canvas", () => load("graphics.js").nodeOf(owner));
}

/** @param {any} owner @param {number} width @param {number} height @param {number} [density] */
function resize(owner, width, height, density = owner._density) {
  host.resize(owner._id, width, height, density, owner === world.sketch);
  owner._density = density;
  // Its stack tells the line, should a later frame change the figure's size.
  owner._resize = new Error();
  setVariable(owner, "width", width);
  setVariable(owner, "height", height);
  setVariable(owner, "pixels", []);
}

/** @param {string} call @param {unknown} renderer */
export function requireFlat(call, renderer) {
  if (typeof renderer === "string" && renderer.startsWith("web")) {
    refuse(`${call}(…, ${renderer.toUpperCase()})`, "only p5's 2D drawing is supported, not WebGL");
  }
}

/**
 * What `createCanvas` gives. Few sketches use it, so it becomes a p5.Element only when one does.
 * @param {any} sketch
 */
function elementStandIn(sketch) {
  const real = () => (sketch._element ??= load("graphics.js").canvasElement(sketch));
  return new Proxy(
    {},
    {
      get: (_, key) => real()[key],
      set: (_, key, value) => Reflect.set(real(), key, value),
      getPrototypeOf: () => Object.getPrototypeOf(real()),
    },
  );
}

/** @type {Record<string, (this: any, ...values: any[]) => unknown>} */
export const methods = {
  createCanvas(width = 100, height = 100, renderer) {
    requireFlat("createCanvas", renderer);
    // p5 1 keeps its density and its modes, though its canvas is new.
    resize(this, width, height, world.isVersion1 ? this._density : 1);
    host.resetSettings(this._id, world.isVersion1);
    return elementStandIn(this);
  },
  resizeCanvas(width, height, skipsDraw) {
    resize(this, width, height);
    if (!skipsDraw && this === world.sketch) this.redraw();
  },
  pixelDensity(density) {
    if (typeof density !== "number") return this._density;
    resize(this, this.width, this.height, density);
    return this;
  },
  clip(draw, options) {
    this.beginClip(options);
    draw();
    this.endClip();
  },
  splineProperties(properties) {
    if (!properties) return { ends: this.splineProperty("ends"), tightness: this.splineProperty("tightness") };
    for (const name in properties) this.splineProperty(name, properties[name]);
    return this;
  },
  worldToScreen(x, y) {
    const [a, b, c, d, e, f] = matrixOf(this);
    if (typeof x === "object") ({ x, y } = x);
    return prototype.createVector(a * x + c * y + e, b * x + d * y + f, 0);
  },
  screenToWorld(x, y) {
    const [a, b, c, d, e, f] = matrixOf(this);
    if (typeof x === "object") ({ x, y } = x);
    const area = a * d - b * c;
    return prototype.createVector((d * (x - e) - c * (y - f)) / area, (a * (y - f) - b * (x - e)) / area, 0);
  },
};

/** @param {any} owner @returns {number[]} */
const matrixOf = (owner) =>
  host.contextProperties.matrix(owner._id).map((/** @type {number} */ part) => part / owner._density);
