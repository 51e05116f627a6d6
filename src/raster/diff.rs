//! Compares a band's new pixels with those last shown, and collects the ones that differ.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::patch::{Pixel, PixelRun, Strip};
use super::surface::LANES;
use super::tiles::TILE_WIDTH;

/// Pixels are compared in blocks of this many, with a bit for each.
const BLOCK: usize = u64::BITS as usize;

/// What a band last showed.
pub struct ShownPixels {
    rows: Range<usize>,
    stride: usize,
    blank: Pixel,
    /// Empty until anything but `blank` may have been shown.
    pixels: Vec<Pixel>,
}

impl ShownPixels {
    pub fn new(rows: Range<usize>, width: usize, blank: Pixel) -> Self {
        Self { rows, stride: width.next_multiple_of(TILE_WIDTH) + LANES, blank, pixels: Vec::new() }
    }

    /// The colour that it starts as.
    pub fn blank(&self) -> Pixel {
        self.blank
    }

    /// From one row to the next, in the pixels that it is given.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// Shows the `spans` of each row of `new`, and makes `strip` hold just the pixels that this changes.
    pub fn update(&mut self, new: &[Pixel], spans: &[Range<usize>], strip: &mut Strip, simd: Level) {
        self.pixels.resize(self.stride * self.rows.len(), self.blank);
        strip.runs.clear();
        strip.pixels.clear();
        let rows = new.chunks_exact(self.stride).zip(self.pixels.chunks_exact_mut(self.stride));
        dispatch!(simd, simd => {
            for (y, (new, old)) in self.rows.clone().zip(rows) {
                update_row(simd, y as u16, new, old, spans, strip);
            }
        });
    }
}

#[inline(always)]
fn update_row<S: Simd>(simd: S, y: u16, new: &[Pixel], old: &mut [Pixel], spans: &[Range<usize>], strip: &mut Strip) {
    let first_run = strip.runs.len();
    for span in spans {
        for start in span.clone().step_by(BLOCK) {
            let mut differs = update_block(simd, new, old, start..span.end.min(start + BLOCK));
            while differs != 0 {
                let skipped = differs.trailing_zeros();
                let x = start as u16 + skipped as u16;
                let length = (differs >> skipped).trailing_ones() as u16;
                match strip.runs[first_run..].last_mut() {
                    Some(run) if run.x + run.length == x => run.length += length,
                    _ => strip.runs.push(PixelRun { x, y, length }),
                }
                // The carry clears the lowest run of ones.
                differs &= differs.wrapping_add(1 << skipped);
            }
        }
    }
    for run in &strip.runs[first_run..] {
        strip.pixels.extend_from_slice(&new[run.x.into()..][..run.length.into()]);
    }
}

/// Copies a block from `new` to `old`, and gives a bit for each pixel that differed, lowest first.
#[inline(always)]
fn update_block<S: Simd>(simd: S, new: &[Pixel], old: &mut [Pixel], block: Range<usize>) -> u64 {
    let mut differs = 0;
    for x in block.clone().step_by(LANES) {
        let new = u32x8::from_slice(simd, &new[x..x + LANES]);
        let old = &mut old[x..x + LANES];
        differs |= new.simd_ne(u32x8::from_slice(simd, old)).to_bitmask() << (x - block.start);
        new.store_slice(old);
    }
    differs & u64::MAX >> (BLOCK - block.len())
}
