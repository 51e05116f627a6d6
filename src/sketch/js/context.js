// `drawingContext`: the browser's 2D context, on the same settings and the same canvas as p5's own calls.
import { fail, refuse } from "./errors.js";
import { host } from "./host.js";
import { load } from "./topics.js";

const { fillStyle, strokeStyle, lineDash, matrix, blur, ...plainProperties } = host.contextProperties;
const TEXT_PROPERTIES = [
  "font",
  "textAlign",
  "textBaseline",
  "letterSpacing",
  "wordSpacing",
  "direction",
  "fontKerning",
  "fontStretch",
  "fontVariantCaps",
];
const PATH_STEPS = [
  "moveTo",
  "lineTo",
  "quadraticCurveTo",
  "bezierCurveTo",
  "arc",
  "arcTo",
  "ellipse",
  "rect",
  "roundRect",
  "closePath",
];

let lastGradient = 0;

class CanvasGradient {
  /** @param {any} owner @param {number[]} course */
  constructor(owner, course) {
    if (!course.every(Number.isFinite))
      fail("a gradient needs finite numbers", "look for one that is undefined or NaN");
    this._number = ++lastGradient;
    this._owner = owner;
    this._course = course;
    /** The place and the bytes of each stop, in turn. @type {number[]} */
    this._stops = [];
  }

  /** @param {number} place @param {any} colour */
  addColorStop(place, colour) {
    if (!(place >= 0 && place <= 1)) fail(`a colour stop cannot be at ${place}`, "give a place from 0 to 1");
    this._stops.push(place, colour._bytes ?? host.readColour(this._owner._id, String(colour))[5]);
    // It may be in use already.
    for (const style of [fillStyle, strokeStyle])
      if (style(this._owner._id) === this._number) this._use(style, this._owner._id);
  }

  /** @param {import("./natives.d.ts").ById} style @param {number} id */
  _use(style, id) {
    style(id, this._number, this._course, this._stops);
  }
}

/** Remembers the steps of a path, to be taken when it is drawn. */
class Path2D {
  /** @param {Path2D | string} [other] */
  constructor(other) {
    if (typeof other === "string") refuse("new Path2D(text)", "SVG's path data is not read");
    /** @type {[string, unknown[]][]} */
    this._steps = [...(other?._steps ?? [])];
  }
}

for (const name of PATH_STEPS) {
  /** @this {Path2D} @param {unknown[]} values */
  const remember = function (...values) {
    this._steps.push([name, values]);
  };
  Reflect.set(Path2D.prototype, name, remember);
}

export class DrawingContext {
  /** @param {any} owner */
  constructor(owner) {
    this._owner = owner;
    /** The last two that were set. @type {Map<Function, CanvasGradient>} */
    this._gradients = new Map();
  }

  get canvas() {
    return this._owner.canvas;
  }

  get filter() {
    const deviation = blur(this._owner._id);
    return deviation > 0 ? `blur(${deviation}px)` : "none";
  }

  set filter(css) {
    const [, deviation] = /^\s*blur\(\s*([\d.e-]+)(?:px)?\s*\)\s*$/.exec(css === "none" ? "blur(0)" : css) ?? [];
    blur(this._owner._id, deviation ?? refuse(`filter = "${css}"`, "the only filter of a context is one blur() in px"));
  }

  save() {
    this._owner.push();
  }

  restore() {
    this._owner.pop();
  }

  /** @param {number[]} lengths */
  setLineDash(lengths) {
    lineDash(this._owner._id, lengths);
  }

  getLineDash() {
    return lineDash(this._owner._id);
  }

  /** @param {number[]} parts */
  transform(...parts) {
    this._owner.applyMatrix(...parts);
  }

  /** @param {number} x @param {number} y */
  translate(x, y) {
    this.transform(1, 0, 0, 1, x, y);
  }

  /** @param {number} x @param {number} y */
  scale(x, y) {
    this.transform(x, 0, 0, y, 0, 0);
  }

  /** @param {number} radians */
  rotate(radians) {
    this.transform(Math.cos(radians), Math.sin(radians), -Math.sin(radians), Math.cos(radians), 0, 0);
  }

  /** @param {any[]} parts six numbers, or what `getTransform` gave */
  setTransform(...parts) {
    const { a = 1, b = 0, c = 0, d = 1, e = 0, f = 0 } = parts[0] ?? {};
    matrix(this._owner._id, ...(parts.length === 6 ? parts : [a, b, c, d, e, f]));
  }

  resetTransform() {
    this.setTransform();
  }

  getTransform() {
    const [a, b, c, d, e, f] = matrix(this._owner._id);
    return { a, b, c, d, e, f };
  }

  /** @type {(x0: number, y0: number, x1: number, y1: number) => CanvasGradient} */
  createLinearGradient(x0, y0, x1, y1) {
    return new CanvasGradient(this._owner, [x0, y0, x1, y1]);
  }

  /** @type {(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number) => CanvasGradient} */
  createRadialGradient(x0, y0, r0, x1, y1, r1) {
    return new CanvasGradient(this._owner, [x0, y0, r0, x1, y1, r1]);
  }

  /** @type {(angle: number, x: number, y: number) => CanvasGradient} */
  createConicGradient(angle, x, y) {
    return new CanvasGradient(this._owner, [angle, x, y]);
  }

  /** @param {string} text */
  measureText(text) {
    const owner = this._owner;
    return {
      width: owner.fontWidth(text),
      actualBoundingBoxAscent: owner.textAscent(text),
      actualBoundingBoxDescent: owner.textDescent(text),
      fontBoundingBoxAscent: owner.fontAscent(),
      fontBoundingBoxDescent: owner.fontDescent(),
    };
  }

  /** @param {any} source @param {number[]} numbers */
  drawImage(source, ...numbers) {
    const size = [source.width, source.height];
    const all = numbers.length === 8 ? numbers : [0, 0, ...size, ...numbers, ...size];
    host.copy(this._owner._id, source, ...all.slice(0, 8));
  }

  /** @param {number} width @param {number} height */
  createImageData(width, height) {
    return { width, height, data: new Uint8ClampedArray(4 * width * height) };
  }

  /** @param {number[]} part its corner and its size */
  getImageData(...part) {
    const image = this._owner.get(...part.map((length) => length / this._owner._density));
    image.loadPixels();
    return { width: part[2], height: part[3], data: image.pixels };
  }

  /**
   * @param {{ width: number, height: number, data: unknown }} image
   * @param {number} x
   * @param {number} y
   * @param {number[]} part
   */
  putImageData({ width, height, data }, x, y, ...part) {
    load("pixels.js").writeBytes(this._owner, data, width, [x, y, ...(part.length ? part : [0, 0, width, height])]);
  }
}

/** @param {string} name @param {(this: DrawingContext, ...value: any[]) => unknown} access */
const defineProperty = (name, access) =>
  Object.defineProperty(DrawingContext.prototype, name, { get: access, set: access });

for (const [name, native] of Object.entries(plainProperties)) {
  defineProperty(name, function (...value) {
    return native(this._owner._id, ...value);
  });
}
for (const name of TEXT_PROPERTIES) {
  defineProperty(name, function (...value) {
    return load("font.js").TEXT_SETTINGS[name](this._owner, ...value);
  });
}
for (const [name, style] of Object.entries({ fillStyle, strokeStyle })) {
  defineProperty(name, function (...value) {
    if (value[0] instanceof CanvasGradient) {
      this._gradients.set(style, value[0]);
      return value[0]._use(style, this._owner._id);
    }
    const now = style(this._owner._id, ...value);
    return typeof now === "number" ? this._gradients.get(style) : now;
  });
}
for (const [name, native] of Object.entries(host.contextMethods)) {
  /** @this {DrawingContext} @param {unknown[]} values */
  const method = function (...values) {
    const id = this._owner._id;
    if (values[0] instanceof Path2D) {
      host.contextMethods.beginPath(id);
      for (const [step, numbers] of /** @type {Path2D} */ (values.shift())._steps)
        host.contextMethods[step](id, ...numbers);
    }
    return native(id, ...values);
  };
  Reflect.set(DrawingContext.prototype, name, method);
}
for (const name of ["createPattern", "isPointInPath", "isPointInStroke"]) {
  Reflect.set(DrawingContext.prototype, name, () => host.refuseName(`drawingContext.${name}`));
}

export const globals = { Path2D };
