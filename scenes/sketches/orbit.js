let pos, vel;
function setup() {
  createCanvas(400, 300);
  pos = createVector(90, 150);
  vel = createVector(0, -5);
}
function draw() {
  const force = createVector(mouseX, mouseY).sub(pos).normalize();
  force.mult(0.5); // the pull of the seed
  pos.add(vel.add(force).limit(7));
  background('skyblue');
  fill('darkorange');
  ellipse(mouseX, mouseY, 10, 15); // the seed
  triangle(pos.x, pos.y - 12, pos.x, pos.y + 12, pos.x + 28, pos.y); // the beak
  fill('gold');
  circle(pos.x, pos.y, 36);
  fill('black');
  circle(pos.x + 7, pos.y - 6, 4);
}
