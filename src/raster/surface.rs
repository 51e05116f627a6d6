//! The pixels that a filler paints on: the rows of one pane that lie in one band.

use std::ops::Range;

use super::patch::Pixel;
use super::side_plane::SidePlane;

/// Pixels that are painted at once.
pub const LANES: usize = 8;
/// The coverage of a whole pixel. Whole numbers make a closed path sum to exactly nothing.
pub const WHOLE: f32 = 65_536.0;

/// A height, in the units of coverage.
#[inline(always)]
pub fn level(y: f32) -> i32 {
    (y * WHOLE) as i32
}

/// The rows of one band, as one pane sees them.
pub struct Surface<'a> {
    /// Starts at the pane's left edge, in the first of `rows`. Each row has at least [`LANES`] spare pixels after it.
    pub pixels: &'a mut [Pixel],
    /// What rounding has taken from each channel, in 256ths of a level. Only faint paint reads or writes any.
    pub remainders: &'a mut SidePlane,
    pub stride: usize,
    /// In the pane's own pixels.
    pub rows: Range<usize>,
    pub pane_width: usize,
}

impl Surface<'_> {
    #[inline(always)]
    pub fn offset(&self, x: usize, y: usize) -> usize {
        (y - self.rows.start) * self.stride + x
    }

    #[inline(always)]
    pub fn reborrow(&mut self) -> Surface<'_> {
        Surface { pixels: self.pixels, remainders: self.remainders, rows: self.rows.clone(), ..*self }
    }

    pub fn fill(&mut self, columns: Range<usize>, colour: Pixel) {
        for row in self.pixels.chunks_mut(self.stride).take(self.rows.len()) {
            row[columns.clone()].fill(colour);
        }
    }

    /// Takes `columns` from a source row for each of its own.
    pub fn copy<'s>(&mut self, columns: Range<usize>, source: impl Iterator<Item = &'s [Pixel]>) {
        for (row, source) in self.pixels.chunks_mut(self.stride).zip(source) {
            row[columns.clone()].copy_from_slice(&source[columns.clone()]);
        }
    }
}
