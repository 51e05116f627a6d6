// Images that are made in code, and then placed, cropped, tinted, masked and read.
let tile, masked, small;

function paint(size, colourAt) {
  const made = createImage(size, size);
  made.loadPixels();
  for (let y = 0; y < size; y++) {
    for (let x = 0; x < size; x++) made.set(x, y, colourAt(x, y));
  }
  made.updatePixels();
  return made;
}

function setup() {
  createCanvas(200, 150);
  tile = paint(40, (x, y) => color(x * 6, y * 6, (x < 20) === (y < 10) ? 230 : 40));
  masked = tile.get();
  masked.mask(paint(40, (x, y) => color(0, constrain((20 - dist(x, y, 20, 20)) * 40, 0, 255))));
  small = tile.get();
  small.resize(20, 0);
}

function draw() {
  background(235);
  image(tile, 5, 5);
  image(tile, 55, 5, 20 + frameCount, 40);
  image(tile, 105, 5, 40, 40, 10, 0, 20, 20);
  image(masked, 155, 5);

  tint(255, 150, 0);
  image(tile, 5, 55);
  tint(255, frameCount * 10);
  image(tile, 55, 55);
  noTint();
  imageMode(CENTER);
  image(small, 125, 75);
  imageMode(CORNERS);
  image(tile.get(10, 5, 30, 20), 155, 60, 195, 90);
  imageMode(CORNER);

  noStroke();
  fill(tile.get(frameCount, 30));
  rect(5, 105, 40, 40);
  set(55, 105, get(15, 5, 30, 40));
  image(tile, 105, 105, 40, 24, 0, 0, 40, 40, COVER);
  image(tile, 155, 105, 40, 24, 0, 0, 40, 40, CONTAIN);
}
