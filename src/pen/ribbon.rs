//! Outlines a line that bends gently, with one corner on each side of each of its points.
//!
//! A general stroker gives each joint an arc and a loop, which take several times as long to make and to fill.

use tiny_skia::{LineCap, Path, PathBuilder};

use crate::vector::Vec2;

/// How far, in pixels, a corner may stand out from the round joint that it stands for.
const MOST_EXCESS: f64 = 0.02;
/// Where the control points of a quarter of a circle lie, in radii.
const HANDLE: f32 = 0.552_284_8;

/// The outline of an open line with at least one joint, unless it bends so sharply that the shape of a joint would show.
pub fn ribbon(points: &[Vec2], width: f64, line_cap: LineCap) -> Option<Path> {
    let [first, second, _, ..] = *points else { return None };
    let [.., last_but_one, last] = *points else { return None };
    let radius = width / 2.0;
    let joints = points.array_windows().map(|points| Some((points[1], to_corner(*points, radius)?)));
    let joints: Vec<_> = joints.collect::<Option<_>>()?;

    let mut path = PathBuilder::with_capacity(2 * points.len() + 4, 2 * points.len() + 10);
    let line_to = |path: &mut PathBuilder, corner: Vec2| path.line_to(corner.x as f32, corner.y as f32);
    let backwards = (first - second).normalize() * radius;
    cap(&mut path, first, backwards, backwards.quarter_turn(), line_cap);
    joints.iter().for_each(|(point, to_corner)| line_to(&mut path, *point - *to_corner));
    let onwards = (last - last_but_one).normalize() * radius;
    cap(&mut path, last, onwards, onwards.quarter_turn(), line_cap);
    joints.iter().rev().for_each(|(point, to_corner)| line_to(&mut path, *point + *to_corner));
    path.close();
    path.finish()
}

/// From the middle one of three points to where the right edges of its two steps meet, if the bend is gentle.
fn to_corner([before, point, after]: [Vec2; 3], radius: f64) -> Option<Vec2> {
    let lengths = [before.dist(point), point.dist(after)];
    let [into, out] = [(point - before) / lengths[0], (after - point) / lengths[1]];
    let corner = (into + out).quarter_turn() * (radius / (1.0 + into.dot(out)));
    // The inner corner must not pass that of the next joint.
    let fits = 2.0 * corner.dot(into).abs() <= lengths[0].min(lengths[1]);
    (fits && corner.mag() <= radius + MOST_EXCESS).then_some(corner)
}

/// Goes round the end of a line, from `-side` to `side`. `ahead` points out of the line.
pub fn cap(path: &mut PathBuilder, end: Vec2, ahead: Vec2, side: Vec2, cap: LineCap) {
    let [end, ahead, side] = [end, ahead, side].map(|point| [point.x as f32, point.y as f32]);
    let at = |forward: f32, across: f32| [0, 1].map(|axis| end[axis] + ahead[axis] * forward + side[axis] * across);
    let overhang = if cap == LineCap::Square { 1.0 } else { 0.0 };
    let [x, y] = at(overhang, -1.0);
    if path.is_empty() {
        path.move_to(x, y);
    } else {
        path.line_to(x, y);
    }
    if cap == LineCap::Round {
        let quarters =
            [[at(HANDLE, -1.0), at(1.0, -HANDLE), at(1.0, 0.0)], [at(1.0, HANDLE), at(HANDLE, 1.0), at(0.0, 1.0)]];
        for [[x1, y1], [x2, y2], [x, y]] in quarters {
            path.cubic_to(x1, y1, x2, y2, x, y);
        }
    } else {
        let [x, y] = at(overhang, 1.0);
        path.line_to(x, y);
    }
}
