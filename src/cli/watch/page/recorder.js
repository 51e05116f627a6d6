// Records the pointer on a picture, frame by frame, and offers the result to copy.
import { find, setText } from "./helpers.js";
import { mouseTable } from "./mouse-table.js";
import { inWorld } from "./screen.js";

/** @import { Sample } from "./mouse-table.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Panel } from "./server.js" */

/**
 * @typedef {object} Recording
 * @property {Panel} panel the one that it started in
 * @property {number} place of that panel among them
 * @property {number} first the frame of the first sample
 * @property {number} last the last frame that there is
 * @property {Sample[]} samples on the panel
 * @property {Sample[]} inWorld the same, as the camera saw them
 * @property {Sample} now
 * @property {Sample[]} changes presses and releases that wait for a frame, since each needs one of its own
 */

export class Recorder {
  /** Whether it waits for the click that starts it. */
  isArmed = false;
  /** @type {Recording | null} */
  #recording = null;
  #screen;
  #parts;

  /** @param {HTMLElement} card @param {Screen} screen */
  constructor(card, screen) {
    this.#screen = screen;
    this.#parts = {
      result: find(card, ".recording", HTMLElement),
      table: find(card, "textarea", HTMLTextAreaElement),
      copy: find(card, ".copy", HTMLButtonElement),
      advice: find(card, ".advice", HTMLElement),
      trace: find(card, ".trace", SVGSVGElement),
      moves: find(card, ".moves", SVGPathElement),
      clicks: find(card, ".clicks", SVGPathElement),
    };
    this.#parts.copy.onclick = () => this.#copy();
    find(card, ".discard", HTMLButtonElement).onclick = () => {
      this.#parts.result.hidden = true;
      this.wipeTrace();
      find(card, ".record", HTMLButtonElement).focus();
    };
  }

  get isRecording() {
    return this.#recording !== null;
  }

  get isOn() {
    return this.isArmed || this.isRecording;
  }

  /**
   * The click that starts it only says where the pointer is at first.
   * @param {PointerEvent} event @param {Panel} panel @param {number} place @param {number} first @param {number} last
   */
  start(event, panel, place, first, last) {
    const now = { point: this.#screen.pointIn(event, panel), isDown: false };
    this.isArmed = false;
    this.#recording = { panel, place, first, last, samples: [], inWorld: [], now, changes: [] };
    this.wipeTrace();
    const { width, height } = this.#screen.canvas;
    this.#parts.trace.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.advanceTo(first);
  }

  /** @param {PointerEvent} event */
  follow(event) {
    if (!this.#recording) return;
    const { panel, now, changes } = this.#recording;
    // As on a page, a drag may leave the canvas, and other moves outside it do not count.
    if (!now.isDown && !this.#screen.panelUnder(event, [panel])) return;
    const isDown = event.type === "pointermove" ? now.isDown : event.type === "pointerdown" && event.button === 0;
    this.#recording.now = { point: this.#screen.pointIn(event, panel), isDown };
    if (isDown !== now.isDown) changes.push(this.#recording.now);
  }

  /** Takes a sample for each frame up to this one. @param {number} frame */
  advanceTo(frame) {
    if (!this.#recording) return;
    const { panel, place, first, last, samples, now, changes } = this.#recording;
    while (first + samples.length <= Math.min(frame, last)) {
      const sample = changes.shift() ?? now;
      this.#trace(sample, samples.at(-1), panel);
      samples.push(sample);
      this.#recording.inWorld.push({ ...sample, point: inWorld(sample.point, this.#screen.viewOf(place)) });
    }
  }

  stop() {
    this.isArmed = false;
    if (!this.#recording) return;
    const { place, first, samples, inWorld: path, changes } = this.#recording;
    // What came after the last sample gets its frames too.
    this.advanceTo(first + samples.length + changes.length);
    this.#recording = null;
    this.#parts.table.value = mouseTable(path, first, this.#screen.viewOf(place).unit[0]);
    this.#parts.result.hidden = false;
    setText(this.#parts.advice, "Paste it at the end of the scene, in place of any mouse that it has.");
    this.#parts.copy.focus();
  }

  wipeTrace() {
    this.#parts.moves.removeAttribute("d");
    this.#parts.clicks.removeAttribute("d");
  }

  /** @param {Sample} sample @param {Sample | undefined} before @param {Panel} panel */
  #trace(sample, before, { area, size }) {
    if (sample === before) return;
    const pixel = sample.point.map((part, axis) => area[axis] + (part * area[axis + 2]) / size[axis]).join(" ");
    /** @type {(path: SVGPathElement, more: string) => void} */
    const extend = (path, more) => path.setAttribute("d", (path.getAttribute("d") ?? "") + more);
    extend(this.#parts.moves, before ? `L${pixel}` : `M${pixel}h0`);
    if (sample.isDown && !before?.isDown) extend(this.#parts.clicks, `M${pixel}h0`);
  }

  async #copy() {
    const { table, advice } = this.#parts;
    try {
      await navigator.clipboard.writeText(table.value);
      setText(advice, "Copied.");
    } catch {
      table.focus();
      table.select();
      setText(advice, "The browser would not copy it. It is selected, so press Ctrl+C or ⌘C.");
    }
  }
}
