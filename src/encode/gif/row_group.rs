//! Feeds some whole rows of a GIF's frame to the LZW coder: the pixels that changed, and the gaps between them.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::lzw::Lzw;
use crate::encode::palette::{Choice, TRANSPARENT};
use crate::raster::Strip;

/// How the pixels are written that need not change.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaps {
    /// There is nothing below the frame, so all are this entry.
    Blank(u8),
    /// Where a gap has one colour, it runs on from the changed pixels beside it. This suits flat colours.
    InColour,
    /// This suits fades and dithers, where much that has changed keeps its entry.
    Transparent,
}

/// Some whole rows of a frame.
pub struct RowGroup<'a> {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
    /// They may reach beyond the rows and columns, with pixels that can stay as they are.
    pub strips: &'a [Strip],
    pub choices: &'a [Vec<Choice>],
    /// From one row of the canvas to the next.
    pub stride: usize,
}

impl RowGroup<'_> {
    /// `shown` holds the entries of its rows, across the whole canvas.
    pub fn feed(&self, lzw: &mut Lzw, shown: &mut [u8], gaps: Gaps, simd: Level) {
        let filler = if let Gaps::Blank(entry) = gaps { Some(entry) } else { None };
        if gaps == Gaps::Transparent {
            dispatch!(simd, _ => self.feed_with::<true>(lzw, shown, Some(TRANSPARENT)));
        } else {
            dispatch!(simd, _ => self.feed_with::<false>(lzw, shown, filler));
        }
    }

    /// Without a `filler`, a gap has its own entry, if it has only one.
    #[inline(always)]
    fn feed_with<const PREFERS_TRANSPARENT: bool>(&self, lzw: &mut Lzw, shown: &mut [u8], filler: Option<u8>) {
        let mut place = [self.columns.start, 0];
        for (strip, choices) in self.strips.iter().zip(self.choices) {
            for (run, choices) in strip.zip(choices) {
                let x = usize::from(run.x);
                let within = x.max(self.columns.start)..(x + choices.len()).min(self.columns.end);
                if within.is_empty() || !self.rows.contains(&run.y.into()) {
                    continue;
                }
                let y = usize::from(run.y) - self.rows.start;
                self.write_gap(lzw, shown, place..[within.start, y], filler);
                let choices = &choices[within.start - x..within.end - x];
                lzw.changed::<PREFERS_TRANSPARENT>(choices, &mut shown[y * self.stride + within.start..]);
                place = [within.end, y];
            }
        }
        self.write_gap(lzw, shown, place..[self.columns.end, self.rows.len() - 1], filler);
    }

    #[inline(always)]
    fn write_gap(&self, lzw: &mut Lzw, shown: &[u8], gap: Range<[usize; 2]>, filler: Option<u8>) {
        let Range { start: [x, y], end: [end_x, end_y] } = gap;
        let count = (end_y - y) * self.columns.len() + end_x - x;
        if count > 0 {
            let plain = if filler.is_none() { self.only_entry(shown, [x, y], count) } else { filler };
            lzw.fill(plain.unwrap_or(TRANSPARENT), count);
        }
    }

    /// The entry of so many pixels from a place on, if they all have the same.
    #[inline(always)]
    fn only_entry(&self, shown: &[u8], [x, y]: [usize; 2], mut count: usize) -> Option<u8> {
        let [mut x, mut y] = if x == self.columns.end { [self.columns.start, y + 1] } else { [x, y] };
        let entry = shown[y * self.stride + x];
        while count > 0 {
            let length = count.min(self.columns.end - x);
            if !are_all(&shown[y * self.stride + x..][..length], entry) {
                return None;
            }
            count -= length;
            x = self.columns.start;
            y += 1;
        }
        Some(entry)
    }
}

#[inline(always)]
fn are_all(entries: &[u8], entry: u8) -> bool {
    let Some(last) = entries.last_chunk::<32>() else {
        return entries.iter().all(|other| *other == entry);
    };
    entries.as_chunks().0.iter().all(|block| *block == [entry; 32]) && *last == [entry; 32]
}
