//! Every blend mode, by the formulas of W3C's Compositing and Blending.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::fractions::{Fractions, Triple, each_channel, rest};
use crate::picture::Blend;

/// Stands in for a divisor of 0. CPUs disagree about what is not a number, so none may arise.
const TINY: f32 = 1e-9;

#[inline(always)]
pub fn combine<S: Simd>(blend: Blend, paint: Fractions<S>, below: Fractions<S>) -> Fractions<S> {
    let paint_alone = paint.times(rest(below.alpha));
    let below_alone = below.times(rest(paint.alpha));
    match blend {
        Blend::Over | Blend::Fade => paint.plus(below_alone),
        Blend::Add => paint.plus(below),
        Blend::Erase => below_alone,
        Blend::Under => paint_alone.plus(below),
        Blend::Atop => paint.times(below.alpha).plus(below_alone),
        Blend::Xor => paint_alone.plus(below_alone),
        _ => {
            let mixed = mix_colours(blend, paint.straight(), below.straight());
            paint_alone.plus(below_alone).plus(Fractions::premultiplied(mixed, paint.alpha * below.alpha))
        }
    }
}

/// The colour where both are opaque. Each formula is called in one place only, as each call is slow to compile.
#[inline(always)]
fn mix_colours<S: Simd>(blend: Blend, mut paint: Triple<S>, below: Triple<S>) -> Triple<S> {
    let [hue, saturation, luminosity] = match blend {
        Blend::Hue => [paint, below, below],
        Blend::Saturation => [below, paint, below],
        Blend::Colour => [paint, paint, below],
        Blend::Luminosity => [below, below, paint],
        _ => {
            for (paint, below) in paint.iter_mut().zip(below) {
                *paint = mix_channel(blend, *paint, below);
            }
            return paint;
        }
    };
    with_luminosity(with_saturation(hue, saturation), luminosity)
}

#[inline(always)]
fn mix_channel<S: Simd>(blend: Blend, paint: f32x8<S>, below: f32x8<S>) -> f32x8<S> {
    match blend {
        Blend::Darken => paint.min(below),
        Blend::Lighten => paint.max(below),
        Blend::Difference => (paint - below).abs(),
        Blend::Exclusion => paint + below - paint * below * 2.0,
        Blend::Multiply => paint * below,
        Blend::Screen => screen(paint, below),
        Blend::Overlay => hard_light(below, paint),
        Blend::HardLight => hard_light(paint, below),
        Blend::SoftLight => soft_light(paint, below),
        Blend::Dodge => (below / rest(paint).max(TINY)).min(1.0),
        Blend::Burn => rest((rest(below) / paint.max(TINY)).min(1.0)),
        _ => paint,
    }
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
    let own_grey = luminosity(colour);
    let from_grey = each_channel!(c => colour[c] - own_grey);
    // A colour that would leave the range is drawn towards its grey.
    let [least, most] = extremes(from_grey);
    let room = (grey / (-least).max(TINY)).min(rest(grey).max(0.0) / most.max(TINY)).min(1.0);
    each_channel!(c => grey + from_grey[c] * room)
}
