//! The colours that some frames need from a palette.

use std::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use rayon::prelude::*;

use super::mapping::{Tolerance, contrast};
use super::table::CAPACITY;
use crate::encode::encoder::Frame;
use crate::raster::{FlatColour, Pixel};

/// About how many pixels of a window are looked at to choose its colours.
const SAMPLES: usize = 3072;
/// Of moving things, at most one pixel in this many is looked at.
const LEAST_STEP: usize = 11;
/// A sample's contrast is the mean over this many pixels to either side.
const SURROUNDINGS: usize = 4;
/// This many pixels of one colour in a row are a flat.
const FLAT_RUN: usize = 8;
/// Up to this many computed colours are kept exactly, as named ones are.
const FEW_COMPUTED: usize = 24;
/// Frames share a palette only while their flat colours leave room for edges.
pub const MOST_FLATS: usize = 160;

/// The colours that a palette must serve for some frames.
pub struct ColourNeeds {
    /// Each must have an entry of its own.
    pub exact: Vec<Pixel>,
    /// Each covers an area, and must have an entry close by. The largest come first.
    pub flats: Vec<Pixel>,
    pub samples: Vec<Sample>,
}

/// One colour among the sampled pixels, and how much its error matters.
#[derive(Clone, Copy)]
pub struct Sample {
    pub pixel: Pixel,
    pub count: f32,
    /// Times a squared error, this is 1 for each pixel that is just at its tolerance.
    pub weight: f32,
}

impl ColourNeeds {
    /// The needs of as many of the frames as can share a palette, and those frames: at least one.
    /// The first frame of all is sampled closely, since much of it may stay to the end.
    pub fn of(frames: &[Frame], has_first: bool, tolerance: Tolerance, simd: Level) -> (Self, &[Frame]) {
        let (frames, colours) = sharing_a_palette(frames);
        let named = colours.partition_point(|colour| !colour.is_computed);
        let exact =
            if colours.len() - named <= FEW_COMPUTED && colours.len() < CAPACITY { colours.len() } else { named };
        // The background is among them. If not all fit, some entries are left for the rest to share.
        let exact = if exact < CAPACITY { exact } else { CAPACITY - 32 };
        let (exact, inks) = colours.split_at(exact);
        let exact = exact.iter().map(|colour| colour.pixel).collect();
        let flats = flats_in(frames, simd).into_iter().chain(inks.iter().map(|colour| colour.pixel)).collect();
        let (first, rest) = frames.split_at(usize::from(has_first));
        (Self { exact, flats, samples: merge([pick(first, 1), pick(rest, LEAST_STEP)].concat(), tolerance) }, frames)
    }
}

fn sharing_a_palette(frames: &[Frame]) -> (&[Frame], Vec<FlatColour>) {
    let mut colours = frames[0].patch.flat_colours.clone();
    // If one frame alone has too many, there is nothing to gain by parting it from its like.
    let most = if colours.len() > CAPACITY { 4 * colours.len() } else { colours.len().max(MOST_FLATS) };
    for (count, frame) in frames.iter().enumerate().skip(1) {
        let new = frame.patch.flat_colours.iter().filter(|colour| colours.binary_search(colour).is_err());
        let new: Vec<_> = new.copied().collect();
        if colours.len() + new.len() > most {
            return (&frames[..count], colours);
        }
        colours.extend(new);
        colours.sort();
    }
    (frames, colours)
}

/// The colours that fill some area, the largest first. This looks at every pixel that may be one.
fn flats_in(frames: &[Frame], simd: Level) -> Vec<Pixel> {
    let strips = frames.par_iter().flat_map_iter(|frame| &frame.patch.strips);
    let mut runs: Vec<_> =
        strips.flat_map_iter(|strip| dispatch!(simd, simd => flat_runs(simd, &strip.pixels))).collect();
    runs.sort_unstable();
    let area =
        |same: &[u64]| (Reverse(same.iter().map(|run| u64::from(*run as u32)).sum::<u64>()), (same[0] >> 32) as Pixel);
    let mut areas: Vec<_> = runs.chunk_by(|a, b| a >> 32 == b >> 32).map(area).collect();
    areas.sort_unstable();
    areas.into_iter().map(|area| area.1).collect()
}

/// Each long run of one colour, as that colour in the high half of a number and in the low, how far it is
/// longer than one that is not flat.
#[inline(always)]
fn flat_runs<S: Simd>(simd: S, pixels: &[Pixel]) -> Vec<u64> {
    /// Each block of 64 comparisons overlaps the next, so that a run which starts in it shows in it.
    const STEP: usize = 64 - (FLAT_RUN - 2);
    let mut runs = Vec::<u64>::new();
    let mut padded = [0; 65];
    for start in (0..pixels.len()).step_by(STEP) {
        let block = match pixels[start..].first_chunk() {
            Some(block) => block,
            None => {
                padded[..pixels.len() - start].copy_from_slice(&pixels[start..]);
                padded[pixels.len() - start..].fill(0);
                &padded
            }
        };
        let mut repeats = 0;
        for lane in (0..64).step_by(16) {
            let own = u32x16::from_slice(simd, &block[lane..lane + 16]);
            repeats |= own.simd_eq(u32x16::from_slice(simd, &block[lane + 1..lane + 17])).to_bitmask() << lane;
        }
        let mut starts = (1..FLAT_RUN - 1).fold(repeats, |starts, shift| starts & repeats >> shift);
        while starts != 0 {
            let first = starts.trailing_zeros();
            let pixel = block[first as usize];
            let length = u64::from((starts >> first).trailing_ones());
            match runs.last_mut() {
                _ if pixel == 0 => {}
                Some(run) if (*run >> 32) as Pixel == pixel => *run += length,
                _ => runs.push(u64::from(pixel) << 32 | length),
            }
            // The carry clears the lowest run of ones.
            starts &= starts.wrapping_add(1 << first);
        }
    }
    runs
}

/// Evenly spaced pixels, each in the high half of a number whose low half is its contrast.
fn pick(frames: &[Frame], least_step: usize) -> Vec<u64> {
    // An odd step keeps clear of patterns with a period of two.
    let step = (frames.iter().map(|frame| frame.patch.pixel_count()).sum::<usize>() / SAMPLES).max(least_step) | 1;
    let mut picks = Vec::new();
    let mut place = 0;
    for pixels in frames.iter().flat_map(|frame| &frame.patch.strips).map(|strip| &strip.pixels) {
        while let Some(&pixel) = pixels.get(place) {
            let at = |reach: usize| {
                contrast(pixels[place.saturating_sub(reach)], pixel, pixels[(place + reach).min(pixels.len() - 1)])
            };
            let contrast = (1..=SURROUNDINGS).map(at).sum::<i32>() / SURROUNDINGS as i32;
            picks.extend((pixel != 0).then_some(u64::from(pixel) << 32 | contrast as u64));
            place += step;
        }
        place -= pixels.len();
    }
    picks
}

fn merge(mut picks: Vec<u64>, tolerance: Tolerance) -> Vec<Sample> {
    picks.sort_unstable();
    let sample = |same: &[u64]| {
        let weights = same.iter().map(|pick| tolerance.weight(*pick as u32 as f32));
        Sample { pixel: (same[0] >> 32) as Pixel, count: same.len() as f32, weight: weights.sum() }
    };
    picks.chunk_by(|a, b| a >> 32 == b >> 32).map(sample).collect()
}
