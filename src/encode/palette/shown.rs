//! Tracks the palette entry that a player shows at each pixel.

use super::table::{BACKGROUND, Palette, TRANSPARENT};

/// What a player shows after the frames so far.
pub struct ShownEntries {
    /// Row by row. A pixel that shows a colour of an earlier palette is [`TRANSPARENT`].
    pub entries: Vec<u8>,
    generation: u32,
}

impl ShownEntries {
    pub fn new(size: [u32; 2]) -> Self {
        Self { entries: vec![BACKGROUND; size[0] as usize * size[1] as usize], generation: 0 }
    }

    /// Forgets the entries that mean other colours in this palette.
    pub fn use_palette(&mut self, palette: &Palette) {
        if std::mem::replace(&mut self.generation, palette.generation) != palette.generation {
            self.entries.iter_mut().for_each(|entry| *entry = if *entry == BACKGROUND { BACKGROUND } else { TRANSPARENT });
        }
    }
}
