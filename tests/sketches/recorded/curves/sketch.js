// Vertices of each kind, a contour, Béziers and splines.
const ZIGZAG = [[0, 0], [0, 26], [10, 2], [10, 24], [20, 0], [20, 26]];

function setup() {
  createCanvas(200, 150);
}

function path(points, add, kind, end) {
  beginShape(kind);
  for (const [x, y] of points) add(x, y);
  endShape(end);
}

function draw() {
  background(255);
  stroke(20, 40, 90);
  strokeWeight(2);
  fill(255, 200, 90);

  [POINTS, LINES, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN, QUADS, QUAD_STRIP].forEach((kind, i) => {
    push();
    translate(6 + i * 28, 6);
    path(kind === QUADS ? ZIGZAG.slice(0, 4) : ZIGZAG, vertex, kind);
    pop();
  });

  beginShape();
  for (const [x, y] of [[6, 42], [54, 42], [54, 88], [6, 88]]) vertex(x, y);
  beginContour();
  for (const [x, y] of [[18, 52], [18, 78], [28 + frameCount, 65]]) vertex(x, y);
  endContour(CLOSE);
  endShape(CLOSE);

  path([[66, 86], [56, 30 + frameCount], [124, 40], [110, 86]], bezierVertex, undefined, CLOSE);
  bezierOrder(2);
  path([[128, 86], [144, 20], [160, 70], [176, 100], [192, 46]], bezierVertex);
  bezierOrder(3);

  fill(140, 210, 190);
  path([[10, 104], [46, 100], [36, 122], [50, 142], [12, 138]], splineVertex, undefined, CLOSE);
  noFill();
  splineProperty('tightness', frameCount / 10 - 1);
  path([[62, 140], [72, 104], [90, 134], [104, 104]], splineVertex);
  splineProperty('tightness', 0);
  spline(112, 140, 118, 106, 134, 136, 142, 104);
  bezier(150, 140, 210, 90, 130, 90, 192, 140);

  const t = frameCount / 20;
  fill('crimson');
  circle(bezierPoint(150, 210, 130, 192, t), bezierPoint(140, 90, 90, 140, t), 9);
  circle(splinePoint(112, 118, 134, 142, t), splinePoint(140, 106, 136, 104, t), 9);
}
