//! Marks that are moved or scaled after they have been made.

use std::f64::consts::PI;

use fastrand::Rng;
use tiny_skia::Transform;

use super::kit::*;
use crate::colour::Rgba;
use crate::picture::{Area, Disc, Geometry, Mark};

#[test]
fn a_mark_takes_its_gradient_and_clips_along() {
    let kept = Area::of_size([40, 30]);
    for seed in 0..100 {
        let mark = any_mark(&mut Rng::with_seed(seed));
        let moved = painted(RED, &[mark.transformed(&Transform::from_translate(8.0, 4.0))]);
        let errors = differences(&moved.crop(Area { left: 8, top: 4, ..kept }), &painted(RED, &[mark]).crop(kept));
        // A pixel on a sharp step of colour may fall to either side.
        assert!(errors.iter().filter(|error| **error > 2).count() < errors.len() / 50, "seed {seed}");
    }
}

#[test]
fn a_ring_stays_one_unless_it_is_squashed() {
    let ring = Mark::solid(Geometry::Disc(Disc { x: 10.0, y: 10.0, radius: 8.0, hole: 4.0 }), RED);
    let turned = ring.transformed(&Transform::from_row(1.2, 1.6, -1.6, 1.2, 30.0, -8.0));
    let squashed = ring.transformed(&Transform::from_scale(2.5, 1.6));
    assert!(matches!((&turned.geometry, &squashed.geometry), (Geometry::Disc(_), Geometry::Path(..))));
    for mark in [turned, squashed] {
        let area: f64 = painted(Rgba::CLEAR, &[mark]).data.iter().map(|pixel| f64::from(pixel >> 24) / 255.0).sum();
        assert!((area - 4.0 * PI * (64.0 - 16.0)).abs() < 3.0, "{area}");
    }
}

#[test]
fn cells_that_abut_show_no_seam_at_any_scale() {
    for scale in [0.3, 0.75, 1.37, 2.5] {
        let cell = |n: u16| square(upright(f32::from(n % 60 * 3), f32::from(n / 60 * 3), 3.0, 3.0));
        let cells: Vec<_> = (0..3600).map(|n| Mark::solid(cell(n), RED).scaled(scale)).collect();
        assert!(offscreen(Rgba::CLEAR, &cells).is_opaque(), "at {scale}");
    }
}
