// A mark for each pointer event, and bars for the clock, whose rate changes on the way.
function setup() {
  createCanvas(200, 150);
  frameRate(30);
  background(255);
  noStroke();
}

function mark(colour, offset, size) {
  fill(colour);
  circle(mouseX, mouseY + offset, size);
}

function mouseMoved() {
  if (frameCount > 0) mark('silver', -12, 7);
}

function mouseDragged() {
  mark('orange', -12, 7);
}

function mousePressed() {
  mark(mouseButton.left ? 'green' : 'black', 16, 16);
}

function mouseReleased() {
  mark('crimson', 16, 16);
}

function mouseClicked() {
  mark('purple', -30, 16);
}

function draw() {
  if (frameCount === 12) frameRate(20);
  if (frameCount > 1) {
    push();
    stroke(mouseIsPressed ? 'blue' : 'black');
    strokeWeight(4);
    line(pmouseX, pmouseY, mouseX, mouseY);
    pop();
  }
  fill('teal');
  rect(0, 142, millis() / 4, 8);
  fill('goldenrod');
  rect(frameCount * 9, 140, 7, -deltaTime / 3);
}
