// A tree is a branch with two smaller trees on its end. In instance mode, p5's names belong to `p`.
new p5((p) => {
  p.setup = () => p.createCanvas(360, 280);

  p.draw = () => {
    p.background(236, 245, 250);
    p.noStroke();
    p.fill(170, 200, 140);
    p.ellipse(172, 290, 300, 60);
    p.translate(172, 266);
    branch(62, 6, 0.08 + 0.045 * p.sin((p.TWO_PI * p.frameCount) / 90));
  };

  function branch(length, depth, wind) {
    p.stroke(90, 62, 45);
    p.strokeWeight(length / 7);
    p.line(0, 0, 0, -length);
    p.translate(0, -length);
    if (depth === 0) {
      p.noStroke();
      p.fill(225, 110, 60);
      p.ellipse(0, -4, 8, 14);
      return;
    }
    // Each fork adds the wind again, so the twigs sway most.
    for (const [turn, shrink] of [[-0.5, 0.75], [0.36, 0.78]]) {
      p.push();
      p.rotate(turn + wind);
      branch(length * shrink, depth - 1, wind);
      p.pop();
    }
  }
});
