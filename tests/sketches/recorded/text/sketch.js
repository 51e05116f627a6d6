// The three faces and their styles; then, by turns, alignment, wrapping and measuring.
function setup() {
  createCanvas(200, 150);
}

function faces() {
  ['Arial', 'Times New Roman', 'Courier New'].forEach((face, row) => {
    textFont(face, 18);
    [NORMAL, BOLD, ITALIC, BOLDITALIC].forEach((style, i) => {
      textStyle(style);
      text('Quick 42', 4 + (i % 2) * 98, 20 + row * 48 + floor(i / 2) * 22);
    });
  });
}

function alignment() {
  textFont('Arial', 18);
  [TOP, CENTER, BASELINE, BOTTOM].forEach((vertical, row) => {
    [LEFT, CENTER, RIGHT].forEach((horizontal, column) => {
      const x = 8 + column * 92;
      const y = 10 + row * 42;
      fill('red');
      circle(x, y, 5);
      fill(0);
      textAlign(horizontal, vertical);
      text('Egg', x, y);
    });
  });
}

function wrapping() {
  textFont('Times New Roman', 16);
  textLeading(18);
  text('A hen keeps her eggs warm for three weeks.', 4, 4, 92, 90);
  textFont('Courier New', 14);
  textWrap(CHAR);
  text('abcdefghijklmnopqrstuvwxyz', 104, 4, 90, 90);
  textWrap(WORD);
  textFont('Arial', 16);
  text('two\nlines', 4, 116);
  textSize(28);
  rect(70, 134, textWidth('Wave'), 5);
  fill('gold');
  stroke(0);
  strokeWeight(3);
  text('Wave', 70, 126);
}

function draw() {
  background(255);
  push();
  noStroke();
  fill(0);
  [faces, alignment, wrapping][floor(frameCount / 10)]();
  pop();
}
