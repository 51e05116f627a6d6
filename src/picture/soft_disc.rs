//! A disc that fades out towards its rim.

use tiny_skia::Transform;

use super::effects::{Gradient, GradientCourse};
use crate::colour::Rgba;
use crate::vector::Vec2;

/// With this many straight pieces, a gradient is within two levels of the fade's curve.
const PIECES: u8 = 12;

/// A disc or an ellipse whose paint fades out smoothly, as `3t² - 2t³` of the way in from its rim.
#[derive(Clone, Copy)]
pub struct SoftDisc {
    /// It places a circle of radius 1 about the origin.
    pub at: Transform,
    /// The share of its radius over which it fades, above 0 and up to 1.
    pub softness: f32,
}

impl SoftDisc {
    /// The same fade as a radial gradient of one colour, for a format that has no soft discs.
    pub fn to_gradient(self, colour: Rgba) -> Gradient {
        let stop = |piece: u8| {
            let inwards = f32::from(piece) / f32::from(PIECES);
            let strength = inwards * inwards * (3.0 - 2.0 * inwards);
            (1.0 - self.softness * inwards, colour.with_alpha((255.0 * strength + 0.5) as u8))
        };
        let course = GradientCourse::Radial { centres: [Vec2::ZERO; 2], radii: [0.0, 1.0] };
        Gradient { course, at: self.at, stops: (0..=PIECES).rev().map(stop).collect() }
    }

    /// Left, top, right and bottom.
    #[inline]
    pub fn bounds(&self) -> [f32; 4] {
        let Transform { sx, kx, ky, sy, tx, ty } = self.at;
        let across = (sx * sx + kx * kx).sqrt();
        let down = (ky * ky + sy * sy).sqrt();
        [tx - across, ty - down, tx + across, ty + down]
    }
}
