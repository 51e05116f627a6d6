// Reading and changing pixels, which the sketch's canvas, p5.Graphics and p5.Image all do alike.
import { host, setVariable, world } from "./host.js";
import { load } from "./topics.js";

const context = host.contextProperties;

/** The width and the height of a canvas's `pixels`. @param {any} owner */
const sizeOf = (owner) => [owner.width, owner.height].map((side) => Math.max(Math.floor(side * owner._density), 1));

/**
 * Puts bytes on a canvas as they are, with no blending.
 * @param {any} owner
 * @param {any} bytes
 * @param {number} width of their rows
 * @param {number[]} place and then the part to write
 */
export function writeBytes(owner, bytes, width, place) {
  const plain = ArrayBuffer.isView(bytes) ? bytes : Uint8ClampedArray.from(bytes);
  // Rust can take text from the engine safely, but not a typed array.
  const text = /** @type {any} */ (new Uint8Array(plain.buffer, plain.byteOffset, plain.byteLength)).toBase64();
  host.writePixels(owner._id, text, width, ...place);
}

/** @type {Record<string, (this: any, ...values: any[]) => any>} */
export const methods = {
  loadPixels() {
    setVariable(this, "pixels", new Uint8ClampedArray(host.readPixels(this._id)));
  },
  updatePixels(x = 0, y = 0, width, height) {
    const part = [x, y, width ?? this.width, height ?? this.height].map((length) => Math.ceil(length * this._density));
    if (this.pixels.length > 0) writeBytes(this, this.pixels, sizeOf(this)[0], [0, 0, ...part]);
  },
  get(x, y, width, height) {
    if (x !== undefined && width === undefined) return host.pixelAt(this._id, x, y);
    const part = x === undefined ? [0, 0, this.width, this.height] : [x, y, width, height];
    const size = part.slice(2).map(Math.floor);
    const image = new (load("image.js").Image)(...size, this._density);
    host.copy(image._id, this, ...part, 0, 0, ...size);
    return image;
  },
  set(x, y, value) {
    const [left, top] = [Math.floor(x), Math.floor(y)];
    if (value?._id) return setImage(this, left, top, value);
    if (this.pixels.length === 0) this.loadPixels();
    const bytes = typeof value === "number" ? [value, value, value, 255] : (value.levels ?? value);
    const density = this._density;
    const [row, column] = sizeOf(this);
    for (let down = 0; down < Math.min(density, column); down++) {
      for (let across = 0; across < Math.min(density, row); across++) {
        const start = 4 * ((top * density + down) * row + left * density + across);
        for (let channel = 0; channel < 4; channel++) this.pixels[start + channel] = bytes[channel];
      }
    }
  },
  copy(...values) {
    host.copy(this._id, ...(values.length < 9 ? [this, ...values] : values));
  },
  blend(...values) {
    const before = context.globalCompositeOperation(this._id);
    context.globalCompositeOperation(this._id, values.pop());
    methods.copy.apply(this, values);
    context.globalCompositeOperation(this._id, before);
  },
  filter(kind, amount, usesShader) {
    if (typeof amount === "boolean") [amount, usesShader] = [undefined, amount];
    const isImage = !this.createCanvas;
    host.filter(this._id, kind, amount, !isImage && (usesShader ?? (!world.isVersion1 || this === world.sketch)));
  },
};

/** @param {any} owner @param {number} x @param {number} y @param {any} image */
function setImage(owner, x, y, image) {
  const matrix = context.matrix(owner._id);
  context.matrix(owner._id, owner._density, 0, 0, owner._density, 0, 0);
  host.contextMethods.clearRect(owner._id, x, y, image.width, image.height);
  host.copy(owner._id, image, 0, 0, image.width, image.height, x, y, image.width, image.height);
  context.matrix(owner._id, ...matrix);
  // Or else `updatePixels` would put back what was there before.
  if (owner.pixels.length > 0) owner.loadPixels();
}
