// Where one figure is in time, and which pictures it needs next. A paused frame outlasts saves and reloads.

/** @import { PictureCache } from "./picture-cache.js" */
/** @import { PictureName } from "./server.js" */
/** @import { Timeline } from "./timeline.js" */

/** While it plays, it fetches a second ahead, but no more pictures than this. */
const MOST_AHEAD = 100;
/** While it is paused, it has this many pictures ready in the direction of the last step. */
const NEAR = 8;
/** To go back, the server must run from the start. So many pictures are fetched for each time that it does. */
const BEHIND = 40;

export class Player {
  isPlaying = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** Counted in frames. When it is paused, this is the very frame that was chosen, whether or not a revision has it. */
  time = -1;
  wantsStill = false;
  /** What the scene asked for, when `wantsStill` last followed it. */
  opensAsStill = false;
  /** How many times it has played to the end. */
  plays = 0;
  #isGoingBack = false;
  #storageKey;

  /** @param {string} name */
  constructor(name) {
    this.#storageKey = `player ${name}`;
    try {
      Object.assign(this, JSON.parse(sessionStorage.getItem(this.#storageKey) ?? "{}"));
    } catch {
      // Where a browser forbids storage, a reload starts afresh.
    }
  }

  #remember() {
    const { isPlaying, time, wantsStill, opensAsStill } = this;
    try {
      sessionStorage.setItem(this.#storageKey, JSON.stringify({ isPlaying, time, wantsStill, opensAsStill }));
    } catch {
      // As above.
    }
  }

  /** @param {Timeline} timeline */
  hasEnded({ scene }) {
    return this.isPlaying && scene.loops > 0 && this.plays >= scene.loops;
  }

  /** @param {Timeline} timeline */
  frame(timeline) {
    return this.isPlaying || this.time < 0 ? timeline.frameAt(this.time) : Math.min(this.time, timeline.reach);
  }

  rewind() {
    this.time = -1;
    this.plays = 0;
  }

  /** @param {Timeline} timeline */
  play(timeline) {
    if (this.hasEnded(timeline) || this.time >= timeline.last) this.rewind();
    this.plays = 0;
    this.isPlaying = true;
    this.chooseStill(false);
  }

  /** @param {number} frame */
  pauseAt(frame) {
    this.#isGoingBack = frame < this.time && !this.isPlaying;
    this.isPlaying = false;
    this.time = frame;
    this.chooseStill(false);
  }

  /** Pauses where it is, even if it is out of view or shows a still. @param {Timeline | null} timeline */
  pause(timeline) {
    this.time = timeline ? this.frame(timeline) : this.time;
    this.isPlaying = false;
    this.#remember();
  }

  /** The author's own choice lasts until the scene asks for something else. @param {boolean} opensAsStill */
  heedScene(opensAsStill) {
    if (opensAsStill === this.opensAsStill) return;
    this.opensAsStill = opensAsStill;
    this.chooseStill(opensAsStill);
  }

  /** @param {boolean} wantsStill */
  chooseStill(wantsStill) {
    this.wantsStill = wantsStill;
    this.#remember();
  }

  /**
   * It waits for a picture that is late.
   * @param {number} seconds @param {Timeline} timeline @param {PictureCache} cache
   */
  advance(seconds, timeline, cache) {
    if (!this.isPlaying || this.hasEnded(timeline) || !cache.file(this.frame(timeline))) return;
    this.time = Math.max(this.time, timeline.first) + seconds * timeline.scene.fps;
    if (this.time < timeline.end) return;
    this.plays++;
    if (!this.hasEnded(timeline)) this.time = timeline.first + ((this.time - timeline.end) % 1);
  }

  /**
   * The pictures that it should have ready, the most urgent first.
   * @param {Timeline} timeline @param {PictureCache} cache
   */
  wanted(timeline, cache) {
    const frame = this.frame(timeline);
    /** @type {PictureName[]} */
    const wanted = [frame];
    if (!cache.file(frame)) return wanted;
    if (this.isPlaying) {
      const inASecond = Math.ceil(timeline.scene.fps / timeline.scene.every);
      return wanted.concat(timeline.after(frame, Math.min(inASecond, MOST_AHEAD, cache.room)));
    }
    const near = Math.min(NEAR, cache.room);
    if (!this.#isGoingBack) return wanted.concat(timeline.after(frame, near).filter((later) => later > frame));
    const isReady = timeline.before(frame, near).every((earlier) => cache.file(earlier));
    return isReady ? wanted : wanted.concat(timeline.before(frame, Math.min(BEHIND, cache.room)));
  }
}
