// Each bird sees only its neighbours, and follows three rules.
const SIGHT = 50;
const birds = [];

function setup() {
  createCanvas(320, 260);
  noStroke();
  for (let i = 0; i < 36; i++) {
    birds.push({ pos: createVector(random(width), random(height)), vel: p5.Vector.random2D().mult(2) });
  }
}

function steer(bird) {
  for (const other of birds) {
    const gap = p5.Vector.sub(other.pos, bird.pos);
    if (other === bird || gap.mag() > SIGHT) continue;
    bird.vel.lerp(other.vel, 0.02); // fly as they do,
    bird.vel.add(gap.x * 0.0004, gap.y * 0.0004); // stay near them,
    if (gap.mag() < 22) bird.vel.sub(gap.setMag(0.12)); // but keep some room
  }
  bird.vel.setMag(2);
}

function draw() {
  background(250, 245, 232);
  fill(50, 70, 100);
  for (const bird of birds) {
    steer(bird);
    bird.pos.add(bird.vel);
    bird.pos.set((bird.pos.x + width) % width, (bird.pos.y + height) % height);
    push();
    translate(bird.pos);
    rotate(bird.vel.heading());
    quad(8, 0, -6, 5, -3, 0, -6, -5);
    pop();
  }
}
