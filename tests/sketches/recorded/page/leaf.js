// The vertices that only p5 1.x has.
class Leaf {
  constructor({ x, y, colour }) {
    Object.assign(this, { x, y, colour });
  }

  show(bend) {
    const { x, y } = this;
    fill(this.colour);
    beginShape();
    vertex(x, y);
    bezierVertex(x - 22, y - 20, x - 20, y - 42, x + bend, y - 64);
    bezierVertex(x + 10, y - 44, x + 36, y - 20, x, y);
    endShape(CLOSE);
  }

  stalk(bend) {
    const { x, y } = this;
    noFill();
    beginShape();
    vertex(x, y);
    quadraticVertex(x + bend, y + 20, x - 24, y + 12);
    endShape();
    beginShape();
    vertex(x, y);
    bezierVertex(x, y + 24, x + 20, y - bend, x + 26, y + 14);
    endShape();
  }
}
