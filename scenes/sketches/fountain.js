// Sparks add their light, so the fountain is white where they crowd.
let sparks = [];

function setup() {
  createCanvas(280, 280);
  noStroke();
}

function draw() {
  for (let i = 0; i < 2; i++) {
    sparks.push({ pos: createVector(140, 255), vel: createVector(random(-1.4, 1.4), random(-8, -6)), life: 255 });
  }

  blendMode(BLEND); // or the background would be added too
  background(14, 12, 32);
  blendMode(ADD);
  for (const spark of sparks) {
    spark.vel.y += 0.16;
    spark.pos.add(spark.vel);
    spark.life -= 3;
    fill(255, 100, 50, spark.life / 3); // the halo
    circle(spark.pos.x, spark.pos.y, 15);
    fill(255, 200, 130, spark.life); // the core
    circle(spark.pos.x, spark.pos.y, 5);
  }
  sparks = sparks.filter((spark) => spark.life > 0);
}
