//! Rebuilds whole pictures from patches, on all cores.

use rayon::prelude::*;

use super::encoder::{AnimationInfo, Frame};
use crate::picture::Area;
use crate::raster::{Patch, Pixels};

/// The most memory that copies of the picture may take.
const COPIES_BYTES: usize = 256 << 20;

/// The whole picture, as the patches so far have left it.
pub struct Replay {
    pixels: Pixels,
    frames_done: usize,
}

/// A whole picture, as it stands after one frame.
pub struct WholeFrame<'a> {
    pub pixels: &'a Pixels,
    pub patch: &'a Patch,
    /// From 0.
    pub number: usize,
    /// What the frame changed. For the first, that is everything.
    pub changed: Option<Area>,
}

impl Replay {
    pub fn new(info: &AnimationInfo) -> Self {
        Self { pixels: Pixels::blank(info.size, info.blank), frames_done: 0 }
    }

    /// The results of `work` for each frame, in order.
    pub fn map<T: Send>(&mut self, frames: &[Frame], work: impl Fn(WholeFrame) -> T + Sync) -> Vec<T> {
        let shares = rayon::current_num_threads().min(1 + COPIES_BYTES / size_of_val(&self.pixels.data[..]));
        let mut shares: Vec<_> = frames.chunks(frames.len().div_ceil(shares).max(1)).collect();
        let last = shares.pop().unwrap_or_default();
        let mut starts = Vec::new();
        for share in shares {
            starts.push((self.pixels.clone(), self.frames_done, share));
            share.iter().for_each(|frame| self.pixels.apply(&frame.patch));
            self.frames_done += share.len();
        }
        let play = |pixels: &mut Pixels, first: usize, share: &[Frame]| -> Vec<T> {
            let whole = |(number, frame): (usize, &Frame)| {
                pixels.apply(&frame.patch);
                work(WholeFrame {
                    pixels,
                    patch: &frame.patch,
                    number,
                    changed: if number == 0 { Some(Area::of_size(pixels.size)) } else { frame.patch.area() },
                })
            };
            (first..).zip(share).map(whole).collect()
        };
        let earlier = || {
            starts
                .into_par_iter()
                .flat_map_iter(|(mut pixels, first, share)| play(&mut pixels, first, share))
                .collect::<Vec<_>>()
        };
        let (mut results, later) = rayon::join(earlier, || play(&mut self.pixels, self.frames_done, last));
        self.frames_done += last.len();
        results.extend(later);
        results
    }
}
