// The canvas's own context, mixed with p5's calls: dashes, gradients, shadows and paths.
function setup() {
  createCanvas(200, 150);
}

function draw() {
  const context = drawingContext;
  background(250);

  push();
  strokeWeight(3);
  strokeCap(SQUARE);
  context.setLineDash([10, 6]);
  context.lineDashOffset = frameCount;
  line(6, 10, 194, 10);
  rect(8, 24, 44, 40);
  pop();

  push();
  noStroke();
  const linear = context.createLinearGradient(64, 0, 124, 0);
  linear.addColorStop(0, 'navy');
  linear.addColorStop(frameCount / 25, 'crimson');
  linear.addColorStop(1, 'gold');
  context.fillStyle = linear;
  rect(64, 24, 60, 42);
  const radial = context.createRadialGradient(158, 38, 2, 164, 46, 26);
  radial.addColorStop(0, 'white');
  radial.addColorStop(1, 'seagreen');
  context.fillStyle = radial;
  circle(164, 46, 48);
  pop();

  push();
  noStroke();
  context.shadowColor = 'rgba(0, 0, 0, 0.6)';
  context.shadowBlur = frameCount / 2;
  context.shadowOffsetX = 5;
  context.shadowOffsetY = 6;
  fill('orange');
  square(12, 88, 40, 6);
  pop();

  context.save();
  context.fillStyle = 'slateblue';
  context.beginPath();
  context.arc(96, 110, 26, 0, TWO_PI);
  context.rect(86, 100, 20, 20);
  context.fill('evenodd');
  context.globalAlpha = 0.6;
  context.lineWidth = 5;
  context.beginPath();
  context.moveTo(136, 138);
  context.arcTo(136, 86, 190, 86, 20);
  context.quadraticCurveTo(200, 86, 186, 112);
  context.bezierCurveTo(170, 90, 150, 120, 176, 138);
  context.closePath();
  context.stroke();
  context.restore();
}
