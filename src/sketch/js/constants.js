// p5's constants. Most are words, and those that a canvas understands are its own words.

/** Each of these stands for itself in small letters. */
const PLAIN = `AUTO AXES BEVEL BEZIER BLUR BOLD BOTTOM CENTER CHORD CLAMP CLOSE CONTAIN CORNER CORNERS COVER CURVE
  DEGREES DIFFERENCE DILATE ERODE EXCLUDE EXCLUSION FALLBACK FILL FLOAT GRAY GRID HSB HSL HWB IMAGE INCLUDE INVERT
  ITALIC JOIN LAB LABEL LANDSCAPE LCH LEFT LINEAR MIRROR MITER MOVE MULTIPLY NEAREST NORMAL OKLAB OKLCH OPAQUE OPEN
  OVERLAY P2D PIE PORTRAIT POSTERIZE QUADRATIC QUADS QUAD_STRIP RADIANS RADIUS REPEAT RGB RGBA RGBP3 RIGHT ROUND SCREEN
  STROKE SUBTRACT TESS TEXT TEXTURE THRESHOLD TOP WAIT WEBGL WEBGL2 WEBGPU AUDIO VIDEO`;

/** What a key's constant is in p5 2, and in p5 1. @type {Record<string, [string, number]>} */
const KEYS = {
  ALT: ["Alt", 18],
  BACKSPACE: ["Backspace", 8],
  CONTROL: ["Control", 17],
  DELETE: ["Delete", 46],
  DOWN_ARROW: ["ArrowDown", 40],
  ENTER: ["Enter", 13],
  ESCAPE: ["Escape", 27],
  LEFT_ARROW: ["ArrowLeft", 37],
  OPTION: ["Alt", 18],
  RETURN: ["Enter", 13],
  RIGHT_ARROW: ["ArrowRight", 39],
  SHIFT: ["Shift", 16],
  TAB: ["Tab", 9],
  UP_ARROW: ["ArrowUp", 38],
};

/** @param {boolean} isVersion1 @returns {Record<string, unknown>} */
export function constantsOf(isVersion1) {
  /** @type {Record<string, unknown>} */
  const constants = {
    VERSION: isVersion1 ? "1.11.13" : "2.4.0",
    PI: Math.PI,
    HALF_PI: Math.PI / 2,
    QUARTER_PI: Math.PI / 4,
    TAU: Math.PI * 2,
    TWO_PI: Math.PI * 2,
    DEG_TO_RAD: Math.PI / 180,
    RAD_TO_DEG: 180 / Math.PI,
    POINTS: 0,
    LINES: 1,
    LINE_LOOP: 2,
    LINE_STRIP: 3,
    TRIANGLES: 4,
    TRIANGLE_STRIP: 5,
    TRIANGLE_FAN: 6,
    PATH: 8,
    BLEND: "source-over",
    ADD: "lighter",
    REMOVE: "destination-out",
    REPLACE: "copy",
    DARKEST: "darken",
    LIGHTEST: "lighten",
    DODGE: "color-dodge",
    BURN: "color-burn",
    HARD_LIGHT: "hard-light",
    SOFT_LIGHT: "soft-light",
    PROJECT: "square",
    SQUARE: "butt",
    BASELINE: "alphabetic",
    BOLDITALIC: "bold italic",
    CHAR: "CHAR",
    WORD: "WORD",
    ARROW: "default",
    CROSS: "crosshair",
    HAND: "pointer",
    P2DP3: "p2d-p3",
  };
  for (const name of PLAIN.split(/\s+/)) constants[name] = name.toLowerCase();
  for (const name in KEYS) constants[name] = KEYS[name][isVersion1 ? 1 : 0];
  return constants;
}
