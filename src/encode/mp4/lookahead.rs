//! Holds a video's pictures back, to learn how long each macroblock will stay as it is.

use std::collections::VecDeque;

use crate::raster::{Patch, Pixel};

/// It holds no more than this, and so cannot depend on the number of threads.
const MOST_PICTURES: usize = 48;
const MOST_BYTES: usize = 16 << 20;

/// The pictures that have not been encoded yet.
pub struct Lookahead {
    columns: usize,
    pictures: VecDeque<ForeseenPicture>,
    bytes: usize,
    /// For each macroblock, the numbers of the pictures that will change it.
    changes: Vec<VecDeque<usize>>,
    taken: usize,
    /// How many pixels the coming pictures change, on average.
    pub mean_pixels: f32,
}

/// A picture on its way to the encoder.
pub struct ForeseenPicture {
    pub patch: Patch,
    /// The macroblocks that it changes.
    pub changed: Vec<u32>,
}

impl Lookahead {
    /// `size` counts macroblocks.
    pub fn new([columns, rows]: [usize; 2]) -> Self {
        Self {
            columns,
            pictures: VecDeque::new(),
            bytes: 0,
            changes: vec![VecDeque::new(); columns * rows],
            taken: 0,
            mean_pixels: 0.0,
        }
    }

    pub fn push(&mut self, patch: Patch) {
        let number = self.taken + self.pictures.len();
        let mut changed = Vec::new();
        for run in patch.strips.iter().flat_map(|strip| &strip.runs) {
            // A pixel also colours the sample of chroma on its right.
            let last = (usize::from(run.x + run.length) / 16).min(self.columns - 1);
            for place in (usize::from(run.x) / 16..=last).map(|column| usize::from(run.y) / 16 * self.columns + column)
            {
                if self.changes[place].back() != Some(&number) {
                    self.changes[place].push_back(number);
                    changed.push(place as u32);
                }
            }
        }
        self.bytes += patch.pixel_count() * size_of::<Pixel>();
        self.pictures.push_back(ForeseenPicture { patch, changed });
        // The oldest may be the first of all, which changes everything.
        let later = self.bytes / size_of::<Pixel>() - self.pictures[0].patch.pixel_count();
        self.mean_pixels = later as f32 / self.pictures.len() as f32;
    }

    pub fn is_full(&self) -> bool {
        self.pictures.len() > MOST_PICTURES || self.bytes > MOST_BYTES
    }

    pub fn pop(&mut self) -> Option<ForeseenPicture> {
        let picture = self.pictures.pop_front()?;
        self.taken += 1;
        self.bytes -= picture.patch.pixel_count() * size_of::<Pixel>();
        picture.changed.iter().for_each(|place| _ = self.changes[*place as usize].pop_front());
        Some(picture)
    }

    /// For how many pictures a macroblock of the one that was popped last is shown, as far as can be seen.
    pub fn stay(&self, place: usize) -> usize {
        self.changes[place].front().map_or(self.pictures.len(), |next| next - self.taken) + 1
    }
}
