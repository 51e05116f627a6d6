// One row of swatches for each way to give a colour.
const rows = () => [
  [[RGB, 255], (t) => color(255 * t)],
  [[RGB, 255], (t) => color(200, 40, 90, 255 * t)],
  [[RGB, 1], (t) => color(t, 0.5, 1 - t)],
  [[HSB, 360, 100, 100, 1], (t) => color(340 * t, 80, 90)],
  [[HSL, 360, 100, 100, 1], (t) => color(200, 70, 100 * t, 0.8)],
  [[RGB, 255], (t, i) => color(['teal', '#f80', '#3366cc80', 'rgb(10, 200, 90)', 'hsl(300, 60%, 40%)'][i % 5])],
  [[RGB, 255], (t) => lerpColor(color('navy'), color('orange'), t)],
  [[HSB, 360, 100, 100, 1], (t) => lerpColor(color(20, 90, 90), color(160, 60, 70), t)],
  [[RGB, 255], (t) => paletteLerp([['black', 0], ['red', 0.3], ['yellow', 1]], t)],
  [[RGB, 255], (t) => {
    const made = color(blue(color('orchid')), green(color('orchid')), 0);
    made.setBlue(255 * t);
    made.setAlpha(200);
    return made;
  }],
];

function setup() {
  createCanvas(200, 150);
  noStroke();
}

function draw() {
  colorMode(RGB, 255);
  background(230, 240, 220);
  rows().forEach(([mode, swatch], row) => {
    colorMode(...mode);
    for (let i = 0; i < 10; i++) {
      fill(swatch(((i + frameCount / 3) % 10) / 10, i));
      rect(i * 20, row * 15, 20, 14);
    }
  });
}
