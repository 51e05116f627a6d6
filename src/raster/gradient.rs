//! Gives the colours of a gradient, each from its own pixel's place in the pane.

use std::f64::consts::TAU;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use tiny_skia::Transform;

use super::blend::columns_from;
use super::fractions::{Fractions, each_channel};
use crate::picture::{Gradient, GradientCourse};
use crate::vector::Vec2;

/// The place of a pixel that the gradient does not reach.
const NOWHERE: f32 = f32::NEG_INFINITY;
/// Stops that lie at one place are taken to be this far apart.
const LEAST_GAP: f32 = 1e-12;

/// A gradient that is ready to be asked for colours.
pub struct Shader<'a> {
    gradient: &'a Gradient,
    /// From the pane's pixels to the course's units, counted from where it starts.
    to_course: Transform,
}

impl<'a> Shader<'a> {
    /// There is none for a gradient that paints nothing.
    pub fn new(gradient: &'a Gradient) -> Option<Self> {
        let (GradientCourse::Linear { from: start, .. }
        | GradientCourse::Radial { centres: [start, _], .. }
        | GradientCourse::Conic { centre: start, .. }) = gradient.course;
        let to_course = gradient.at.invert()?.post_translate(-start.x as f32, -start.y as f32);
        (!gradient.is_void()).then_some(Self { gradient, to_course })
    }

    /// The eight pixels from `x` on.
    #[inline(always)]
    pub fn colours<S: Simd>(&self, simd: S, x: usize, y: usize) -> Fractions<S> {
        let places = self.places(simd, columns_from(simd, x) + 0.5, y as f32 + 0.5);
        let stops = &self.gradient.stops;
        let first = stops[0].1.0;
        let mut rgb = each_channel!(c => f32x8::splat(simd, first[c].into()));
        let mut alpha = f32x8::splat(simd, first[3].into());
        for ((from, old), (to, new)) in stops.iter().zip(&stops[1..]) {
            let shares = (places - *from) * (1.0 / (to - from).max(LEAST_GAP));
            let shares = shares.simd_gt(0.0).select(shares, f32x8::splat(simd, 0.0)).min(1.0);
            let change = |channel: usize| f32::from(new.0[channel]) - f32::from(old.0[channel]);
            rgb = each_channel!(c => rgb[c] + shares * change(c));
            alpha += shares * change(3);
        }
        let alpha = places.simd_gt(NOWHERE).select(alpha * (1.0 / 255.0), f32x8::splat(simd, 0.0));
        Fractions::premultiplied(each_channel!(c => rgb[c] * (1.0 / 255.0)), alpha)
    }

    /// How far along the course these points are. What is not a number counts as [`NOWHERE`].
    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, xs: f32x8<S>, y: f32) -> f32x8<S> {
        let at = &self.to_course;
        let [xs, ys] = [xs * at.sx + (y * at.kx + at.tx), xs * at.ky + (y * at.sy + at.ty)];
        match self.gradient.course {
            GradientCourse::Linear { from, to } => {
                let slope = (to - from) / (to - from).mag_squared();
                xs * slope.x as f32 + ys * slope.y as f32
            }
            GradientCourse::Radial { centres, radii } => last_circle(simd, [xs, ys], centres[1] - centres[0], radii),
            GradientCourse::Conic { angle, .. } => {
                let turns = |lane: usize| (f64::from(libm::atan2f(ys[lane], xs[lane])) - angle) / TAU;
                f32x8::simd_from(simd, std::array::from_fn(turns).map(|turns| (turns - turns.floor()) as f32))
            }
        }
    }
}

/// The greatest place at which a circle passes through each point, as it moves by `way` and changes its radius.
#[inline(always)]
fn last_circle<S: Simd>(simd: S, [xs, ys]: [f32x8<S>; 2], way: Vec2, [first, last]: [f64; 2]) -> f32x8<S> {
    let growth = last - first;
    // The roots of a t² - 2 b t + c, in a form that holds when `a` is 0 too.
    let a = (way.mag_squared() - growth * growth) as f32;
    let b = xs * way.x as f32 + ys * way.y as f32 + (first * growth) as f32;
    let c = xs * xs + ys * ys - (first * first) as f32;
    let root = (b * b - c * a).sqrt();
    let sum = b + b.simd_lt(0.0).select(-root, root);
    let mut greatest = f32x8::splat(simd, NOWHERE);
    for place in [sum / a, c / sum] {
        // Rounding must not leave a hole at the very centre.
        let has_radius = (place * growth as f32 + first as f32).simd_ge(-1e-4);
        greatest = (has_radius & place.simd_lt(f32::INFINITY) & place.simd_gt(greatest)).select(place, greatest);
    }
    greatest
}
