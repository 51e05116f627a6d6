//! Hides the bands in a gradient by mixing two palette entries in a fixed pattern.
//!
//! The pattern depends only on a pixel's place, so nothing shimmers, and what a body uncovers matches what is beside it.

use super::table::{Match, Palette, channels_of};
use crate::raster::Pixel;

/// Bayer's order, in which each next pixel is as far as it can be from the earlier ones.
const PATTERN: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
const PATTERN_PIXELS: i32 = 16;
/// An entry that is further from a colour, in any channel, would show as grain.
const MOST_LEVELS: u8 = 20;

/// Two entries that together stand for a colour.
#[derive(Clone, Copy)]
pub struct Mixture {
    pub nearest: u8,
    /// It lies on the colour's other side.
    pub partner: u8,
    /// How many pixels of the pattern the partner takes.
    pub partner_pixels: u8,
}

impl Mixture {
    pub fn of(pixel: Pixel, nearest: Match, palette: &Palette) -> Self {
        let alone = Self { nearest: nearest.entry, partner: nearest.entry, partner_pixels: 0 };
        let own = palette.colour(nearest.entry);
        let towards = |colour: [i32; 3]| [0, 1, 2].map(|channel| colour[channel] - own[channel]);
        let dot = |a: [i32; 3], b: [i32; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let error = towards(channels_of(pixel));
        let beyond = [0, 1, 2].map(|channel| (own[channel] + 2 * error[channel]).clamp(0, 255) as u8);
        let others = palette.nearest(Pixel::from_le_bytes([beyond[0], beyond[1], beyond[2], 255]));
        let partner = others[usize::from(others[0].entry == nearest.entry)].entry;
        if palette.levels_from(partner, pixel) > MOST_LEVELS {
            return alone;
        }
        let step = towards(palette.colour(partner));
        let length = dot(step, step).max(1);
        let partner_pixels = ((PATTERN_PIXELS * dot(error, step) + length / 2) / length).clamp(0, PATTERN_PIXELS) as u8;
        Self { partner, partner_pixels, ..alone }
    }

    /// Where two entries meet, each is the other's partner, so they must take the pattern from opposite ends.
    #[inline]
    pub fn entry_at(self, x: usize, y: usize) -> u8 {
        let turn = PATTERN[y % 4][x % 4];
        let turn = if self.partner > self.nearest { turn } else { PATTERN_PIXELS as u8 - 1 - turn };
        if turn < self.partner_pixels { self.partner } else { self.nearest }
    }
}
