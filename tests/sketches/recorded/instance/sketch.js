// Instance mode, with off-screen canvases: one gathers marks, and one is cleared. The sketch stops itself.
new p5((p) => {
  let marks, badge;

  p.setup = () => {
    p.createCanvas(200, 150);
    marks = p.createGraphics(200, 150);
    marks.noStroke();
    badge = p.createGraphics(50, 50);
    badge.rectMode(p.CENTER);
    badge.strokeWeight(3);
    badge.fill('turquoise');
  };

  p.mousePressed = () => badge.fill('gold');

  p.draw = () => {
    marks.fill(255, p.frameCount * 12, 60, 160);
    marks.circle(p.mouseX, p.mouseY, p.random(14, 30));

    badge.clear();
    badge.push();
    badge.translate(25, 25);
    badge.rotate(p.frameCount / 8);
    badge.square(0, 0, 30);
    badge.pop();

    p.background(40, 50, 80);
    p.rect(90, 10, 20, 130);
    p.image(marks, 0, 0);
    p.image(badge, 140, 5);
    p.image(badge, 10, 80, 64, 64);
    p.copy(badge, 0, 0, 25, 50, 115, 95, 25, 50);
    if (p.frameCount === 15) p.noLoop();
  };
});
