// A pendulum needs one number, its angle. The bob's place follows from it.
const LENGTH = 130;
const GRAVITY = 0.4;
const START = 1.1;
let angle = START;
let spin = 0;
let bob;

function setup() {
  createCanvas(600, 240);
}

function draw() {
  // Ten small steps keep the energy far steadier than one large one.
  for (let step = 0; step < 10; step++) {
    spin -= (GRAVITY / LENGTH) * sin(angle) * 0.1;
    angle += spin * 0.1;
  }
  bob = createVector(150 + LENGTH * sin(angle), 40 + LENGTH * cos(angle));

  background(255);
  strokeWeight(2);
  stroke(220);
  noFill();
  arc(150, 40, 2 * LENGTH, 2 * LENGTH, HALF_PI - START, HALF_PI + START);
  stroke(60);
  line(120, 40, 180, 40);
  line(150, 40, bob.x, bob.y);
  fill('gold');
  circle(bob.x, bob.y, 30);
}
