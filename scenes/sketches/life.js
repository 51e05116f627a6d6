// The Game of Life, on a board whose edges join. A click adds a glider.
const SIDE = 20;
const CELL = 12;
const GLIDER = [[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]];
let board = Array.from({ length: SIDE }, () => Array(SIDE).fill(0));

const wrap = (i) => (i + SIDE) % SIDE;

function setup() {
  createCanvas(SIDE * CELL, SIDE * CELL);
  frameRate(15);
  noStroke();
}

function mousePressed() {
  for (const [dx, dy] of GLIDER) board[wrap(floor(mouseY / CELL) + dy)][wrap(floor(mouseX / CELL) + dx)] = 1;
}

// A cell is born with three neighbours, and survives with two or three.
function next(x, y) {
  let around = -board[y][x];
  for (const dy of [-1, 0, 1]) {
    for (const dx of [-1, 0, 1]) around += board[wrap(y + dy)][wrap(x + dx)];
  }
  return around === 3 || (around === 2 && board[y][x]) ? 1 : 0;
}

function draw() {
  board = board.map((row, y) => row.map((_, x) => next(x, y)));
  background(255);
  board.forEach((row, y) => row.forEach((alive, x) => {
    fill(alive ? '#1d5c8c' : '#edf1f4');
    square(x * CELL + 0.5, y * CELL + 0.5, CELL - 1, 2);
  }));
}
