//! Blends a mark's paint into eight pixels at a time. Only whole numbers are used, so every CPU agrees.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

use super::patch::Pixel;
use super::surface::LANES;
use crate::picture::{Blend, Mark, Paint};

/// The columns of eight pixels from `x` on.
#[inline(always)]
pub fn columns_from<S: Simd>(simd: S, x: usize) -> f32x8<S> {
    f32x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + x as i32 as f32
}

/// Two channels of each pixel in each half, with room to multiply.
#[inline(always)]
pub fn spread<S: Simd>(pixels: u32x8<S>) -> [u16x16<S>; 2] {
    let pairs: u16x16<S> = pixels.bitcast();
    [pairs & 0xff, pairs >> 8]
}

/// The high bytes of [`spread`] channels, as pixels again.
#[inline(always)]
pub fn gather<S: Simd>([even, odd]: [u16x16<S>; 2]) -> u32x8<S> {
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// A mark's paint and blend mode, laid out for SIMD.
#[derive(Clone, Copy)]
pub struct Brush<S: Simd> {
    colour: [u16x16<S>; 2],
    blend: Blend,
    /// The weight of a pixel that is wholly covered, from 0 to 256.
    pub strength: f32,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    pub fn new(simd: S, mark: &Mark) -> Self {
        let Paint::Solid { colour, .. } = mark.paint;
        Self {
            colour: spread(u32x8::splat(simd, Pixel::from_le_bytes(colour.with_alpha(255).0))),
            blend: mark.blend,
            strength: f32::from(colour.alpha()) * (256.0 / 255.0),
        }
    }

    /// Paints the eight pixels at `offset`, with weights that are rounded down.
    #[inline(always)]
    pub fn apply(self, simd: S, pixels: &mut [Pixel], offset: usize, weights: f32x8<S>) {
        let pixels = &mut pixels[offset..offset + LANES];
        let below = u32x8::from_slice(simd, pixels);
        let weights: i32x8<S> = weights.to_int();
        let weights: u16x16<S> = (weights | (weights << 16)).bitcast();
        let [even, odd] = self.colour;
        let painted = match self.blend {
            Blend::Add => {
                let light: u8x32<S> = gather([even * weights + 128, odd * weights + 128]).bitcast();
                light.saturating_add(below.bitcast::<u8x32<S>>()).bitcast()
            }
            Blend::Over => {
                // The differences wrap around, but each sum comes back into range.
                let [even_below, odd_below] = spread(below);
                gather([
                    (even - even_below) * weights + (even_below << 8) + 128,
                    (odd - odd_below) * weights + (odd_below << 8) + 128,
                ])
            }
        };
        painted.store_slice(pixels);
    }
}
