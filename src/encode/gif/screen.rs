//! Tracks the entry that a GIF player shows at each pixel, and compresses each frame against that.

use std::ops::Range;

use rayon::prelude::*;

use super::lzw::{self, Lzw};
use crate::encode::palette::{BACKGROUND, Choice, Palette, ShownEntries, TRANSPARENT};
use crate::encode::encoder::AnimationInfo;
use crate::picture::Area;
use crate::raster::{Patch, Strip};

/// A frame is compressed in parallel pieces of about this many changed pixels. Each piece starts a
/// new dictionary, which one this long would have done several times anyway.
const PIECE_PIXELS: usize = 48_000;

/// A gap of up to this many pixels is written as it is, without looking for runs.
const SHORT_GAP: usize = 4;
/// A gap of more runs than this is not plain.
const MOST_RUNS: usize = 2;

/// What a GIF player shows after the frames so far.
pub struct Screen {
    size: [u32; 2],
    shown: ShownEntries,
    is_first: bool,
    is_clear: bool,
}

/// A compressed frame.
pub struct Image {
    pub area: Area,
    /// The size of its smallest code, and then its codes.
    pub data: Vec<u8>,
    pub generation: u32,
    pub palette_length: usize,
}

/// Some whole rows of a frame.
struct RowGroup<'a> {
    rows: Range<usize>,
    strips: &'a [Strip],
    choices: &'a [Vec<Choice>],
    shown: &'a mut [u8],
}

impl Screen {
    pub fn new(info: &AnimationInfo) -> Self {
        Self { size: info.size, shown: ShownEntries::new(info.size), is_first: true, is_clear: info.is_clear }
    }

    /// The image that makes these changes, if there are any.
    pub fn show(&mut self, patch: &Patch, choices: &[Vec<Choice>], palette: &Palette) -> Option<Image> {
        let is_first = std::mem::take(&mut self.is_first);
        let area = if is_first { Area::of_size(self.size) } else { patch.area()? };
        self.shown.use_palette(palette);
        if self.is_clear {
            // The last frame was wiped, so no pixel of it can be left to show through.
            let width = self.size[0] as usize;
            self.shown.entries[area.rows().start * width..area.rows().end * width].fill(TRANSPARENT);
        }
        let width = self.size[0] as usize;
        let blank = if self.is_clear { Some(TRANSPARENT) } else { is_first.then_some(BACKGROUND) };
        let compress = |piece: RowGroup| {
            lzw::compress(palette.bits(), piece.rows.end == area.rows().end, |lzw| piece.feed(lzw, area, width, blank))
        };
        let mut bits = lzw::start(palette.bits());
        let pieces: Vec<_> = self.cut(patch, choices, area).into_par_iter().map(compress).collect();
        pieces.iter().for_each(|piece| bits.append(piece));
        Some(Image { area, data: bits.into_bytes(), generation: palette.generation, palette_length: palette.len() })
    }

    fn cut<'a>(&'a mut self, patch: &'a Patch, mut choices: &'a [Vec<Choice>], area: Area) -> Vec<RowGroup<'a>> {
        let width = self.size[0] as usize;
        let total = patch.pixel_count();
        let count = (total / PIECE_PIXELS).max(1);
        let mut strips = &patch.strips[..];
        let mut shown = &mut self.shown.entries[area.rows().start * width..];
        let mut pieces = Vec::new();
        let mut top = area.rows().start;
        let mut taken = 0;
        while top < area.rows().end {
            let mut length = 0;
            while length < strips.len() && (length == 0 || taken < total * (pieces.len() + 1) / count) {
                taken += strips[length].pixels.len();
                length += 1;
            }
            let bottom = strips.get(length).map_or(area.rows().end, |next| next.runs[0].y.into());
            let within = "each cut is within what is left";
            pieces.push(RowGroup {
                rows: top..bottom,
                strips: strips.split_off(..length).expect(within),
                choices: choices.split_off(..length).expect(within),
                shown: shown.split_off_mut(..(bottom - top) * width).expect(within),
            });
            top = bottom;
        }
        pieces
    }
}

impl RowGroup<'_> {
    /// With a `blank`, there is nothing below the frame, and what did not change is written as that.
    fn feed(self, lzw: &mut Lzw, area: Area, width: usize, blank: Option<u8>) {
        let columns = area.columns();
        let gap = |lzw: &mut Lzw, shown: &[u8], (x, y): (usize, usize), (end_x, end_y): (usize, usize)| {
            let count = (end_y - y) * columns.len() + end_x - x;
            let row = |y: usize, from: usize, to: usize| &shown[y * width + from..y * width + to];
            match (blank, end_y - y) {
                (Some(blank), _) => lzw.fill(blank, count),
                (None, 0) if count <= SHORT_GAP => lzw.exactly(row(y, x, end_x)),
                (None, 0) => write_gap(lzw, row(y, x, end_x)),
                (None, 1) => [row(y, x, columns.end), row(end_y, columns.start, end_x)]
                    .into_iter()
                    .for_each(|part| write_gap(lzw, part)),
                (None, _) => lzw.fill(TRANSPARENT, count),
            }
        };
        let mut place = (columns.start, 0);
        for (run, choices) in self.strips.iter().zip(self.choices).flat_map(|(strip, choices)| strip.zip(choices)) {
            let x = usize::from(run.x);
            let y = usize::from(run.y) - self.rows.start;
            gap(lzw, self.shown, place, (x, y));
            lzw.changed(choices, &mut self.shown[y * width + x..][..choices.len()]);
            place = (x + choices.len(), y);
        }
        gap(lzw, self.shown, place, (columns.end, self.rows.len() - 1));
    }
}

/// Writes part of a row that did not change. If it is plain, writing it as it is lets it run on
/// from the changed pixels beside it, which is cheaper than turning transparent and back.
#[inline]
fn write_gap(lzw: &mut Lzw, mut shown: &[u8]) {
    let mut runs = [(0, 0); MOST_RUNS];
    let count = shown.len();
    for run in &mut runs {
        let Some(&entry) = shown.first() else { break };
        *run = (entry, run_length(shown, entry));
        shown = &shown[run.1..];
    }
    if shown.is_empty() {
        runs.iter().for_each(|(entry, length)| lzw.fill(*entry, *length));
    } else {
        lzw.fill(TRANSPARENT, count);
    }
}

/// How many of the first entries are `entry`, found sixteen at a time.
#[inline]
fn run_length(entries: &[u8], entry: u8) -> usize {
    let (words, rest) = entries.as_chunks::<16>();
    let differences = words.iter().map(|word| u128::from_le_bytes(*word) ^ u128::from_le_bytes([entry; 16]));
    match differences.enumerate().find(|(_, difference)| *difference != 0) {
        Some((word, difference)) => 16 * word + difference.trailing_zeros() as usize / 8,
        None => 16 * words.len() + rest.iter().take_while(|other| **other == entry).count(),
    }
}
