// Shows a figure's pictures on a canvas, and tells where on them the pointer is.
import { find } from "./helpers.js";

/** @import { Panel, PictureFile, PictureName, View } from "./server.js" */
/** @typedef {{ revision: string, name: PictureName, file: PictureFile }} Picture */

/** The point of the world at a point of a panel, to about a pixel. @param {number[]} point @param {View} view */
export function inWorld(point, { corner, unit }) {
  const decimals = Math.max(0, Math.ceil(-Math.log10(unit[0])));
  return point.map((part, axis) => Number((corner[axis] + part * unit[axis]).toFixed(decimals)));
}

export class Screen {
  /** What is on the canvas. @type {Picture | null} */
  shown = null;
  /** @type {Picture | null} */
  #wanted = null;
  #isDecoding = false;
  #card;
  #holder;
  #onShown;

  /** @param {HTMLElement} card @param {() => void} onShown */
  constructor(card, onShown) {
    this.canvas = find(card, "canvas", HTMLCanvasElement);
    this.#holder = find(card, ".picture", HTMLElement);
    this.#card = card;
    this.#onShown = onShown;
  }

  /** Only one picture is decoded at a time, and it is always the newest that is wanted. @param {Picture} picture */
  async show(picture) {
    this.#wanted = picture;
    if (this.#isDecoding || picture.file === this.shown?.file) return;
    this.#isDecoding = true;
    const bitmap = await createImageBitmap(new Blob([picture.file.png]), { colorSpaceConversion: "none" });
    this.#isDecoding = false;
    if (this.#wanted?.revision === picture.revision) {
      this.#paint(bitmap);
      this.shown = picture;
    }
    bitmap.close();
    this.#onShown();
  }

  clear() {
    this.shown = this.#wanted = null;
    this.canvas.width = this.canvas.height = 0;
    this.#holder.hidden = true;
  }

  /** @param {ImageBitmap} bitmap */
  #paint(bitmap) {
    const { width, height } = bitmap;
    if (this.canvas.width !== width || this.canvas.height !== height) {
      Object.assign(this.canvas, { width, height });
      this.#card.style.setProperty("--width", String(width));
      this.#card.style.setProperty("--height", String(height));
      this.#holder.hidden = false;
    }
    const context = this.canvas.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(bitmap, 0, 0);
  }

  /** What a panel shows of its world now. @param {number} panel its place among them @returns {View} */
  viewOf(panel) {
    return this.shown?.file.views[panel] ?? { corner: [0, 0], unit: [1, 1] };
  }

  /** The panel that the pointer is over. @param {MouseEvent} event @param {Panel[]} panels */
  panelUnder(event, panels) {
    return panels.find((panel) =>
      this.pointIn(event, panel).every((part, axis) => part >= 0 && part < panel.size[axis]),
    );
  }

  /** Where the pointer is, in a panel's own units. @param {MouseEvent} event @param {Panel} panel */
  pointIn(event, { area, size }) {
    const bounds = this.canvas.getBoundingClientRect();
    const pixels = [
      ((event.clientX - bounds.left) * this.canvas.width) / bounds.width,
      ((event.clientY - bounds.top) * this.canvas.height) / bounds.height,
    ];
    return pixels.map((pixel, axis) => Math.floor(((pixel - area[axis]) * size[axis]) / area[axis + 2]));
  }
}
