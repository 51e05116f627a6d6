//! The path filler, held against the areas that geometry gives.

use fastrand::Rng;
use tiny_skia::{Path, PathBuilder, Transform};

use crate::colour::Rgba;
use crate::pen::Bounds;
use crate::picture::{Area, Geometry, Mark, Outline, Pane, Picture};
use crate::raster::{Canvas, PaintJob, Pixels, Shortcuts};
use crate::vector::{Vec2, vec2};

const SIDE: u32 = 50;

/// The alpha of each pixel of a pane, at this place in a larger picture, when a path is filled in it.
fn coverage_at(path: &Path, [left, top]: [u32; 2]) -> Vec<u32> {
    let size = [left + SIDE, top + SIDE];
    let area = Area { left, top, width: SIDE, height: SIDE };
    let mark = Mark::solid(Geometry::Path(Outline::new(path.clone()), Transform::identity()), Rgba::WHITE);
    let panes = vec![Pane::wiped(Area::of_size(size), Rgba::CLEAR, vec![]), Pane::wiped(area, Rgba::CLEAR, vec![mark])];
    let job = PaintJob { picture: Picture { size, panes }, is_shown: true };
    let mut pixels = Pixels::blank(size, Rgba::CLEAR);
    pixels.apply(&Canvas::new(size, Rgba::CLEAR, Shortcuts::default()).paint(&[job])[0]);
    pixels.crop(area).data.iter().map(|pixel| pixel >> 24).collect()
}

fn coverage(path: &Path) -> Vec<u32> {
    coverage_at(path, [0, 0])
}

fn path_of(polygons: &[&[Vec2]]) -> Path {
    let mut path = PathBuilder::new();
    for corners in polygons {
        path.move_to(corners[0].x as f32, corners[0].y as f32);
        corners[1..].iter().for_each(|corner| path.line_to(corner.x as f32, corner.y as f32));
        path.close();
    }
    path.finish().unwrap()
}

fn area_of(corners: &[Vec2]) -> f64 {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.quarter_turn().dot(*b)).sum::<f64>().abs() / 2.0
}

/// A polygon that never crosses itself, may be concave, and often reaches past the pane.
fn any_star(dice: &mut Rng) -> Vec<Vec2> {
    let centre = vec2(dice.f64(), dice.f64()) * f64::from(SIDE);
    let count = dice.u32(5..12);
    let turn = if dice.bool() { std::f64::consts::TAU } else { -std::f64::consts::TAU };
    let corner = |number: u32| {
        let angle = (f64::from(number) + dice.f64()) / f64::from(count) * turn;
        centre + Vec2::from_angle(angle) * (1.0 + 45.0 * dice.f64())
    };
    (0..count).map(corner).collect()
}

#[test]
fn each_pixel_is_covered_by_its_exact_share_of_a_polygon() {
    for seed in 0..60 {
        let corners = any_star(&mut Rng::with_seed(seed));
        for (place, alpha) in (0..).zip(coverage(&path_of(&[&corners]))) {
            let pixel = Bounds::at(vec2(f64::from(place % SIDE), f64::from(place / SIDE)), vec2(1.0, 1.0));
            let exact = 255.0 * area_of(&pixel.polygon(corners.clone()));
            assert!((f64::from(alpha) - exact).abs() < 1.5, "seed {seed}: {alpha} for {exact} at {:?}", pixel.low);
        }
    }
}

#[test]
fn the_pixels_are_the_same_wherever_bands_and_tiles_cut_a_path() {
    for seed in 0..40 {
        let dice = &mut Rng::with_seed(seed);
        let mut path = PathBuilder::new();
        path.push_path(&path_of(&[&any_star(dice), &any_star(dice)]));
        path.push_circle(dice.f32() * 50.0, dice.f32() * 50.0, 1.0 + dice.f32() * 30.0);
        let path = path.finish().unwrap();
        assert!(coverage_at(&path, [dice.u32(1..16), dice.u32(1..16)]) == coverage(&path), "seed {seed}");
    }
}

#[test]
fn a_circle_of_beziers_covers_its_area() {
    for radius in [2.0, 7.3, 24.0] {
        let covered =
            coverage(&PathBuilder::from_circle(25.2, 24.6, radius).unwrap()).iter().sum::<u32>() as f32 / 255.0;
        // Its straight pieces lie within a twentieth of a pixel of its rim.
        let rim = std::f32::consts::TAU * radius;
        assert!((covered - rim * radius / 2.0).abs() < 0.05 * rim, "{covered} at a radius of {radius}");
    }
}

#[test]
fn an_inner_outline_is_a_hole_only_if_it_runs_the_other_way() {
    let square = |low: f64, high: f64| [vec2(low, low), vec2(high, low), vec2(high, high), vec2(low, high)];
    let outer = square(5.0, 45.0);
    let mut inner = square(15.0, 35.0);
    let filled = |inner: &[Vec2]| coverage(&path_of(&[&outer, inner])).iter().sum::<u32>();
    assert_eq!(filled(&inner), 255 * 1600);
    inner.reverse();
    assert_eq!(filled(&inner), 255 * 1200);
}

#[test]
fn corners_may_be_very_far_away() {
    for far in [1e4, 1e9, 1e30] {
        let strip = [vec2(-far, 10.0), vec2(far, 10.0), vec2(far, 20.5), vec2(-far, 20.5)];
        let alphas = coverage(&path_of(&[&strip]));
        for (row, alphas) in alphas.chunks(SIDE as usize).enumerate() {
            let expected = match row {
                10..20 => 255,
                20 => 128,
                _ => 0,
            };
            assert!(alphas.iter().all(|alpha| *alpha == expected), "row {row} at {far}: {alphas:?}");
        }
    }
}

/// The share of a pixel's sample points that a polygon winds around.
fn sampled_coverage(corners: &[Vec2], pixel: Vec2) -> f64 {
    const SIDE: u32 = 24;
    let is_inside = |sample: &u32| {
        let point =
            pixel + (vec2(f64::from(sample % SIDE), f64::from(sample / SIDE)) + vec2(0.5, 0.5)) / f64::from(SIDE);
        let winding = |(a, b): (&Vec2, &Vec2)| {
            let passes_left =
                (a.y <= point.y) != (b.y <= point.y) && a.lerp(*b, (point.y - a.y) / (b.y - a.y)).x < point.x;
            if passes_left { (b.y - a.y).signum() } else { 0.0 }
        };
        corners.iter().zip(corners.iter().cycle().skip(1)).map(winding).sum::<f64>() != 0.0
    };
    (0..SIDE * SIDE).filter(is_inside).count() as f64 / f64::from(SIDE * SIDE)
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_by_the_non_zero_rule() {
    for seed in 0..24 {
        let dice = &mut Rng::with_seed(seed);
        // On a lattice, edges are often level, upright, or on top of each other.
        let step = [0.001, 2.5, 10.25][seed as usize % 3];
        let count = dice.usize(4..14);
        let mut coordinate = || (dice.f64() * 40.0 / step).floor() * step - 3.0;
        let corners: Vec<_> = (0..count).map(|_| vec2(coordinate(), coordinate())).collect();
        for (place, alpha) in (0..).zip(coverage(&path_of(&[&corners]))) {
            let pixel = vec2(f64::from(place % SIDE), f64::from(place / SIDE));
            let expected = 255.0 * sampled_coverage(&corners, pixel);
            assert!((f64::from(alpha) - expected).abs() < 12.0, "seed {seed}: {alpha} for {expected} at {pixel:?}");
        }
    }
}
