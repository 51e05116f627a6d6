// Seeded dice, noise and vectors, under a background that wipes only in part.
const walkers = [];

function setup() {
  createCanvas(200, 150);
  background(20);
  noStroke();
  for (let i = 0; i < 8; i++) {
    walkers.push({
      pos: createVector(random(30, 170), randomGaussian(60, 15)),
      vel: p5.Vector.random2D().mult(3),
      colour: random(['gold', 'tomato', 'skyblue']),
    });
  }
}

function draw() {
  background(20, 40);
  for (const { pos, vel, colour } of walkers) {
    vel.add(p5.Vector.sub(createVector(100, 60), pos).setMag(0.3));
    vel.rotate(noise(pos.x / 40, pos.y / 40, frameCount / 10) - 0.5).limit(4);
    pos.add(vel);
    fill(colour);
    circle(pos.x, pos.y, 9);
  }
  fill(140, 220, 150);
  for (let x = 0; x < width; x += 8) rect(x, height, 6, -40 * noise(x / 30 + frameCount / 20));
  fill(255);
  square(Math.random() * 190, 2, 8);
}
