// Each blend mode over the same two stripes, then erasing and clips.
function setup() {
  createCanvas(200, 150);
  noStroke();
}

function draw() {
  clear();
  background(70, 110, 160);
  const modes = [BLEND, ADD, DARKEST, LIGHTEST, DIFFERENCE, EXCLUSION, MULTIPLY, SCREEN, OVERLAY, HARD_LIGHT, SOFT_LIGHT,
    DODGE, BURN, REMOVE];
  fill(230, 200, 90);
  rect(0, 0, 200, 20);
  rect(0, 40, 200, 20);
  modes.forEach((mode, i) => {
    blendMode(mode);
    fill(220, 80, 130, 255 - frameCount * 4);
    circle(16 + (i % 7) * 28, 20 + floor(i / 7) * 40, 25);
  });
  blendMode(BLEND);

  erase();
  circle(22, 115, 14 + frameCount);
  noErase();
  erase(120);
  rect(46, 96, 24, 40);
  noErase();

  push();
  clip(() => triangle(80, 140, 104, 90 + frameCount, 128, 140));
  fill('white');
  for (let y = 90; y < 140; y += 10) rect(76, y, 56, 6);
  pop();

  push();
  beginClip({ invert: true });
  circle(165, 115, 30);
  endClip();
  fill('orange');
  rect(140, 92, 26 + frameCount, 46);
  pop();
}
