// A page of two scripts, whose data is there by the time that setup runs.
let data, leaves;

function preload() {
  data = loadJSON('leaves.json');
}

function setup() {
  createCanvas(200, 150);
  strokeWeight(2);
  leaves = data.leaves.map((leaf) => new Leaf(leaf));
}

function draw() {
  background(240);
  for (const leaf of leaves) {
    leaf.show(frameCount - 10);
    leaf.stalk(frameCount - 10);
  }
  beginShape();
  for (let x = -20; x <= 220; x += 30) curveVertex(x, random(104, 142));
  endShape();
}
