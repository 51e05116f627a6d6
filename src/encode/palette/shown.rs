//! Tracks the palette entry that a player shows at each pixel.

use super::mapping::Choice;
use super::table::{BACKGROUND, Palette, TRANSPARENT};
use crate::picture::Area;
use crate::raster::{Patch, PixelRun, Strip};

/// What a player shows after the frames so far.
pub struct ShownEntries {
    /// Row by row. A pixel that shows a colour of an earlier palette is [`TRANSPARENT`].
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
        let [mut left, top, mut right] = strips().find_map(|strip| self.wrong_parts(strip).next())?;
        let [_, bottom, _] = strips().rev().find_map(|strip| self.wrong_parts(strip).last())?;
        for (strip, choices) in strips() {
            for (run, choices) in strip.zip(choices) {
                if (usize::from(run.x) < left || usize::from(run.x) + choices.len() > right)
                    && let Some([from, _, to]) = self.wrong_part(run, choices)
                {
                    left = left.min(from);
                    right = right.max(to);
                }
            }
        }
        let [left, top, width, height] = [left, top, right - left, bottom + 1 - top].map(|pixels| pixels as u32);
        Some(Area { left, top, width, height })
    }

    fn wrong_parts<'a>(&'a self, (strip, choices): (&'a Strip, &'a Vec<Choice>)) -> impl Iterator<Item = [usize; 3]> {
        strip.zip(choices).filter_map(|(run, choices)| self.wrong_part(run, choices))
    }

    /// The first column of a run that must be redrawn, its row, and the column after the last.
    fn wrong_part(&self, run: PixelRun, choices: &[Choice]) -> Option<[usize; 3]> {
        let [x, y] = [usize::from(run.x), usize::from(run.y)];
        let shown = &self.entries[y * self.width + x..][..choices.len()];
        let is_wrong = |pixel: &usize| !choices[*pixel].contains(&shown[*pixel]);
        Some([x + (0..choices.len()).find(is_wrong)?, y, x + (0..choices.len()).rfind(is_wrong)? + 1])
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
