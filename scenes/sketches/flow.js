// Noise gives each point a direction. Nothing wipes the canvas, so the pens' paths pile up.
const INKS = ['#1d3557', '#2a7f9e', '#e9a23b', '#d1495b'];
const pens = [];

function setup() {
  createCanvas(420, 280);
  background(252, 248, 238);
  noiseDetail(2);
  for (let i = 0; i < 240; i++) pens.push(createVector(random(-60, width), random(-20, height + 20)));
}

function draw() {
  for (const [i, pen] of pens.entries()) {
    const angle = map(noise(pen.x / 130, pen.y / 130), 0, 0.75, -2, 2);
    const step = p5.Vector.fromAngle(angle, 1.5);
    stroke(INKS[i % INKS.length]);
    strokeWeight(sin((PI * frameCount) / 100) * 2); // thin at both ends
    line(pen.x, pen.y, pen.x + step.x, pen.y + step.y);
    pen.add(step);
  }
  if (frameCount === 99) noLoop();
}
