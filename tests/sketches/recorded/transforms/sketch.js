// The same flag under each transform, and what push and pop keep.
function setup() {
  createCanvas(200, 150);
}

function flag(x, y, change) {
  push();
  translate(x, y);
  change();
  line(0, 14, 0, -16);
  triangle(0, -16, 18, -9, 0, -2);
  pop();
}

function draw() {
  background(250, 245, 235);
  strokeWeight(2);
  fill('tomato');
  const t = frameCount / 20;
  flag(22, 28, () => rotate(t * PI));
  flag(70, 28, () => scale(0.6 + t * 0.7));
  flag(125, 28, () => scale(-1.5, 0.5 + t / 2));
  flag(165, 28, () => fill('teal'));
  flag(22, 76, () => shearX(t * 0.7));
  flag(70, 76, () => shearY(-t * 0.7));
  flag(120, 76, () => applyMatrix(1, t / 2, -0.4, 1, 4, -2));
  flag(170, 76, () => {
    angleMode(DEGREES);
    rotate(-120 * t);
    angleMode(RADIANS);
  });
  flag(0, 0, () => {
    scale(9);
    resetMatrix();
    translate(createVector(22, 126));
  });

  // No pop: the matrix starts afresh at each frame.
  translate(66, 120);
  for (let link = 0; link < 5; link++) {
    rect(0, -5, 30, 10);
    translate(30, 0);
    rotate(0.2 - t * 0.45);
    scale(0.9);
  }
}
