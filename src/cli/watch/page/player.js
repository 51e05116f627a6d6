// Where one figure is in time, and which pictures it needs next. A paused tick outlasts saves and reloads.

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
  /** Counted in ticks. When it is paused, this is the very tick that was chosen, whether or not a revision has it. */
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
  tick(timeline) {
    return this.isPlaying || this.time < 0 ? timeline.tickAt(this.time) : Math.min(this.time, timeline.reach);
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

  /** @param {number} tick */
  pauseAt(tick) {
    this.#isGoingBack = tick < this.time && !this.isPlaying;
    this.isPlaying = false;
    this.time = tick;
    this.chooseStill(false);
  }

  /** Pauses where it is, even if it is out of view or shows a still. @param {Timeline | null} timeline */
  pause(timeline) {
    this.time = timeline ? this.tick(timeline) : this.time;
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
    if (!this.isPlaying || this.hasEnded(timeline) || !cache.file(this.tick(timeline))) return;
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
    const tick = this.tick(timeline);
    /** @type {PictureName[]} */
    const wanted = [tick];
    if (!cache.file(tick)) return wanted;
    if (this.isPlaying) {
      const inASecond = Math.ceil(timeline.scene.fps / timeline.scene.every);
      return wanted.concat(timeline.after(tick, Math.min(inASecond, MOST_AHEAD, cache.room)));
    }
    const near = Math.min(NEAR, cache.room);
    if (!this.#isGoingBack) return wanted.concat(timeline.after(tick, near).filter((later) => later > tick));
    const isReady = timeline.before(tick, near).every((earlier) => cache.file(earlier));
    return isReady ? wanted : wanted.concat(timeline.before(tick, Math.min(BEHIND, cache.room)));
  }
}
