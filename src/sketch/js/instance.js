// The class `p5`, and the life of its one instance: add-ons, `preload`, `setup` and `draw`.
import { attachCanvas } from "./canvas.js";
import { constantsOf } from "./constants.js";
import { host, scope, setVariable, sketchScope, world } from "./host.js";
import { defineLazily, forGlobalUse, prototype } from "./topics.js";

/** p5 1's names for the moments that add-ons hook into, with p5 2's. @type {Record<string, string>} */
const MOMENTS = {
  init: "presetup",
  beforeSetup: "presetup",
  afterSetup: "postsetup",
  pre: "predraw",
  post: "postdraw",
};

/** @type {Record<string, Function[]>} */
const hooks = { presetup: [], postsetup: [], predraw: [], postdraw: [], remove: [] };

/** How the sketch is running. */
export const life = {
  isSetUp: false,
  isLooping: true,
  isDrawing: false,
  isRemoved: false,
  /** Whether a browser would have asked for the next frame already, which is then drawn even after `noLoop()`. */
  isFrameDue: true,
  rate: 60,
  lastDrawTime: 0,
  /** @type {string | undefined} */
  description: undefined,
};

/** @this {any} @param {(sketch: any) => void} [define] without it, the sketch is in global mode */
export function p5(define) {
  if (world.sketch) {
    host.refuse(
      "this is a second sketch, and a figure shows one canvas",
      "give each sketch a file, and show them as [[panels]]",
    );
  }
  world.sketch = this;
  world.isGlobal = !define;
  if (world.isGlobal) noteVersion();
  Object.assign(this, host.functions, startingVariables());
  attachCanvas(this, 100, 100, 1);
  if (define) {
    define(this);
    noteVersion();
  } else {
    installGlobals(this);
  }
  Reflect.set(p5, "instance", define ? null : this);
}

/** Only p5 1 has `preload`. */
function noteVersion() {
  if (world.isVersion1 || typeof sketchScope().preload !== "function") return;
  world.isVersion1 = true;
  host.setVersion1();
  Object.assign(prototype, constantsOf(true));
}

function startingVariables() {
  const [windowWidth, windowHeight] = host.window;
  /** @type {Record<string, unknown>} */
  const variables = {
    windowWidth,
    windowHeight,
    displayWidth: windowWidth,
    displayHeight: windowHeight,
    focused: true,
    webglVersion: "p2d",
    mouseIsPressed: false,
    mouseButton: world.isVersion1 ? 0 : { left: false, right: false, center: false },
    touches: [],
    keyIsPressed: false,
    key: "",
    code: "",
    deviceOrientation: "landscape",
  };
  const zeros = `frameCount deltaTime keyCode mouseX mouseY pmouseX pmouseY winMouseX winMouseY pwinMouseX pwinMouseY
    movedX movedY accelerationX accelerationY accelerationZ rotationX rotationY rotationZ`;
  for (const name of zeros.split(/\s+/)) variables[name] = 0;
  return variables;
}

/** @param {any} sketch */
function installGlobals(sketch) {
  for (const name in sketch) {
    // p5 1 takes its names back from a sketch that has used them.
    if (name[0] === "_" || (!world.isVersion1 && scope[name] !== undefined)) continue;
    const value = sketch[name];
    scope[name] = typeof value === "function" && !Object.hasOwn(sketch, name) ? forGlobalUse(value) : value;
  }
  defineLazily(scope, "drawingContext", () => sketch.drawingContext);
}

/** @param {string} moment */
export function runHooks(moment) {
  for (const hook of hooks[moment]) hook.call(world.sketch);
}

export async function setUp() {
  const own = sketchScope();
  for (const hook of hooks.presetup) await hook.call(world.sketch);
  host.reseed();
  if (typeof own.preload === "function") {
    own.preload();
    // The callbacks of its loaders come first.
    await null;
    await null;
  }
  if (typeof own.setup === "function") await own.setup();
  life.isSetUp = true;
  for (const hook of hooks.postsetup) await hook.call(world.sketch);
}

/** Runs `draw` once, unless it is running. */
export function drawOnce() {
  const { sketch } = world;
  const own = sketchScope();
  if (!life.isSetUp || life.isDrawing || life.isRemoved || typeof own.draw !== "function") return;
  life.isDrawing = true;
  sketch.resetMatrix();
  setVariable(sketch, "frameCount", own.frameCount + 1);
  runHooks("predraw");
  const finish = () => {
    life.isDrawing = false;
    runHooks("postdraw");
  };
  const drawing = own.draw();
  if (drawing instanceof Promise) drawing.then(finish);
  else finish();
}

p5.prototype = Object.assign(prototype, constantsOf(world.isVersion1), {
  /** @type {(moment: string, hook: Function) => void} */
  registerMethod: (moment, hook) => void hooks[MOMENTS[moment] ?? moment]?.push(hook),
  registerPreloadMethod() {},
});
Object.defineProperty(prototype, "constructor", { value: p5, writable: true });
p5.VERSION = prototype.VERSION;

/** @param {(library: unknown, methods: unknown, hooks: Record<string, Function>) => void} addOn */
p5.registerAddon = (addOn) => {
  /** @type {Record<string, Function>} */
  const own = {};
  addOn(p5, prototype, own);
  for (const moment in own) hooks[moment]?.push(own[moment]);
};
