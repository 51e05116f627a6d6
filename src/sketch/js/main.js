// What Rust calls to run a sketch. Between any two of these calls, it lets the sketch's promises settle.
import { installBrowser, listenersFor, runFrameRequests, runTimer } from "./browser.js";
import { fail } from "./errors.js";
import { scope, setVariable, world } from "./host.js";
import { movePointer, pressKeys, rememberPointer } from "./input.js";
import { drawOnce, life, p5, setUp } from "./instance.js";
import { declareTopics } from "./topics.js";

installBrowser();
declareTopics(p5);
scope.p5 = p5;

/** After the scripts: the page has loaded, and p5 starts. */
export function start() {
  for (const type of ["DOMContentLoaded", "load"]) for (const listener of listenersFor(type)) listener({ type });
  if (!world.sketch && (typeof scope.setup === "function" || typeof scope.draw === "function"))
    Reflect.construct(p5, []);
  if (!world.sketch)
    fail("this sketch has neither setup() nor draw()", "start it with `function setup() { createCanvas(400, 400); }`");
  setUp();
}

/** Runs a timer that `setup` may be waiting for, while the clock stands still. Says whether it has more to do. */
export function continueSetUp() {
  if (life.isSetUp) return false;
  return (
    runTimer(Infinity) ||
    fail("setup() waits for something that never happens", "look for an `await` of a promise that nothing resolves")
  );
}

export function advanceClock() {
  world.now += 1000 / (life.rate || 60);
}

export const runDueTimer = () => runTimer(world.now);

/** @param {number} x @param {number} y @param {boolean} isPressed @param {import("./input.js").Key[]} keys */
export function takeInput(x, y, isPressed, keys) {
  if (life.isRemoved) return;
  movePointer(x, y, isPressed);
  pressKeys(keys);
}

export function draw() {
  if (life.isLooping || life.isFrameDue) {
    setVariable(world.sketch, "deltaTime", world.now - life.lastDrawTime);
    life.lastDrawTime = world.now;
    drawOnce();
    rememberPointer();
  }
  life.isFrameDue = life.isLooping;
  runFrameRequests();
}

export function startLap() {
  setVariable(world.sketch, "frameCount", 0);
}

/** The number of the canvas, the frame rate, what `describe` was given, and where the canvas was resized. */
export function report() {
  const { _id, _resize } = world.sketch;
  world.sketch._resize = undefined;
  return [_id, life.rate, life.description, _resize];
}

/** What a probe knows as `this`. */
export const sketch = () => world.sketch;

/** @type {Map<unknown, number>[]} */
const members = [];
let lastMember = 0;

/**
 * For each item of a probe's array, a number that lasts as long as it stays there.
 * A plain value, or an object that is there twice, is known by its place instead.
 * @param {number} probe @param {unknown[]} items
 */
export function identify(probe, items) {
  const before = members[probe] ?? new Map();
  const now = (members[probe] = new Map());
  return items.map((item, place) => {
    const key = typeof item === "object" && !now.has(item) ? item : place;
    const id = before.get(key) ?? ++lastMember;
    now.set(key, id);
    return id;
  });
}
