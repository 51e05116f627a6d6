//! Compresses each frame of a GIF against what a player shows already.

use fearless_simd::Level;
use rayon::prelude::*;

use super::lzw::{self, PiecePlace};
use super::row_group::{Gaps, RowGroup};
use crate::encode::bits::Bits;
use crate::encode::encoder::AnimationInfo;
use crate::encode::palette::{BACKGROUND, Choice, Palette, ShownEntries, TRANSPARENT};
use crate::picture::Area;
use crate::raster::Patch;

/// A frame is compressed in parallel pieces of about this many changed pixels. Each piece starts a
/// new dictionary, which one this long would have done anyway.
const PIECE_PIXELS: usize = 48_000;
/// One frame in this many is written with each kind of gap, and the frames after it with the better.
const FRAMES_TO_A_TRIAL: usize = 24;
/// So is the very next frame, if the two came this close on a frame that was small, and so cheap.
const CLOSE_PERCENT: usize = 8;
const SMALL_PIXELS: usize = 4000;
/// This many pixels can be copied in the time that one takes to compress.
const COPIED_FOR_A_PIXEL: usize = 16;

/// What a GIF player shows after the frames so far.
#[derive(Clone)]
pub struct Screen {
    size: [u32; 2],
    shown: ShownEntries,
    is_clear: bool,
    simd: Level,
    images_done: usize,
    next_trial: usize,
    gaps: Gaps,
}

/// A compressed frame.
pub struct Image {
    pub area: Area,
    /// The size of its smallest code, and then its codes.
    pub data: Vec<u8>,
    pub generation: u32,
    pub palette_length: usize,
}

impl Screen {
    pub fn new(info: &AnimationInfo) -> Self {
        let AnimationInfo { size, is_clear, simd, .. } = *info;
        Self {
            size,
            shown: ShownEntries::new(size),
            is_clear,
            simd,
            images_done: 0,
            next_trial: 1,
            gaps: Gaps::InColour,
        }
    }

    /// Whether so many frames, which change so many pixels, are worth compressing on a copy of it. Larger frames have
    /// pieces to share out, and for smaller ones the copy would cost more than it gains.
    pub fn is_worth_copying(&self, frames: usize, pixels: usize) -> bool {
        (PIECE_PIXELS.max(self.shown.entries.len() / COPIED_FOR_A_PIXEL)..2 * PIECE_PIXELS * frames).contains(&pixels)
    }

    /// Notes changes that a copy of it shows.
    pub fn pass_over(&mut self, patch: &Patch, choices: &[Vec<Choice>], palette: &Palette) {
        self.shown.use_palette(palette);
        self.shown.pass_over(patch, choices);
        self.images_done = self.images_done.max(1);
    }

    /// Learns what the copy chose for the changes that were passed over.
    pub fn fill_in_from(&mut self, copy: &Self) {
        self.shown.fill_in_from(&copy.shown);
    }

    /// The image that makes these changes, if any would show.
    pub fn show(&mut self, patch: &Patch, choices: &[Vec<Choice>], palette: &Palette) -> Option<Image> {
        self.shown.use_palette(palette);
        let area = match self.images_done {
            0 => Area::of_size(self.size),
            _ if self.is_clear => patch.area()?,
            _ => self.shown.area_to_redraw(patch, choices)?,
        };
        let stride = self.size[0] as usize;
        let mut shown = &mut self.shown.entries[area.rows().start * stride..area.rows().end * stride];
        let gaps = if self.is_clear {
            // The last frame was wiped, so no pixel of it can be left to show through.
            shown.fill(TRANSPARENT);
            Gaps::Blank(TRANSPARENT)
        } else if self.images_done == 0 {
            Gaps::Blank(BACKGROUND)
        } else {
            self.gaps
        };
        let is_trial = !self.is_clear && self.images_done == self.next_trial;
        self.images_done += 1;

        let groups = cut(patch, choices, area, stride);
        let compress = |group: &RowGroup, shown: &mut [u8], gaps: Gaps| {
            let is_first = group.rows.start == area.rows().start;
            let place = PiecePlace { is_first, is_last: group.rows.end == area.rows().end };
            lzw::compress(palette.bits(), place, |lzw| group.feed(lzw, shown, gaps, self.simd))
        };
        let mut pieces: Vec<_> = (groups.iter())
            .map(|group| (group, shown.split_off_mut(..group.rows.len() * stride).expect("the groups share the rows")))
            .collect();
        let middle = pieces.len() / 2;
        let other_gaps = if gaps == Gaps::InColour { Gaps::Transparent } else { Gaps::InColour };
        let trial = is_trial.then(|| {
            let mut shown = pieces[middle].1.to_vec();
            (compress(pieces[middle].0, &mut shown, other_gaps), shown)
        });
        let mut compressed: Vec<Bits> = match &mut pieces[..] {
            [(group, shown)] => vec![compress(group, shown, gaps)],
            several => several.par_iter_mut().map(|(group, shown)| compress(group, shown, gaps)).collect(),
        };
        if let Some((bits, shown)) = trial {
            let is_close = 100 * bits.len().abs_diff(compressed[middle].len()) < CLOSE_PERCENT * bits.len();
            self.next_trial += if is_close && pixel_count(choices) < SMALL_PIXELS { 1 } else { FRAMES_TO_A_TRIAL };
            // Transparency lets more pixels keep their second choice, so it must pay for that.
            let cost = |bits: &Bits, gaps| bits.len() * if gaps == Gaps::Transparent { 102 } else { 100 };
            if cost(&bits, other_gaps) < cost(&compressed[middle], gaps) {
                compressed[middle] = bits;
                pieces[middle].1.copy_from_slice(&shown);
                self.gaps = other_gaps;
            }
        }
        let mut compressed = compressed.into_iter();
        let mut bits = compressed.next()?;
        compressed.for_each(|piece| bits.append(&piece));
        Some(Image { area, data: bits.into_bytes(), generation: palette.generation, palette_length: palette.len() })
    }
}

pub fn pixel_count(choices: &[Vec<Choice>]) -> usize {
    choices.iter().map(Vec::len).sum()
}

/// Groups of rows that have about as many changed pixels each.
fn cut<'a>(patch: &'a Patch, mut choices: &'a [Vec<Choice>], area: Area, stride: usize) -> Vec<RowGroup<'a>> {
    let total = pixel_count(choices);
    let count = (total / PIECE_PIXELS).max(1);
    let mut strips = &patch.strips[..];
    let mut groups = Vec::new();
    let mut top = area.rows().start;
    let mut taken = 0;
    while top < area.rows().end {
        let mut length = 0;
        while let Some(strip) = strips.get(length)
            && (usize::from(strip.runs[0].y) <= top || taken < total * (groups.len() + 1) / count)
        {
            taken += choices[length].len();
            length += 1;
        }
        let bottom = strips.get(length).map_or(usize::MAX, |next| next.runs[0].y.into()).min(area.rows().end);
        let within = "each cut is within what is left";
        groups.push(RowGroup {
            rows: top..bottom,
            columns: area.columns(),
            strips: strips.split_off(..length).expect(within),
            choices: choices.split_off(..length).expect(within),
            stride,
        });
        top = bottom;
    }
    groups
}
