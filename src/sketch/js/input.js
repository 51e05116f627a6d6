// Turns the scripted pointer and keys into p5's variables, and calls its handlers.
import { listenersFor } from "./browser.js";
import { setVariable, sketchScope, world } from "./host.js";

/** @typedef {{ key: string, code: string, keyCode: number }} Key */

/** A page with no style sheet has this margin around its canvas. */
const MARGIN = 8;

/** @type {{ x: number, y: number } | null} */
let pointer = null;
let wasPressed = false;

/** @type {Key[]} */
let keysDown = [];

/** @param {string} name @param {unknown} value */
const set = (name, value) => setVariable(world.sketch, name, value);

/**
 * Calls the listeners on the canvas, on the page and on the window, and then the first of p5's handlers that the
 * sketch has.
 * @param {string[]} types the browser's names for the event @param {string[]} handlers @param {object} details
 * @param {boolean} isOnCanvas
 */
function fire(types, handlers, details, isOnCanvas) {
  const own = sketchScope();
  const canvas = isOnCanvas && world.sketch._node;
  const event = (/** @type {string} */ type) => ({ type, ...details, preventDefault() {}, stopPropagation() {} });
  for (const type of types) for (const listener of listenersFor(type, canvas)) listener(event(type));
  const handler = handlers.find((name) => typeof own[name] === "function");
  if (handler) own[handler](event(types[0]));
}

/** @param {number} x @param {number} y @param {boolean} isPressed */
export function movePointer(x, y, isPressed) {
  const { sketch } = world;
  const isOver = x >= 0 && y >= 0 && x < sketch.width && y < sketch.height;
  const clientX = x + (sketch._element?.x ?? MARGIN);
  const clientY = y + (sketch._element?.y ?? MARGIN);
  const movementX = x - (pointer?.x ?? x);
  const movementY = y - (pointer?.y ?? y);
  const details = { clientX, clientY, x: clientX, y: clientY, offsetX: x, offsetY: y, movementX, movementY, button: 0 };
  set("movedX", movementX);
  set("movedY", movementY);
  if (!pointer || movementX !== 0 || movementY !== 0) {
    set("mouseX", x);
    set("mouseY", y);
    set("winMouseX", clientX);
    set("winMouseY", clientY);
    if (!pointer) rememberPointer();
    pointer = { x, y };

    fire(
      ["mousemove", "pointermove"],
      wasPressed ? ["mouseDragged", ...ifVersion1("touchMoved")] : ["mouseMoved"],
      details,
      isOver,
    );
  }
  if (isPressed === wasPressed) return;
  wasPressed = isPressed;
  set("mouseIsPressed", isPressed);
  set("mouseButton", world.isVersion1 ? "left" : { left: isPressed, right: false, center: false });
  if (isPressed) {
    fire(["mousedown", "pointerdown"], ["mousePressed", ...ifVersion1("touchStarted")], details, isOver);
  } else {
    fire(["mouseup", "pointerup"], ["mouseReleased", ...ifVersion1("touchEnded")], details, isOver);
    fire(["click"], ["mouseClicked"], details, isOver);
  }
}

/** p5 1 calls a handler for touches when there is none for the mouse. @param {string} handler */
const ifVersion1 = (handler) => (world.isVersion1 ? [handler] : []);

/** Makes the present place the previous one. */
export function rememberPointer() {
  const { mouseX, mouseY, winMouseX, winMouseY } = world.sketch;
  set("pmouseX", mouseX);
  set("pmouseY", mouseY);
  set("pwinMouseX", winMouseX);
  set("pwinMouseY", winMouseY);
}

/** @param {Key[]} keys those that are down now */
export function pressKeys(keys) {
  /** @type {(list: Key[], one: Key) => boolean} */
  const has = (list, one) => list.some((other) => other.key === one.key);
  for (const key of keysDown.filter((key) => !has(keys, key))) {
    keysDown = keysDown.filter((other) => other !== key);
    announce(key, "keyup", "keyReleased");
  }
  for (const key of keys.filter((key) => !has(keysDown, key))) {
    keysDown.push(key);
    announce(key, "keydown", "keyPressed");
    if (key.key.length === 1 || key.key === "Enter") announce(key, "keypress", "keyTyped");
  }
}

/** @param {Key} key @param {string} type @param {string} handler */
function announce(key, type, handler) {
  set("keyIsPressed", keysDown.length > 0);
  set("key", key.key);
  set("code", key.code);
  set("keyCode", key.keyCode);
  fire([type], [handler], { ...key, which: key.keyCode }, false);
}

export const functions = {
  /** @param {unknown} name a key, its code or its number */
  keyIsDown: (name) => keysDown.some(({ key, code, keyCode }) => name === key || name === code || name === keyCode),
};
