//! Blends a mark's paint into eight pixels at a time. Only whole numbers are used, so every CPU agrees.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x32, u16x16, u32x8};

use super::patch::Pixel;
use super::surface::{LANES, Surface};
use crate::colour::Rgba;

/// From this alpha up, coat after coat comes within 6 levels of the paint's colour.
const LEAST_STRONG: u8 = 20;
/// The remainder of a pixel that is exactly what it shows, which makes the next coat round to the nearest level.
pub const NO_REMAINDER: u32 = 0x8080_8080;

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

/// A number for each pixel, laid out to multiply its [`spread`] channels.
#[inline(always)]
pub fn paired<S: Simd>(numbers: u32x8<S>) -> u16x16<S> {
    (numbers | (numbers << 16)).bitcast()
}

/// `channels * shares / 255`, rounded, in the high bytes.
#[inline(always)]
pub fn share<S: Simd>(channels: u16x16<S>, shares: u16x16<S>) -> u16x16<S> {
    let product = channels * shares + 128;
    product + (product >> 8)
}

/// One colour that covers or adds, laid out for SIMD.
#[derive(Clone, Copy)]
pub struct Brush<S: Simd> {
    colour: [u16x16<S>; 2],
    pub adds: bool,
    /// Whether it must keep what rounding takes. A coat with an alpha of 2 moves a channel by less than half a level
    /// unless it has 64 to go, so each channel would stall somewhere else, and grey smoke would turn green or purple.
    pub is_faint: bool,
    /// The weight of a pixel that is wholly covered, from 0 to 256.
    pub strength: f32,
}

impl<S: Simd> Brush<S> {
    #[inline(always)]
    pub fn new(simd: S, colour: Rgba, adds: bool) -> Self {
        Self {
            colour: spread(u32x8::splat(simd, Pixel::from_le_bytes(colour.with_alpha(255).0))),
            adds,
            is_faint: colour.alpha() < LEAST_STRONG,
            strength: f32::from(colour.alpha()) * (256.0 / 255.0),
        }
    }

    /// On a clear surface, it leaves each pixel's coverage in every channel.
    #[inline(always)]
    pub fn white(simd: S) -> Self {
        Self::new(simd, Rgba::WHITE, false)
    }

    /// Whether it covers, and keeps no remainders.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        !self.adds && !self.is_faint
    }

    #[inline(always)]
    pub fn as_plain(self) -> Self {
        Self { adds: false, is_faint: false, ..self }
    }

    /// Paints those of eight pixels from `[x, y]` on that lie before the column `end`, with weights that are rounded.
    #[inline(always)]
    pub fn apply_before(self, simd: S, surface: &mut Surface, [x, y]: [usize; 2], weights: f32x8<S>, end: usize) {
        let inside = columns_from(simd, x).simd_lt(end as i32 as f32);
        self.apply(simd, surface, surface.offset(x, y), inside.select(weights, f32x8::splat(simd, 0.0)) + 0.5);
    }

    /// Paints the eight pixels at `offset`, with weights that are rounded down.
    #[inline(always)]
    pub fn apply(self, simd: S, surface: &mut Surface, offset: usize, weights: f32x8<S>) {
        let pixels = &mut surface.pixels[offset..offset + LANES];
        let below = u32x8::from_slice(simd, pixels);
        let weights = paired(weights.to_int::<i32x8<S>>().bitcast());
        if self.is_faint {
            let remainders = &mut surface.remainders.words[offset..offset + LANES];
            let [even, odd] = self.sums(below, weights, spread(u32x8::from_slice(simd, remainders)));
            gather([even << 8, odd << 8]).store_slice(remainders);
            self.finish(below, [even, odd]).store_slice(pixels);
        } else {
            let half = u16x16::splat(simd, 128);
            self.finish(below, self.sums(below, weights, [half, half])).store_slice(pixels);
        }
    }

    /// In 256ths of a level: the new channels, or the light to add to them.
    #[inline(always)]
    fn sums(self, below: u32x8<S>, weights: u16x16<S>, remainders: [u16x16<S>; 2]) -> [u16x16<S>; 2] {
        let [even, odd] = self.colour;
        if self.adds {
            return [even * weights + remainders[0], odd * weights + remainders[1]];
        }
        // The differences wrap around, but each sum comes back into range.
        let [even_below, odd_below] = spread(below);
        [
            (even - even_below) * weights + (even_below << 8) + remainders[0],
            (odd - odd_below) * weights + (odd_below << 8) + remainders[1],
        ]
    }

    #[inline(always)]
    fn finish(self, below: u32x8<S>, sums: [u16x16<S>; 2]) -> u32x8<S> {
        if self.adds { add_light(gather(sums), below) } else { gather(sums) }
    }
}

#[inline(always)]
pub fn add_light<S: Simd>(light: u32x8<S>, below: u32x8<S>) -> u32x8<S> {
    light.bitcast::<u8x32<S>>().saturating_add(below.bitcast::<u8x32<S>>()).bitcast()
}
