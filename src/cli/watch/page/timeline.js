// Which frames a revision's animation shows. If the revision fails, it ends with the last frame that has a picture.
import { clamp } from "./helpers.js";

/** @import { Scene } from "./server.js" */

export class Timeline {
  /** @param {Scene} scene @param {number | null} failsFrom */
  constructor(scene, failsFrom) {
    this.scene = scene;
    /** The last frame that has a picture, in the animation or not. It is -1 if none has. */
    this.reach = Math.min(scene.frames, (failsFrom ?? Infinity) - 1);
    this.first = Math.min(scene.first, this.reach);
    this.last = Math.min(scene.last, this.reach);
    /** Where one play ends, with its hold, counted in frames. */
    this.end = this.reach < scene.frames ? this.reach + 1 : scene.first + scene.seconds * scene.fps;
  }

  /** The frame that is showing at a time, which is counted in frames. @param {number} time */
  frameAt(time) {
    if (time >= this.last) return this.last;
    return Math.max(this.first, this.first + Math.floor((time - this.first) / this.scene.every) * this.scene.every);
  }

  /** The frame that is some pictures after another, or before it. @param {number} frame @param {number} pictures */
  step(frame, pictures) {
    const place = (frame - this.first) / this.scene.every;
    const from = pictures > 0 ? Math.floor(place) : Math.ceil(place);
    return clamp(this.first + (from + pictures) * this.scene.every, this.first, this.last);
  }

  /** Up to `count` frames that play after one, round the loop. @param {number} frame @param {number} count */
  after(frame, count) {
    /** @type {Set<number>} */
    const frames = new Set();
    for (let left = count; left > 0; left--) {
      frame = frame >= this.last ? this.first : this.step(frame, 1);
      frames.add(frame);
    }
    return [...frames];
  }

  /** Up to `count` frames that play just before one, in order. @param {number} frame @param {number} count */
  before(frame, count) {
    const frames = Array.from({ length: count }, (_, place) => this.step(frame, place - count));
    return [...new Set(frames)].filter((earlier) => earlier < frame);
  }
}
