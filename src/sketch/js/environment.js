// The loop, the clock and the window, and the calls that have nothing to do in a figure.
import { nothing, print } from "./browser.js";
import { host, world } from "./host.js";
import { drawOnce, life, runHooks } from "./instance.js";

/** @param {unknown} rate */
function frameRate(rate) {
  const { deltaTime } = world.sketch;
  if (typeof rate !== "number" || !(rate >= 0)) return deltaTime > 0 ? 1000 / deltaTime : 0;
  life.rate = rate;
  return world.sketch;
}

export const methods = {
  /** Each p5.Graphics has its own. @this {any} @param {unknown} mode */
  angleMode(mode) {
    if (mode === "degrees" || mode === "radians") host.isInDegrees(this._id, mode === "degrees");
    if (this === world.sketch) host.setDegrees((world.inDegrees = host.isInDegrees(this._id)));
    return host.isInDegrees(this._id) ? "degrees" : "radians";
  },
};

export const functions = {
  loop() {
    life.isLooping = true;
  },
  noLoop() {
    life.isLooping = false;
  },
  isLooping: () => life.isLooping,
  /** @param {unknown} times */
  redraw(times) {
    for (let left = Math.max(Math.trunc(Number(times)) || 1, 1); left > 0; left--) drawOnce();
  },
  remove() {
    life.isRemoved = true;
    runHooks("remove");
  },
  frameRate,
  setFrameRate: frameRate,
  getFrameRate: () => frameRate(undefined),
  getTargetFrameRate: () => life.rate,
  millis: () => world.now,

  /** @param {unknown} text */
  describe(text) {
    if (typeof text === "string") life.description = text;
  },
  print,
  displayDensity: () => 1,
  fullscreen: () => false,
  describeElement: nothing,
  textOutput: nothing,
  gridOutput: nothing,
  cursor: nothing,
  noCursor: nothing,
  requestPointerLock: nothing,
  exitPointerLock: nothing,
  setMoveThreshold: nothing,
  setShakeThreshold: nothing,
  bezierDetail: nothing,
  curveDetail: nothing,
  save: nothing,
  saveCanvas: nothing,
  saveFrames: nothing,
  saveGif: nothing,
  saveJSON: nothing,
  saveStrings: nothing,
  saveTable: nothing,
};
