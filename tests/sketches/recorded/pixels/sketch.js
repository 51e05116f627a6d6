// Each filter on a copy of one picture, above a strip that is written byte by byte.
function setup() {
  createCanvas(200, 150);
  pixelDensity(1);
  noStroke();
}

function draw() {
  background(255);
  fill(40, 90, 170);
  rect(0, 0, 50, 50);
  fill(250, 190, 50);
  circle(15 + frameCount, 22, 26);
  fill(210, 60, 70);
  rect(8, 32, 32, 10);

  [[GRAY], [INVERT], [THRESHOLD, 0.5], [POSTERIZE, 3], [BLUR, 3], [ERODE], [DILATE]].forEach((how, i) => {
    const sample = get(0, 0, 50, 50);
    sample.filter(...how);
    image(sample, ((i + 1) % 4) * 50, floor((i + 1) / 4) * 50);
  });

  loadPixels();
  for (let y = 100; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 4 * (y * width + x);
      pixels[at] = pixels[4 * ((149 - y) * width + x)];
      pixels[at + 1] = (x >> 3) * 10;
      pixels[at + 2] = frameCount * 12;
    }
  }
  updatePixels();
  if (frameCount === 20) filter(INVERT, false);
}
