// Which ticks a revision's animation shows. If the revision fails, it ends with the last tick that has a picture.
import { clamp } from "./helpers.js";

/** @import { Scene } from "./server.js" */

const ROUNDING = 1e-4;

export class Timeline {
  /** @param {Scene} scene @param {number | null} failsFrom */
  constructor(scene, failsFrom) {
    this.scene = scene;
    /** The last tick that has a picture, in the animation or not. It is -1 if none has. */
    this.reach = Math.min(scene.ticks, (failsFrom ?? Infinity) - 1);
    this.first = Math.min(scene.first, this.reach);
    this.last = Math.min(scene.last, this.reach);
    /** Where one play ends, with its hold, counted in ticks. */
    this.end = this.reach < scene.ticks ? this.reach + 1 : scene.first + scene.seconds * scene.fps;
  }

  /** The tick that is showing at a time, which is counted in ticks. @param {number} time */
  tickAt(time) {
    if (time >= this.last) return this.last;
    return Math.max(this.first, this.first + Math.floor((time - this.first) / this.scene.every) * this.scene.every);
  }

  /** The frame that a tick shows, or has last passed. @param {number} tick */
  frameOf(tick) {
    const change = this.scene.speedChanges.findLast((change) => change.tick <= tick);
    return change ? Math.floor(change.frame + (tick - change.tick) * change.speed + ROUNDING) : tick;
  }

  /** The tick that is some pictures after another, or before it. @param {number} tick @param {number} pictures */
  step(tick, pictures) {
    const place = (tick - this.first) / this.scene.every;
    const from = pictures > 0 ? Math.floor(place) : Math.ceil(place);
    return clamp(this.first + (from + pictures) * this.scene.every, this.first, this.last);
  }

  /** Up to `count` ticks that play after one, round the loop. @param {number} tick @param {number} count */
  after(tick, count) {
    /** @type {Set<number>} */
    const ticks = new Set();
    for (let left = count; left > 0; left--) {
      tick = tick >= this.last ? this.first : this.step(tick, 1);
      ticks.add(tick);
    }
    return [...ticks];
  }

  /** Up to `count` ticks that play just before one, in order. @param {number} tick @param {number} count */
  before(tick, count) {
    const ticks = Array.from({ length: count }, (_, place) => this.step(tick, place - count));
    return [...new Set(ticks)].filter((earlier) => earlier < tick);
  }
}
