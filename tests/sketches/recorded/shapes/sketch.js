// Each 2D primitive, and each mode that places, closes or ends one.
function setup() {
  createCanvas(200, 150);
}

function draw() {
  background(245);
  stroke(30);
  strokeWeight(2);
  const grow = frameCount / 4;

  const boxes = [[CORNER, 6, 6, 14, 18], [CORNERS, 44, 24, 30, 6], [CENTER, 62, 15, 14, 18], [RADIUS, 86, 15, 7, 9]];
  for (const [mode, ...box] of boxes) {
    push();
    rectMode(mode);
    ellipseMode(mode);
    fill('gold');
    rect(...box);
    translate(100, 0);
    fill('tomato');
    ellipse(...box);
    pop();
  }

  fill('skyblue');
  [undefined, OPEN, CHORD, PIE].forEach((mode, i) => arc(20 + i * 36, 48, 28, 24, 0.5, 3.5 + grow / 3, mode));
  circle(175, 48, 20 + grow);

  fill('yellowgreen');
  square(6, 70, 24, grow * 2);
  rect(38, 70, 34, 24, 0, 4, 8, 16);
  rect(108, 94, -26, -24);
  triangle(116, 94, 130 + grow, 70, 146, 94);
  quad(156, 72, 192, 70 + grow, 184, 94, 162, 90);

  strokeWeight(8);
  [ROUND, SQUARE, PROJECT].forEach((cap, i) => {
    strokeCap(cap);
    line(12, 110 + i * 14, 44 + grow, 110 + i * 14);
  });
  strokeCap(ROUND);
  point(66, 124);
  noFill();
  [BEVEL, ROUND, MITER].forEach((join, i) => {
    strokeJoin(join);
    triangle(84 + i * 40, 140, 96 + i * 40, 114, 108 + i * 40, 140);
  });
}
