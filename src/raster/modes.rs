//! Every blend mode, by the formulas of W3C's Compositing and Blending.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::channels::{Channels, Triple, each_channel, rest};
use crate::picture::Blend;

/// Stands in for a divisor of 0. CPUs disagree about what is not a number, so none may arise.
const TINY: f32 = 1e-9;

#[inline(always)]
pub fn combine<S: Simd>(blend: Blend, paint: Channels<S>, below: Channels<S>) -> Channels<S> {
    let paint_alone = paint.times(rest(below.alpha));
    let below_alone = below.times(rest(paint.alpha));
    let mixed = match blend {
        Blend::Over | Blend::Fade => return paint.plus(below_alone),
        Blend::Add => return paint.plus(below),
        Blend::Erase => return below_alone,
        Blend::Under => return paint_alone.plus(below),
        Blend::Atop => return paint.times(below.alpha).plus(below_alone),
        Blend::Xor => return paint_alone.plus(below_alone),
        Blend::Darken => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| p.min(b),
        ),
        Blend::Lighten => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| p.max(b),
        ),
        Blend::Difference => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| (p - b).abs(),
        ),
        Blend::Exclusion => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| p + b - p * b * 2.0,
        ),
        Blend::Multiply => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| p * b,
        ),
        Blend::Screen => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| screen(p, b),
        ),
        Blend::Overlay => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| hard_light(b, p),
        ),
        Blend::HardLight => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| hard_light(p, b),
        ),
        Blend::SoftLight => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| soft_light(p, b),
        ),
        Blend::Dodge => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| (b / rest(p).max(TINY)).min(1.0),
        ),
        Blend::Burn => by_channel(
            paint,
            below,
            #[inline(always)]
            |p, b| rest((rest(b) / p.max(TINY)).min(1.0)),
        ),
        Blend::Hue => with_luminosity(with_saturation(paint.straight(), below.straight()), below.straight()),
        Blend::Saturation => with_luminosity(with_saturation(below.straight(), paint.straight()), below.straight()),
        Blend::Colour => with_luminosity(paint.straight(), below.straight()),
        Blend::Luminosity => with_luminosity(below.straight(), paint.straight()),
    };
    paint_alone.plus(below_alone).plus(Channels::premultiplied(mixed, paint.alpha * below.alpha))
}

#[inline(always)]
fn by_channel<S: Simd>(
    paint: Channels<S>,
    below: Channels<S>,
    mix: impl Fn(f32x8<S>, f32x8<S>) -> f32x8<S>,
) -> Triple<S> {
    let [paint, below] = [paint.straight(), below.straight()];
    each_channel!(c => mix(paint[c], below[c]))
}

#[inline(always)]
fn screen<S: Simd>(paint: f32x8<S>, below: f32x8<S>) -> f32x8<S> {
    paint + below - paint * below
}

#[inline(always)]
fn hard_light<S: Simd>(paint: f32x8<S>, below: f32x8<S>) -> f32x8<S> {
    paint.simd_le(0.5).select(paint * 2.0 * below, screen(paint * 2.0 - 1.0, below))
}

#[inline(always)]
fn soft_light<S: Simd>(paint: f32x8<S>, below: f32x8<S>) -> f32x8<S> {
    let lightest = below.simd_le(0.25).select(((below * 16.0 - 12.0) * below + 4.0) * below, below.sqrt());
    below + (paint * 2.0 - 1.0) * paint.simd_le(0.5).select(below * rest(below), lightest - below)
}

#[inline(always)]
fn luminosity<S: Simd>([red, green, blue]: Triple<S>) -> f32x8<S> {
    red * 0.3 + green * 0.59 + blue * 0.11
}

/// The least channel and the greatest.
#[inline(always)]
fn extremes<S: Simd>([red, green, blue]: Triple<S>) -> [f32x8<S>; 2] {
    [red.min(green).min(blue), red.max(green).max(blue)]
}

#[inline(always)]
fn with_saturation<S: Simd>(colour: Triple<S>, model: Triple<S>) -> Triple<S> {
    let [least, most] = extremes(colour);
    let [model_least, model_most] = extremes(model);
    let stretch = (model_most - model_least) / (most - least).max(TINY);
    each_channel!(c => (colour[c] - least) * stretch)
}

#[inline(always)]
fn with_luminosity<S: Simd>(colour: Triple<S>, model: Triple<S>) -> Triple<S> {
    let grey = luminosity(model);
    let from_grey = each_channel!(c => colour[c] - luminosity(colour));
    // A colour that would leave the range is drawn towards its grey.
    let [least, most] = extremes(from_grey);
    let room = (grey / (-least).max(TINY)).min(rest(grey).max(0.0) / most.max(TINY)).min(1.0);
    each_channel!(c => grey + from_grey[c] * room)
}
