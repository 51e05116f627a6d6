//! The clipping and the pen, held against plain geometry and against tiny-skia's own drawing.

use fastrand::Rng;
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, StrokeDash};

use super::ribbon::ribbon;
use super::stroker::path_through;
use super::{Affine, Bounds, Pen, Stroke};
use crate::colour::Rgba;
use crate::picture::{Area, Mark, Outline, Pane, Picture};
use crate::raster::{Canvas, PaintJob, Pixels, Shortcuts};
use crate::vector::{Vec2, vec2};

const BOUNDS: Bounds = Bounds { low: vec2(-20.0, -10.0), high: vec2(30.0, 25.0) };
const SIDE: u32 = 120;

fn points(dice: &mut Rng, count: usize, reach: f64) -> Vec<Vec2> {
    (0..count).map(|_| vec2(dice.f64() - 0.5, dice.f64() - 0.5) * (2.0 * reach)).collect()
}

/// How many times a polygon winds round a point.
fn winding(corners: &[Vec2], point: Vec2) -> i32 {
    let crossing = |(a, b): (&Vec2, &Vec2)| {
        let is_right = a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x) > point.x;
        i32::from(is_right) * (i32::from(b.y > point.y) - i32::from(a.y > point.y))
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).map(crossing).sum()
}

/// The point that lies `distance` along a line.
fn point_along(line: &[Vec2], mut distance: f64) -> Vec2 {
    for pair in line.windows(2) {
        let length = pair[0].dist(pair[1]);
        if distance <= length {
            return pair[0].lerp(pair[1], distance / length);
        }
        distance -= length;
    }
    line[line.len() - 1]
}

#[test]
fn a_clipped_polygon_lies_within_the_bounds_and_winds_there_as_it_did() {
    for seed in 0..200 {
        let dice = &mut Rng::with_seed(seed);
        let corners = points(dice, 3 + seed as usize % 6, 70.0);
        let clipped = BOUNDS.polygon(corners.clone());
        assert!(clipped.iter().all(|corner| BOUNDS.grown(1e-9).contains(*corner)), "seed {seed}");
        for point in points(dice, 100, 30.0).into_iter().filter(|point| BOUNDS.contains(*point)) {
            assert_eq!(winding(&clipped, point), winding(&corners, point), "seed {seed}, at {point:?}");
        }
    }
}

#[test]
fn the_parts_of_a_clipped_line_are_what_lies_inside_and_know_how_far_along_they_start() {
    for seed in 0..200 {
        let dice = &mut Rng::with_seed(seed);
        let line = points(dice, 2 + seed as usize % 6, 60.0);
        let parts = BOUNDS.line(&line);
        let length: f64 = line.windows(2).map(|pair| pair[0].dist(pair[1])).sum();
        for distance in (0..100).map(|_| dice.f64() * length) {
            let point = point_along(&line, distance);
            let part = parts.iter().find(|part| (part.start..part.start + part.length()).contains(&distance));
            assert_eq!(part.is_some(), BOUNDS.contains(point), "seed {seed}, at {point:?}");
            if let Some(part) = part {
                assert!(point_along(&part.points, distance - part.start).dist(point) < 1e-9, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_line_to_somewhere_very_far_keeps_its_direction() {
    for far in [1e9, 1e15, 1e300] {
        let [from, to] = BOUNDS.segment(vec2(2.0 * far, far), Vec2::ZERO).unwrap();
        assert!(from.dist(vec2(30.0, 15.0)) < 1e-9 && to == Vec2::ZERO, "{from:?} at {far}");
    }
}

/// A turn, a scaling that may be uneven, a shear and perhaps a flip, about the middle of the canvas.
fn any_map(dice: &mut Rng) -> Affine {
    let Affine { origin, across, down } = Affine::rigid(vec2(30.0, 30.0), dice.f64() * 7.0, dice.bool());
    let scale = 0.6 + dice.f64();
    if dice.bool() {
        return Affine { origin, across: across * scale, down: down * scale };
    }
    Affine { origin, across: across * scale, down: down * (0.6 + dice.f64()) + across * (dice.f64() - 0.5) }
}

fn any_stroke(dice: &mut Rng) -> (Stroke, tiny_skia::Stroke) {
    let stroke = Stroke {
        dash: dice.bool().then_some(vec2(7.0, 9.0)),
        cap: dice.choice([LineCap::Butt, LineCap::Round, LineCap::Square]).unwrap(),
        join: dice.choice([LineJoin::Miter, LineJoin::Round, LineJoin::Bevel]).unwrap(),
        miter_limit: 10.0,
        ..Stroke::solid(Rgba::WHITE, 3.0 + 4.0 * dice.f64())
    };
    let theirs = tiny_skia::Stroke {
        width: stroke.weight as f32,
        miter_limit: 10.0,
        line_cap: stroke.cap,
        line_join: stroke.join,
        dash: stroke.dash.and_then(|dash| StrokeDash::new(vec![dash.x as f32, dash.y as f32], 0.0)),
    };
    (stroke, theirs)
}

fn any_curve(dice: &mut Rng) -> Path {
    let [a, b, c] = [(); 3].map(|()| dice.f32() * 30.0);
    let mut path = PathBuilder::new();
    path.move_to(-25.0, a);
    path.cubic_to(-20.0, -b, 0.0, -c, 5.0, 0.0);
    path.quad_to(10.0, c, 40.0, b);
    path.finish().unwrap()
}

fn painted(marks: Vec<Mark>) -> Pixels {
    let size = [SIDE, SIDE];
    let picture = Picture { size, panes: vec![Pane::wiped(Area::of_size(size), Rgba::CLEAR, marks)] };
    let mut pixels = Pixels::blank(size, Rgba::CLEAR);
    pixels
        .apply(&Canvas::new(size, Rgba::CLEAR, Shortcuts::default()).paint(&[PaintJob { picture, is_shown: true }])[0]);
    pixels
}

/// Draws at twice the size through a map, and holds the result against tiny-skia's drawing of the same.
#[track_caller]
fn assert_draws(seed: u64, map: Affine, draw: impl Fn(&mut Pen), path: &Path, stroke: Option<&tiny_skia::Stroke>) {
    let mut pen = Pen::new([SIDE, SIDE], 2.0);
    pen.set_transform(map);
    draw(&mut pen);
    let ours = painted(pen.finish());

    let mut theirs = Pixmap::new(SIDE, SIDE).unwrap();
    let at = map.to_transform().unwrap().post_scale(2.0, 2.0);
    match stroke {
        Some(stroke) => theirs.stroke_path(path, &Default::default(), stroke, at, None),
        None => theirs.fill_path(path, &Default::default(), FillRule::Winding, at, None),
    }
    // The two anti-alias differently, but no pixel may be in one and out of the other.
    let differences = ours.data.iter().zip(theirs.pixels()).map(|(a, b)| (a >> 24).abs_diff(b.alpha().into()));
    assert!(differences.max() < Some(190), "seed {seed}");
    assert!(ours.data.iter().any(|pixel| *pixel != 0), "seed {seed} draws nothing");
}

#[test]
fn a_line_keeps_its_caps_joins_and_dashes_under_any_map() {
    for seed in 0..150 {
        let dice = &mut Rng::with_seed(seed);
        let (stroke, theirs) = any_stroke(dice);
        // The last point is far outside, so that the line is clipped.
        let line = [points(dice, 3, 15.0), vec![vec2(300.0, 90.0)]].concat();
        let path = path_through(&line, false).unwrap();
        assert_draws(seed, any_map(dice), |pen| pen.line(&line, false, &stroke), &path, Some(&theirs));
    }
}

#[test]
fn a_line_is_the_same_whole_as_a_coat_of_gentle_and_sharp_pieces_and_as_those_joined() {
    let mut ribbons = 0;
    for seed in 0..100 {
        let dice = &mut Rng::with_seed(seed);
        let stroke = Stroke::solid(Rgba::WHITE, 2.0 + 3.0 * dice.f64());
        let mut line = vec![vec2(60.0, 60.0)];
        let mut heading = 7.0 * dice.f64();
        for step in 1..30 {
            heading += if step == 18 { 1.5 } else { 0.3 * (dice.f64() - 0.5) };
            line.push(line[step - 1] + Vec2::from_angle(heading) * (1.0 + 2.0 * dice.f64()));
        }
        ribbons += usize::from(ribbon(&line[..13], stroke.weight, stroke.cap).is_some());
        assert!(ribbon(&line, stroke.weight, stroke.cap).is_none());

        let mut pen = Pen::new([SIDE, SIDE], 1.0);
        pen.line(&line, false, &stroke);
        let whole = painted(pen.finish());
        pen.in_one_coat(|pen| pen.line_in_pieces(&line, &stroke));
        let pieces = pen.finish();
        for other in [painted(Vec::from_iter(Mark::joined(&pieces))), painted(pieces)] {
            let differences = whole.data.iter().zip(&other.data).map(|(a, b)| (a >> 24).abs_diff(b >> 24));
            assert!(differences.max() < Some(32), "seed {seed}");
        }
    }
    assert!(ribbons > 50, "only {ribbons} were gentle");
}

#[test]
fn beziers_are_filled_and_stroked_under_any_map() {
    for seed in 0..100 {
        let dice = &mut Rng::with_seed(seed);
        let (stroke, theirs) = any_stroke(dice);
        let curve = Outline::new(any_curve(dice));
        let map = any_map(dice);
        assert_draws(seed, map, |pen| pen.fill_outline(&curve, Vec2::ZERO, 1.0, stroke.ink), &curve.path, None);
        assert_draws(seed, map, |pen| pen.stroke_outline(&curve, Vec2::ZERO, 1.0, &stroke), &curve.path, Some(&theirs));
    }
}

#[test]
fn discs_and_rings_follow_any_map() {
    let circle = PathBuilder::from_circle(4.0, -3.0, 12.0).unwrap();
    let rim = tiny_skia::Stroke { width: 6.0, ..Default::default() };
    for seed in 0..60 {
        let map = any_map(&mut Rng::with_seed(seed));
        assert_draws(seed, map, |pen| pen.disc(vec2(4.0, -3.0), 12.0, 0.0, Rgba::WHITE.into()), &circle, None);
        assert_draws(seed, map, |pen| pen.disc(vec2(4.0, -3.0), 15.0, 9.0, Rgba::WHITE.into()), &circle, Some(&rim));
    }
}
