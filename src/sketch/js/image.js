// p5.Image, which may be an animated GIF.
import { host, world } from "./host.js";
import { loaded } from "./loading.js";
import { methods as pixelMethods } from "./pixels.js";
import { load } from "./topics.js";

/** A browser shows a picture with a shorter delay for a tenth of a second. */
const LEAST_DELAY = 20;
const USUAL_DELAY = 100;

/** @typedef {{ id: number, lease: import("./natives.d.ts").Lease, delay: number }} Cell one picture of an image */

/** @param {import("./natives.d.ts").Lease} lease @param {number} delay @returns {Cell} */
const cellOf = (lease, delay) => ({ id: lease(), lease, delay: delay < LEAST_DELAY ? USUAL_DELAY : delay });

export class Image {
  /** @param {number} width @param {number} height @param {number} [density] @param {Cell[]} [cells] */
  constructor(width, height, density = 1, cells = [cellOf(host.createCanvas(width, height, density), 0)]) {
    this.width = width;
    this.height = height;
    /** @type {ArrayLike<number>} */
    this.pixels = [];
    this._density = density;
    this._cells = cells;
    this._shown = 0;
    this._shownSince = world.now;
    this._isPlaying = cells.length > 1;
  }

  /** The canvas of the picture that is due now. */
  get _id() {
    while (this._isPlaying && world.now - this._shownSince >= this._cells[this._shown].delay) {
      this._shownSince += this._cells[this._shown].delay;
      this._shown = (this._shown + 1) % this._cells.length;
    }
    return this._cells[this._shown].id;
  }

  get canvas() {
    return load("graphics.js").nodeOf(this);
  }

  /** A side of 0 keeps the shape. @param {number} width @param {number} height */
  resize(width, height) {
    const factor = width ? width / this.width : height ? height / this.height : 1;
    this.width = Math.floor(width || this.width * factor);
    this.height = Math.floor(height || this.height * factor);
    for (const { id } of this._cells) host.resample(id, this.width, this.height, this._density);
    this.pixels = [];
  }

  /** @param {unknown} [mask] */
  mask(mask = this) {
    for (const { id } of this._cells) host.mask(id, mask);
  }

  /** The same pixels, as a smaller or a larger image. @param {number} [density] */
  pixelDensity(density) {
    if (density === undefined) return this._density;
    const wanted = density > 0 ? density : 1;
    const [width, height] = [this.width, this.height].map((side) => side * (this._density / wanted));
    for (const { id } of this._cells) host.resample(id, width, height, wanted);
    return Object.assign(this, { width, height, _density: wanted });
  }

  save() {}

  numFrames() {
    return this._cells.length > 1 ? this._cells.length : undefined;
  }

  getCurrentFrame() {
    const id = this._id;
    return this._cells.length > 1 ? this._cells.findIndex((cell) => cell.id === id) : undefined;
  }

  /** @param {number} number */
  setFrame(number) {
    if (!this._cells[number]) return;
    this._shown = Number(number);
    this._shownSince = world.now;
  }

  reset() {
    this.setFrame(0);
    this.play();
  }

  play() {
    if (!this._isPlaying) this._shownSince = world.now;
    this._isPlaying = this._cells.length > 1;
  }

  pause() {
    this._shown = this.getCurrentFrame() ?? 0;
    this._isPlaying = false;
  }

  /** @param {number} delay @param {number} [number] without it, every picture */
  delay(delay, number) {
    for (const cell of number === undefined ? this._cells : this._cells.slice(number, number + 1))
      cell.delay = delay >= 1 ? delay : 1;
  }
}

Object.assign(Image.prototype, pixelMethods);

export const functions = {
  /** @param {number} width @param {number} height */
  createImage: (width, height) => new Image(width, height),
  /** @param {string} path @param {unknown[]} callbacks */
  loadImage: (path, ...callbacks) =>
    loaded(() => {
      const [width, height, pictures] = host.readImage(path);
      return new Image(
        width,
        height,
        1,
        pictures.map((picture) => cellOf(...picture)),
      );
    }, callbacks),
};

export const classes = { Image };
