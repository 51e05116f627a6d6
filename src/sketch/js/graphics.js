// p5.Graphics, and the page element that stands for a canvas.
import { attachCanvas, requireFlat } from "./canvas.js";
import { Element } from "./element.js";
import { host, world } from "./host.js";
import { createNode } from "./page.js";
import { prototype } from "./topics.js";

/** The `<canvas>` of the sketch, of a p5.Graphics or of a p5.Image. @param {any} owner */
export function nodeOf(owner) {
  owner._node ??= Object.defineProperties(createNode("canvas"), {
    _id: { get: () => owner._id },
    width: { get: () => Math.floor(owner.width * owner._density) },
    height: { get: () => Math.floor(owner.height * owner._density) },
    getContext: { value: (/** @type {string} */ kind) => requireFlat("getContext", kind) ?? owner.drawingContext },
  });
  // The page must not keep alive a canvas that the sketch has lost.
  if (owner !== world.sketch) owner._node.remove();
  return owner._node;
}

/** @param {any} sketch */
export function canvasElement(sketch) {
  /** @param {string} name */
  const shared = (name) => ({ get: () => sketch[name] });
  const names = ["_id", "width", "height", "canvas", "drawingContext"];
  return Object.defineProperties(
    new Element(nodeOf(sketch)),
    Object.fromEntries(names.map((name) => [name, shared(name)])),
  );
}

/**
 * A canvas apart from the sketch's, with all of p5's functions.
 * @this {any}
 * @param {number} width
 * @param {number} height
 */
function Graphics(width, height) {
  attachCanvas(this, width, height, world.sketch._density);
  Object.assign(this, host.functions, { elt: nodeOf(this), _events: {} });
}

const elementMethods = Object.getOwnPropertyDescriptors(Element.prototype);
Graphics.prototype = Object.assign(Object.create(prototype, elementMethods), {
  constructor: Graphics,
  /** @this {any} */
  reset() {
    this.resetMatrix();
  },
});

export const functions = {
  /** @param {number} width @param {number} height @param {unknown} renderer */
  createGraphics(width, height, renderer) {
    requireFlat("createGraphics", renderer);
    return Reflect.construct(Graphics, [width, height]);
  },
};

export const classes = { Graphics };
