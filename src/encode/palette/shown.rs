//! Tracks the palette entry that a player shows at each pixel.

use super::mapping::Choice;
use super::table::{BACKGROUND, Palette, TRANSPARENT};
use crate::picture::Area;
use crate::raster::Patch;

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
        let [mut left, mut top, mut right, mut bottom] = [usize::MAX, usize::MAX, 0, 0];
        for (strip, choices) in patch.strips.iter().zip(choices) {
            for (run, choices) in strip.zip(choices) {
                let x = usize::from(run.x);
                let y = usize::from(run.y);
                if x >= left && x + choices.len() <= right && y < bottom {
                    continue;
                }
                let shown = &self.entries[y * self.width + x..][..choices.len()];
                let is_wrong = |pixel: &usize| !choices[*pixel].contains(&shown[*pixel]);
                let Some(first) = (0..choices.len()).find(is_wrong) else { continue };
                left = left.min(x + first);
                right = right.max(x + (first..choices.len()).rfind(is_wrong).unwrap_or(first) + 1);
                top = top.min(y);
                bottom = y + 1;
            }
        }
        (left < right).then(|| Area {
            left: left as u32,
            top: top as u32,
            width: (right - left) as u32,
            height: (bottom - top) as u32,
        })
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
