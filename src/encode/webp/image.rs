//! Lossless WebP images, in the format called VP8L: the header, and the transforms that make pixels cheap to code.

use fearless_simd::{Level, dispatch};

use super::colour_transform::ColourTransform;
use super::symbols::{self, FURTHEST_COPY, LONGEST_COPY, PixelRole};
use crate::encode::bits::Bits;
use crate::encode::lz::{Costs, Matched, Method, difference, residuals};

const SIGNATURE: u32 = 0x2f;
/// The transforms that are used.
const PREDICT: u32 = 0;
const TRANSFORM_COLOURS: u32 = 1;
const INDEX_COLOURS: u32 = 3;
/// The predictor that takes left plus above, minus above left.
const GRADIENT_PREDICTOR: u32 = 12;
/// The side of the squares that a transform is given for, as a power of two.
const SQUARE_BITS: u32 = 9;
/// With a shorter palette, several pixels would share a byte.
const LEAST_COLOURS: usize = 17;
const MOST_COLOURS: usize = 256;
/// With fewer literals than this, a palette may cost more than it saves.
const FEW_LITERALS: usize = 48;

/// How WebP compresses a rectangle.
pub struct Vp8l;

impl Method for Vp8l {
    const GRID: u32 = 2;
    const HEADER_WEIGHT: f32 = 0.9;

    fn colour_costs(_width: usize) -> Costs {
        Costs { literal: 7, run: 4, far_margin: 3, above: 4, far: 7, longest: LONGEST_COPY, furthest: FURTHEST_COPY }
    }

    fn entry_costs(width: usize) -> Costs {
        Costs { literal: 4, ..Self::colour_costs(width) }
    }

    fn compress(matched: &Matched<u32>, simd: Level) -> Vec<u8> {
        let Some(palette) = FramePalette::of(matched, simd) else { return with_cache(matched, start(matched)) };
        let indexed = with_palette(matched, &palette);
        if matched.literal_count() > FEW_LITERALS {
            return indexed;
        }
        std::cmp::min_by_key(indexed, with_cache(matched, start(matched)), Vec::len)
    }

    fn compress_smooth(colours: &[u32], width: usize, simd: Level) -> Vec<u8> {
        const BLACK: u32 = 0xff00_0000;
        let gradient = |[left, above, corner]: [i16; 3]| (left + above - corner).clamp(0, 255);
        let residuals = dispatch!(simd, _ => residuals(colours, width, BLACK, gradient));
        let matched = Matched::new(residuals, [], width, Costs { literal: 3, ..Self::colour_costs(width) }, simd);
        let mut bits = start(&matched);
        write_uniform_transform(PREDICT, GRADIENT_PREDICTOR << 8, &matched, &mut bits);
        with_cache(&matched, bits)
    }
}

fn start(matched: &Matched<u32>) -> Bits {
    let mut bits = Bits::default();
    bits.push(SIGNATURE, 8);
    bits.push(matched.width as u32 - 1, 14);
    bits.push(matched.height() as u32 - 1, 14);
    // It may have alpha, and is of version 0.
    bits.push(1, 4);
    bits
}

fn name_transform(transform: u32, bits: &mut Bits) {
    bits.push(transform << 1 | 1, 3);
}

/// A larger cache forgets less, but takes longer to describe.
fn cache_bits(matched: &Matched<u32>) -> u32 {
    (matched.literal_count() / 2).max(8).ilog2().min(11)
}

/// A transform that could differ from square to square, with one pixel for all.
fn write_uniform_transform(transform: u32, pixel: u32, matched: &Matched<u32>, bits: &mut Bits) {
    name_transform(transform, bits);
    bits.push(SQUARE_BITS - 2, 3);
    let squares = matched.width.div_ceil(1 << SQUARE_BITS) * matched.height().div_ceil(1 << SQUARE_BITS);
    symbols::write(&Matched::literally(vec![pixel; squares]), |pixel| pixel, PixelRole::Table, bits);
}

/// Ends an image. Colours that were seen lately are named by their hash, and others are spelt out.
fn with_cache(matched: &Matched<u32>, mut bits: Bits) -> Vec<u8> {
    let transform = ColourTransform::fit(matched);
    if transform != ColourTransform::default() {
        write_uniform_transform(TRANSFORM_COLOURS, transform.to_pixel(), matched, &mut bits);
    }
    let role = PixelRole::Picture { cache_bits: cache_bits(matched) };
    symbols::write(matched, |pixel| transform.apply(pixel), role, &mut bits);
    bits.into_bytes()
}

/// The colours of one frame, where there are few enough for a palette.
struct FramePalette {
    colours: Vec<u32>,
    /// A hash table of colours, each with its place in `colours`.
    slots: [Option<(u32, u8)>; 4 * MOST_COLOURS],
}

impl FramePalette {
    fn of(matched: &Matched<u32>, simd: Level) -> Option<Self> {
        let mut palette = Self { colours: Vec::new(), slots: [None; _] };
        for colour in matched.literals() {
            let slot = palette.slot_of(colour);
            if palette.slots[slot].replace((colour, 0)).is_none() {
                palette.colours.push(colour);
                if palette.colours.len() > MOST_COLOURS {
                    return None;
                }
            }
        }
        dispatch!(simd, _ => palette.sort());
        Some(palette)
    }

    /// Each colour is stored as its difference from the last, so each is followed by its nearest.
    #[inline(always)]
    fn sort(&mut self) {
        let mut last = 0_u32;
        for place in 0..self.colours.len() {
            let mut nearest = u32::MAX;
            for (offset, colour) in (0..).zip(&self.colours[place..]) {
                let step = |shift: u32| (colour >> shift & 255).abs_diff(last >> shift & 255);
                nearest = nearest.min((step(0) + step(8) + step(16) + step(24)) << 8 | offset);
            }
            self.colours.swap(place, place + (nearest & 255) as usize);
            last = self.colours[place];
            self.slots[self.slot_of(last)] = Some((last, place as u8));
        }
    }

    #[inline]
    fn slot_of(&self, colour: u32) -> usize {
        let mut slot = (colour.wrapping_mul(0x9e37_79b1) >> 22) as usize;
        while self.slots[slot].is_some_and(|(other, _)| other != colour) {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }

    /// The pixel that stands for a colour, which holds its place in green.
    #[inline]
    fn pixel_for(&self, colour: u32) -> u32 {
        self.slots[self.slot_of(colour)].map_or(0, |(_, place)| u32::from(place) << 8)
    }
}

fn with_palette(matched: &Matched<u32>, palette: &FramePalette) -> Vec<u8> {
    let earlier = [0].iter().chain(&palette.colours);
    let mut steps: Vec<_> = palette.colours.iter().zip(earlier).map(|(a, b)| difference(*a, *b)).collect();
    steps.resize(steps.len().max(LEAST_COLOURS), steps[steps.len() - 1]);
    let mut bits = start(matched);
    name_transform(INDEX_COLOURS, &mut bits);
    bits.push(steps.len() as u32 - 1, 8);
    symbols::write(&Matched::literally(steps), |pixel| pixel, PixelRole::Table, &mut bits);
    symbols::write(matched, |colour| palette.pixel_for(colour), PixelRole::Picture { cache_bits: 0 }, &mut bits);
    bits.into_bytes()
}
