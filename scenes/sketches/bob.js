// A weight on a spring: Hooke's law, gravity, and a little damping.
const STIFFNESS = 0.02;
const REST_LENGTH = 90;
const GRAVITY = 0.8;
let y = 205; // measured down from the ceiling
let speed = 0;

function setup() {
  createCanvas(520, 260);
  rectMode(CENTER);
}

function draw() {
  speed += GRAVITY - STIFFNESS * (y - REST_LENGTH);
  speed *= 0.955;
  y += speed;

  background(255);
  translate(70, 20);
  stroke(60);
  strokeWeight(2);
  line(-40, 0, 40, 0);
  noFill();
  beginShape();
  for (let i = 0; i <= 24; i++) vertex(12 * sin(i * HALF_PI), ((y - 18) * i) / 24);
  endShape();
  fill('gold');
  square(0, y, 36, 5);
}
