// p5.Vector: its arithmetic to the last bit, its dimensions, and which vectors heed angleMode().
function setup() {
  const v = createVector;
  const { Vector } = p5;
  const of = (vector) => [...vector.values];

  same(of(v(0.1, 0.2).add(v(0.2, 0.5)).sub(0.7, 0.1).mult(3).div(7)), [-0.1714285714285714, 0.2571428571428571]);
  same(of(v(1, 2, 3).add([1, 1, 1]).mult(2, 3, 4).div(v(3, 3, 3)).rem(2)), [1.3333333333333333, 1, 1.333333333333333]);
  same(of(v(3, 7).normalize()), [0.39391929857916763, 0.9191450300180578]);
  same(of(v(3, 7).setMag(0.3)), [0.11817578957375029, 0.27574350900541733]);
  same(of(v(3, 7).limit(0.3)), [0.11817578957375029, 0.27574350900541733]);
  same(of(v(3, 7, 1).limit(0.3)), [0.11717001988274148, 0.2733967130597301, 0.03905667329424716]);
  same(of(v(0, 0).setMag(2)), [0, 0]);
  same(
    [v(3, 7).mag(), v(1, 2, 3, 4).magSq(), v(1, 2).dot(3, 4), v(1, 2).dist(v(0.3, 9))],
    [7.615773105863909, 30, 11, 7.034912934784623],
  );
  same(of(v(1, 2, 3).cross(v(4, 5, 7))), [-1, 5, -3]);
  same(of(v(1, 2).lerp(v(0.3, 9), 0.3)), [0.79, 4.1]);
  same(of(v(1, 2, 3).lerp(4, 5, 6, 0.1)), [1.3, 2.3, 3.3]);
  same(of(v(1, 2).reflect(v(1, 3))), [-0.40000000000000013, -2.2]);
  same(of(v(1e-17, 2).clampToZero()), [0, 2]);
  same([v(1, 2).equals(1, 2), v(1, 2).equals([1, 3]), Vector.equals(v(1, 2), v(1, 2))], [true, false, true]);

  // A bad operand changes nothing.
  same(of(v(1, 2).add(NaN, 1).sub().mult(Infinity).mult("2").div(0).div(v(1, 0))), [1, 2]);

  // The shorter vector decides the length.
  same(of(v(1, 2, 3).add(v(1, 1))), [2, 3]);
  same(of(v(1, 2).add(1)), [2]);
  same(of(v(1, 2).set(1, 2, 3)), [1, 2, 3]);
  same([v().dimensions, v(1, 2).dimensions, new Vector().dimensions, v(NaN, 1).dimensions], [3, 2, 0, 0]);
  const wide = v(1, 2, 3, 4, 5).add(1, 1, 1, 1, 1);
  wide.setValue(4, 9);
  wide.values[0] = 7;
  same([wide.x, wide.w, wide.getValue(4), String(wide.copy())], [7, 5, 9, "vector[7, 3, 4, 5, 9]"]);
  same([String(v(1, 2.5)), v(1, 2).array()], ["vector[1, 2.5]", [1, 2, 0]]);

  // Statics leave their operands alone, and fill a target.
  const [a, b, target] = [v(1, 2), v(0.3, 9), v(0, 0, 0)];
  same(
    [Vector.add(a, b), Vector.sub(a, b), Vector.mult(a, 3), Vector.div(a, 0)].map(of),
    [[1.3, 11], [0.7, -7], [3, 6], [1, 2]],
  );
  Vector.sub(a, b, target);
  same([a, b, target].map(of), [[1, 2], [0.3, 9], [0.7, -7]]);
  same([Vector.dist(a, b), Vector.dot(a, b), Vector.magSq(b)], [7.034912934784623, 18.3, 81.09]);

  // Sines and cosines may differ in the last bit.
  const near = (vector) => of(vector).map((n) => n.toFixed(12));
  same(near(v(1, 2).rotate(1)), ["-1.142639663748", "1.922075596544"]);
  same(near(v(1, 2).setHeading(3)), ["-2.213690519613", "0.315553931007"]);
  same(near(v(1, 2).slerp(v(-3, 1), 0.25)), ["0.087518657979", "2.466067905382"]);
  same(near(Vector.fromAngles(1, 2, 3)), ["2.295442203703", "-1.620906917604", "-1.050526465122"]);
  same(
    [Vector.random2D(), Vector.random3D()].map((unit) => [unit.dimensions, unit.mag().toFixed(12)]),
    [[2, "1.000000000000"], [3, "1.000000000000"]],
  );
  same(v(-1, 0).mult(1, -1).heading().toFixed(12), "3.141592653590");
  angleMode(DEGREES);
  const headings = [v(1, 1), v(1, 1).copy(), new Vector(1, 1), Vector.fromAngle(1)].map((each) => each.heading());
  same(headings.map((angle) => angle.toFixed(9)), ["45.000000000", "45.000000000", "0.785398163", "1.000000000"]);
  same(v(1, 1).angleBetween(v(1, 0)).toFixed(9), "-45.000000000");
  same(near(v(1, 2).rotate(30)), ["-0.133974596216", "2.232050807569"]);

  class Ball extends Vector {
    constructor() {
      super(1, 2);
      this.radius = 3;
    }
  }
  same([of(new Ball().add(a)), new Ball().radius, new Ball().copy() instanceof Vector], [[2, 4], 3, true]);
}
