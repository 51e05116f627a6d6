//! Tracks which tiles of a band may no longer be as they were last shown.

use std::ops::Range;

use super::index::BandMark;
use super::tiles::{TILE_WIDTH, columns_of};
use crate::fingerprint::mix;

/// The tiles of one band that must be painted again.
pub struct Damage {
    width: usize,
    is_damaged: Vec<bool>,
    is_any: bool,
    /// The fingerprint of all the marks last shown, and of those in each tile.
    fingerprint: u64,
    tile_fingerprints: Vec<u64>,
}

impl Damage {
    /// For a band that shows no marks.
    pub fn new(width: usize) -> Self {
        let tiles = width.div_ceil(TILE_WIDTH);
        Self { width, is_damaged: vec![false; tiles], is_any: false, fingerprint: 0, tile_fingerprints: vec![0; tiles] }
    }

    #[inline]
    pub fn add(&mut self, tiles: Range<usize>) {
        self.is_damaged[tiles].fill(true);
        self.is_any = true;
    }

    pub fn add_all(&mut self) {
        self.add(0..self.is_damaged.len());
    }

    /// Adds the tiles whose marks are not those last shown, and remembers these as shown.
    pub fn add_changed_marks(&mut self, marks: &[BandMark], scratch: &mut Vec<u64>) {
        let fingerprint = marks.iter().fold(0, |sum, mark| mix(sum, mark.fingerprint));
        if fingerprint == self.fingerprint {
            return;
        }
        self.fingerprint = fingerprint;
        scratch.clear();
        scratch.resize(self.is_damaged.len(), 0);
        for mark in marks {
            scratch[mark.tiles()].iter_mut().for_each(|tile| *tile = mix(*tile, mark.fingerprint));
        }
        for ((is_damaged, old), new) in self.is_damaged.iter_mut().zip(&mut self.tile_fingerprints).zip(&*scratch) {
            *is_damaged |= old != new;
            self.is_any |= old != new;
            *old = *new;
        }
    }

    pub fn is_any(&self) -> bool {
        self.is_any
    }

    /// The columns of each run of damaged tiles.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let mut end = 0;
        self.is_damaged.chunk_by(|a, b| a == b).filter_map(move |run| {
            end += run.len();
            let columns = columns_of(end - run.len()..end);
            run[0].then(|| columns.start..columns.end.min(self.width))
        })
    }

    /// These tiles, from the first that is damaged to the last.
    #[inline(always)]
    pub fn trim(&self, mut tiles: Range<usize>) -> Range<usize> {
        while !tiles.is_empty() && !self.is_damaged[tiles.start] {
            tiles.start += 1;
        }
        while !tiles.is_empty() && !self.is_damaged[tiles.end - 1] {
            tiles.end -= 1;
        }
        tiles
    }

    pub fn clear(&mut self) {
        self.is_damaged.fill(false);
        self.is_any = false;
    }
}
