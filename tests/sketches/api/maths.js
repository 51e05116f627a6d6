// The arithmetic helpers, to the last bit.
function setup() {
  same(
    [abs(-2), ceil(1.2), floor(-1.2), sq(1.1), sqrt(2), pow(2, 10), exp(0), log(1)],
    [2, 2, -2, 1.2100000000000002, 1.4142135623730951, 1024, 1, 0],
  );
  same([constrain(5, 0, 3), constrain(-1, 0, 3), constrain("2", 0, 3), constrain(NaN, 0, 3)], [3, 0, 2, NaN]);
  same([degrees(1.3), radians(77)], [74.48451336700703, 1.3439035240356338]);
  same([dist(0.1, 0.2, 3, 7), dist(1, 2, 3, 4, 6, 15), mag(0.3, 0.7)], [7.392563831310488, 13, 0.7615773105863908]);
  same([fract(1.3), fract(-1.3), fract(1e-7), fract(-2), fract(Infinity)], [0.3, 0.7, 1e-7, 0, Infinity]);
  same([lerp(0.1, 0.7, 0.3), norm(0.3, 0.1, 0.7)], [0.28, 0.3333333333333333]);
  same([map(0.3, 0.1, 0.7, 3, 11), map(5, 0, 1, 3, 2, true), map(5, 1, 1, 3, 2)], [5.666666666666666, 2, -Infinity]);
  same(
    [max(1, 2), max(1, 5, 2), max([3, 1]), max([]), min(1, 2), min([3, "1"]), min(1, NaN)],
    [2, 5, 3, -Infinity, 1, 1, NaN],
  );
  same([round(2.5), round(-2.5), round(1.005, 2), round(10.235, 2), round(1250, -2)], [3, -2, 1, 10.24, 1300]);
  same([bezierPoint(0.1, 2.3, 5.7, 9.1, 0.25), bezierTangent(0.1, 2.3, 5.7, 9.1, 0.25)], [1.9562499999999998, 8.175]);
  same([splinePoint(1, 2, 5, 9, 0.3), splineTangent(1, 2, 5, 9, 0.3)], [2.7215, 2.765]);
  splineProperty("tightness", 0.5);
  same([splinePoint(1, 2, 5, 9, 0.3), splineTangent(1, 2, 5, 9, 0.3)], [2.6847499999999997, 3.2725]);
}
