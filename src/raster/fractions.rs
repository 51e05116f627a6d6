//! Eight pixels as fractions, for the paints and blend modes that whole numbers would make awkward.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use crate::colour::Rgba;

/// Red, green and blue of eight pixels, from 0 to 1.
pub type Triple<S> = [f32x8<S>; 3];

/// Gives a [`Triple`] from one expression. A closure would not be compiled for the CPU's own SIMD.
macro_rules! each_channel {
    ($channel:ident => $value:expr) => {
        [
            {
                let $channel = 0;
                $value
            },
            {
                let $channel = 1;
                $value
            },
            {
                let $channel = 2;
                $value
            },
        ]
    };
}
pub(super) use each_channel;

/// Eight premultiplied pixels, from 0 to 1.
#[derive(Clone, Copy)]
pub struct Fractions<S: Simd> {
    pub rgb: Triple<S>,
    pub alpha: f32x8<S>,
}

impl<S: Simd> Fractions<S> {
    #[inline(always)]
    pub fn of_colour(simd: S, colour: Rgba) -> Self {
        let bytes = Self::of_pixels(u32x8::splat(simd, u32::from_le_bytes(colour.0)));
        Self::premultiplied(bytes.rgb, bytes.alpha)
    }

    #[inline(always)]
    pub fn premultiplied(rgb: Triple<S>, alpha: f32x8<S>) -> Self {
        Self { rgb: each_channel!(c => rgb[c] * alpha), alpha }
    }

    #[inline(always)]
    pub fn of_pixels(pixels: u32x8<S>) -> Self {
        Self { rgb: each_channel!(c => fraction(pixels >> (8 * c))), alpha: fraction(pixels >> 24) }
    }

    #[inline(always)]
    pub fn to_pixels(self) -> u32x8<S> {
        let alpha = self.alpha.min(1.0);
        let [red, green, blue] = each_channel!(c => byte(self.rgb[c].min(alpha)));
        red | green << 8 | blue << 16 | byte(alpha) << 24
    }

    /// The colours, no longer multiplied by their alpha.
    #[inline(always)]
    pub fn straight(self) -> Triple<S> {
        each_channel!(c => (self.rgb[c] / self.alpha.max(1e-9)).min(1.0))
    }

    #[inline(always)]
    pub fn times(self, share: f32x8<S>) -> Self {
        Self { rgb: each_channel!(c => self.rgb[c] * share), alpha: self.alpha * share }
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { rgb: each_channel!(c => self.rgb[c] + other.rgb[c]), alpha: self.alpha + other.alpha }
    }
}

/// What a share leaves of 1.
#[inline(always)]
pub fn rest<S: Simd>(share: f32x8<S>) -> f32x8<S> {
    -share + 1.0
}

/// The lowest byte of each word, from 0 to 1.
#[inline(always)]
pub fn fraction<S: Simd>(words: u32x8<S>) -> f32x8<S> {
    (words & 0xff).bitcast::<i32x8<S>>().to_float::<f32x8<S>>() * (1.0 / 255.0)
}

#[inline(always)]
fn byte<S: Simd>(fraction: f32x8<S>) -> u32x8<S> {
    (fraction.max(0.0) * 255.0 + 0.5).to_int::<i32x8<S>>().bitcast()
}
