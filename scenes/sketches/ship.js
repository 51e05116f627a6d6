// The arrow keys turn the ship and fire its engine. Nothing slows it down.
let pos, vel, thrust;
let heading = 0;

function setup() {
  createCanvas(480, 300);
  noStroke();
  pos = createVector(40, 215);
  vel = createVector(0, 0);
}

function draw() {
  if (keyIsDown(LEFT_ARROW)) heading -= 0.06;
  if (keyIsDown(RIGHT_ARROW)) heading += 0.06;
  thrust = p5.Vector.fromAngle(heading, keyIsDown(UP_ARROW) ? 0.06 : 0);
  vel.add(thrust);
  pos.add(vel);

  background(16, 20, 44);
  fill(150, 160, 200);
  randomSeed(4); // the same stars in every frame
  for (let i = 0; i < 50; i++) circle(random(width), random(height), random(1, 2.5));

  translate(pos);
  rotate(heading);
  fill('orange');
  if (thrust.mag() > 0) triangle(-8, -6, -8, 6, -26 - 3 * (frameCount % 3), 0);
  fill('white');
  quad(18, 0, -14, 12, -8, 0, -14, -12);
}
