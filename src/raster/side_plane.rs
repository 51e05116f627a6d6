//! A second word for each pixel of a surface, which costs nothing until a mark needs it.

use std::ops::Range;

use super::tiles::{BAND_HEIGHT, TILE_WIDTH, columns_of, tiles_of};

/// Words that are laid out as a surface's pixels are.
#[derive(Default)]
pub struct SidePlane {
    pub words: Vec<u32>,
    /// For each tile's width of the pane, whether its words mean anything.
    is_in_use: Vec<bool>,
}

impl SidePlane {
    #[inline]
    pub fn forget(&mut self) {
        self.is_in_use.clear();
    }

    /// Starts any of these columns that are not in use yet as `blank`.
    #[inline]
    pub fn prepare(&mut self, columns: Range<usize>, stride: usize, blank: u32) {
        self.words.resize(self.words.len().max(stride * BAND_HEIGHT + TILE_WIDTH), blank);
        let tiles = tiles_of(columns);
        self.is_in_use.resize(self.is_in_use.len().max(tiles.end), false);
        for tile in tiles {
            if !std::mem::replace(&mut self.is_in_use[tile], true) {
                let columns = columns_of(tile..tile + 1);
                let columns = columns.start..columns.end.min(stride);
                self.words.chunks_exact_mut(stride).take(BAND_HEIGHT).for_each(|row| row[columns.clone()].fill(blank));
            }
        }
    }
}
