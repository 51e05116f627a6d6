//! Tracks the palette entry that a player shows at each pixel.

use std::hint::select_unpredictable;

use super::mapping::Choice;
use super::table::{BACKGROUND, Palette, TRANSPARENT};
use crate::picture::Area;
use crate::raster::{Patch, PixelRun, Strip};

/// What a player shows after the frames so far.
#[derive(Clone)]
pub struct ShownEntries {
    /// Row by row. A pixel is [`TRANSPARENT`] if its entry is unknown, or is of an earlier palette.
    pub entries: Vec<u8>,
    width: usize,
    generation: u32,
}

impl ShownEntries {
    pub fn new(size: [u32; 2]) -> Self {
        Self { entries: vec![BACKGROUND; size[0] as usize * size[1] as usize], width: size[0] as usize, generation: 0 }
    }

    /// The smallest area that holds each changed pixel whose entry is no longer good enough.
    pub fn area_to_redraw(&self, patch: &Patch, choices: &[Vec<Choice>]) -> Option<Area> {
        let strips = || patch.strips.iter().zip(choices);
        let [mut left, top] = strips().find_map(|strip| self.wrong_pixels(strip).next())?;
        let [_, bottom] = strips().rev().find_map(|strip| self.wrong_pixels(strip).last())?;
        let mut right = left + 1;
        for (run, choices) in strips().flat_map(|(strip, choices)| strip.zip(choices)) {
            let columns = usize::from(run.x)..usize::from(run.x) + choices.len();
            let is_wrong = |x: &usize| self.is_wrong(run, choices, *x);
            left = (columns.start..columns.end.min(left)).find(is_wrong).unwrap_or(left);
            right = (columns.start.max(right)..columns.end).rfind(is_wrong).map_or(right, |last| last + 1);
        }
        let [left, top, width, height] = [left, top, right - left, bottom + 1 - top].map(|pixels| pixels as u32);
        Some(Area { left, top, width, height })
    }

    /// The column and row of the first pixel of each run that must be redrawn.
    fn wrong_pixels<'a>(&'a self, (strip, choices): (&'a Strip, &'a Vec<Choice>)) -> impl Iterator<Item = [usize; 2]> {
        strip.zip(choices).filter_map(|(run, choices)| {
            let x = (usize::from(run.x)..).take(choices.len()).find(|x| self.is_wrong(run, choices, *x))?;
            Some([x, run.y.into()])
        })
    }

    #[inline]
    fn is_wrong(&self, run: PixelRun, choices: &[Choice], x: usize) -> bool {
        !choices[x - usize::from(run.x)].contains(&self.entries[usize::from(run.y) * self.width + x])
    }

    /// Notes a frame that is compressed elsewhere. Only a pixel that had one choice is then known.
    pub fn pass_over(&mut self, patch: &Patch, choices: &[Vec<Choice>]) {
        // As one number, a choice is compared in vectors.
        let only_entry = |both: u16| if both == both.swap_bytes() { both as u8 } else { TRANSPARENT };
        let mut known = Vec::new();
        for (strip, choices) in patch.strips.iter().zip(choices) {
            known.clear();
            known.extend(choices.iter().map(|choice| only_entry(u16::from_le_bytes(*choice))));
            for (run, known) in strip.zip(&known) {
                self.entries[usize::from(run.y) * self.width + usize::from(run.x)..][..known.len()]
                    .copy_from_slice(known);
            }
        }
    }

    /// Takes the entries that are still unknown from where the frames that it passed over were compressed.
    pub fn fill_in_from(&mut self, earlier: &Self) {
        if earlier.generation != self.generation {
            return;
        }
        for (entry, &earlier) in self.entries.iter_mut().zip(&earlier.entries) {
            *entry = select_unpredictable(*entry == TRANSPARENT, earlier, *entry);
        }
    }

    /// Forgets the entries that mean other colours in this palette.
    pub fn use_palette(&mut self, palette: &Palette) {
        if std::mem::replace(&mut self.generation, palette.generation) != palette.generation {
            self.entries
                .iter_mut()
                .for_each(|entry| *entry = if *entry == BACKGROUND { BACKGROUND } else { TRANSPARENT });
        }
    }
}
