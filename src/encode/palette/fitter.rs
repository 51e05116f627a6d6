//! Fits the palette to the frames as they come, by growing or replacing it, and maps their pixels to it.
//!
//! Flat colours get their entries first, and then [`refine`] adds those that edges and fades need.
//! A full palette starts afresh when it has come to fit much worse than it did.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use fearless_simd::Level;
use rayon::prelude::*;

use super::colour_needs::{ColourNeeds, MOST_FLATS, Sample};
use super::mapping::{Choice, MOST_CONTRAST, Mapped, Mapper, Tolerance};
use super::refine::{FULL, WORST_ALONE, refine};
use super::table::{BACKGROUND, CAPACITY, Palette};
use crate::encode::encoder::{AnimationInfo, DEFAULT_QUALITY, Frame};
use crate::raster::{Pixel, Strip, pixel_of};

/// At the default quality, the root mean square distance of pixels from their nearest entry.
const NEAREST: Tolerance = Tolerance { on_flats: 2.5, per_contrast: 0.52 };
/// At the default quality, the greatest distance of a pixel from its second choice.
const SECOND: Tolerance = Tolerance { on_flats: 5.35, per_contrast: 1.0 };
/// No channel of a flat colour is further than this from its entry, while there is room.
const WORST_ON_FLATS: u8 = 8;
/// A full palette is replaced when its misfit has changed by this factor.
const DRIFT: f32 = 1.5;

/// In an overload, one frame alone has more flat colours than a palette can serve. It is taken to last this long.
const OVERLOAD_FRAMES: usize = 96;
/// Meanwhile only this many flat colours, the largest, are held to their limit.
const FLATS_IN_OVERLOAD: usize = 24;
/// A lower quality asks for a small file, and a dither compresses badly.
const LEAST_QUALITY_TO_DITHER: u8 = 50;
/// A dither gets entries that are closer by this factor, so that its pattern is too faint to see.
const DITHER_FINENESS: f32 = 0.6;

/// Even at the highest quality a tolerance is not 0, since errors are divided by it.
const FINEST: f32 = 0.01;

/// The factor by which tolerances are wider than at the default quality.
pub fn coarseness(quality: u8) -> f32 {
    f32::from(100 - quality) / f32::from(100 - DEFAULT_QUALITY)
}

/// Keeps the palette fit for the frames as they come, and maps their pixels to it.
pub struct Fitter {
    mapper: Mapper,
    background: Pixel,
    simd: Level,
    tolerance: Tolerance,
    second: Tolerance,
    worst_on_flats: u8,
    /// The mean squared error, in tolerances, when the palette was fresh. It is at least 1.
    misfit: f32,
    is_started: bool,
    may_dither: bool,
    /// From the first window of frames that has a gradient.
    dithers: bool,
    /// The samples of that window's first frame. Every palette must serve them, or a spark that crosses a still sky
    /// would leave a track in coarser colours.
    scenery: Vec<Sample>,
    /// The most frames to fit at once. It shrinks when their flat colours overload the palette.
    most_frames: usize,
    overload_frames_left: usize,
}

impl Fitter {
    pub fn new(info: &AnimationInfo) -> Self {
        let background = pixel_of(info.blank);
        let quality = info.quality.unwrap_or(DEFAULT_QUALITY);
        let coarseness = coarseness(quality);
        let tolerance = NEAREST.times(coarseness.max(FINEST));
        // On a clear canvas every pixel is stored in every frame, and a second choice would flicker.
        let second = SECOND.times(if info.is_clear { 0.0 } else { coarseness });
        let mapper = Mapper::new(Palette::new(background, 0, info.simd), 0, false, second, info.simd);
        Self {
            mapper,
            background,
            simd: info.simd,
            tolerance,
            second,
            worst_on_flats: WORST_ON_FLATS.max((f32::from(WORST_ON_FLATS) * coarseness) as u8),
            misfit: 1.0,
            is_started: false,
            may_dither: quality >= LEAST_QUALITY_TO_DITHER,
            dithers: false,
            scenery: Vec::new(),
            most_frames: 1 << 16,
            overload_frames_left: 0,
        }
    }

    pub fn palette(&self) -> &Palette {
        &self.mapper.palette
    }

    /// Lets edges and fades be as coarse as they would be at another quality, from now on.
    pub fn set_edge_coarseness(&mut self, coarseness: f32) {
        let fineness = if self.dithers { DITHER_FINENESS } else { 1.0 };
        self.tolerance = NEAREST.times(coarseness.max(FINEST)).times(fineness);
        self.second = SECOND.times(coarseness);
    }

    /// The choices for each strip of as many of the frames as can share a palette: at least one.
    pub fn map_some(&mut self, frames: &[Frame]) -> Vec<Vec<Vec<Choice>>> {
        if self.may_dither && !self.dithers && frames.iter().any(|frame| frame.patch.has_gradients) {
            self.dithers = true;
            self.tolerance = self.tolerance.times(DITHER_FINENESS);
            self.scenery = ColourNeeds::of(&frames[..1], true, self.tolerance, self.simd).0.samples;
        }
        let is_first = !self.is_started;
        let (mut needs, frames) = self.fit_some(frames);
        let mut mapped = self.map(frames);
        // Sampling can miss a colour, but mapping sees every pixel.
        let outliers: BTreeSet<_> = mapped.iter().flatten().flat_map(|strip| &strip.outliers).collect();
        if !outliers.is_empty() {
            let weight = self.tolerance.weight(MOST_CONTRAST as f32);
            needs.samples.extend(outliers.into_iter().map(|&pixel| Sample { pixel, count: 1.0, weight }));
            self.fit(&needs, true);
            mapped = self.map(frames);
        }
        // A dither takes its pattern from the order of two entries.
        if is_first && !self.dithers {
            self.put_busiest_first(&mut mapped, needs.samples.len());
        }
        mapped.into_iter().map(|strips| strips.into_iter().map(|strip| strip.choices).collect()).collect()
    }

    /// The first frame needs entries for much that never changes. A frame that uses only early entries has shorter codes.
    fn put_busiest_first(&mut self, mapped: &mut [Vec<Mapped>], variety: usize) {
        let mut uses = [0_usize; CAPACITY];
        let later = mapped[1..].iter().flatten().flat_map(|strip| strip.choices.as_flattened());
        later.for_each(|entry| uses[usize::from(*entry)] += 1);
        let mut order: Vec<u8> = (0..self.palette().len()).map(|entry| entry as u8).collect();
        order[usize::from(BACKGROUND) + 1..].sort_by_key(|entry| Reverse(uses[usize::from(*entry)]));
        let mut new_entries = [0; CAPACITY];
        order.iter().enumerate().for_each(|(new, old)| new_entries[usize::from(*old)] = new as u8);
        let all = mapped.iter_mut().flatten().flat_map(|strip| strip.choices.as_flattened_mut());
        all.for_each(|entry| *entry = new_entries[usize::from(*entry)]);
        self.mapper = Mapper::new(self.palette().reordered(&order), variety, self.dithers, self.second, self.simd);
    }

    /// Fits the palette to as many of the frames as it can serve, and gives them with their needs.
    fn fit_some<'f>(&mut self, frames: &'f [Frame]) -> (ColourNeeds, &'f [Frame]) {
        loop {
            let tried = &frames[..frames.len().min(self.most_frames)];
            let (mut needs, some) = ColourNeeds::of(tried, !self.is_started, self.tolerance, self.simd);

            if self.is_started {
                needs.samples.extend(&self.scenery);
            }
            if self.overload_frames_left > 0 {
                needs.flats.truncate(FLATS_IN_OVERLOAD);
            }
            if self.fit(&needs, false) {
                self.most_frames += usize::from(some.len() == self.most_frames);
                self.overload_frames_left = self.overload_frames_left.saturating_sub(some.len());
                return (needs, some);
            }
            if some.len() > 1 {
                self.most_frames = some.len() / 2;
            } else {
                // Even one frame has too many flat colours, so fitting each alone would gain nothing.
                self.most_frames = OVERLOAD_FRAMES;
                self.overload_frames_left = OVERLOAD_FRAMES;
            }
        }
    }

    fn map(&self, frames: &[Frame]) -> Vec<Vec<Mapped>> {
        // Closer entries are for a dither's looks, and their lack is no reason to start a palette afresh.
        let leeway = if self.dithers { WORST_ALONE / DITHER_FINENESS } else { WORST_ALONE };
        let worst =
            (self.tolerance.at(MOST_CONTRAST as f32) * leeway * self.misfit.sqrt()).max(self.worst_on_flats.into());
        let map = |strip: &Strip| self.mapper.map(strip, worst as u8);
        frames.par_iter().map(|frame| frame.patch.strips.par_iter().with_min_len(8).map(map).collect()).collect()
    }

    /// Makes the palette meet the needs, and says whether it could. It cannot if there are too many flat colours.
    fn fit(&mut self, needs: &ColourNeeds, has_outliers: bool) -> bool {
        let Some(palette) = self.grown(needs, has_outliers).or_else(|| self.fresh(needs)) else { return false };
        let is_same =
            self.is_started && palette.generation == self.palette().generation && palette.len() == self.palette().len();
        if !is_same || self.dithers != self.mapper.dithers || self.second != self.mapper.second {
            self.mapper = Mapper::new(palette, needs.samples.len(), self.dithers, self.second, self.simd);
            self.is_started = true;
        } else {
            self.mapper.palette = palette;
        }
        true
    }

    /// The present palette with the entries that the needs add, unless it is full and has come to fit badly.
    fn grown(&self, needs: &ColourNeeds, has_outliers: bool) -> Option<Palette> {
        let mut palette = self.is_started.then(|| self.palette().clone())?;
        let misfit = self.add_entries(&mut palette, needs, FULL)?;
        let has_drifted = has_outliers || misfit > self.misfit * DRIFT || misfit < self.misfit / DRIFT;
        (palette.len() < FULL || !has_drifted).then_some(palette)
    }

    /// A palette of the next generation, for these needs alone.
    fn fresh(&mut self, needs: &ColourNeeds) -> Option<Palette> {
        let generation = self.palette().generation + u32::from(self.is_started);
        let mut palette = Palette::new(self.background, generation, self.simd);
        let room = (needs.exact.len() + 2 + FLATS_IN_OVERLOAD).max(MOST_FLATS + 40);
        self.misfit = self.add_entries(&mut palette, needs, room.min(CAPACITY))?;
        Some(palette)
    }

    /// Serves the flat colours within `room` entries, and then the samples. Gives the misfit that is left.
    fn add_entries(&self, palette: &mut Palette, needs: &ColourNeeds, room: usize) -> Option<f32> {
        if !add_flats(palette, needs, self.worst_on_flats, room) {
            return None;
        }
        let misfit = refine(palette, &needs.samples);
        // A new entry that is nearer overall can be further in one channel.
        add_flats(palette, needs, self.worst_on_flats, CAPACITY);
        Some(misfit)
    }
}

/// Gives each flat colour an entry: its own, or one `within` so many levels. Says whether there was room.
fn add_flats(palette: &mut Palette, needs: &ColourNeeds, within: u8, room: usize) -> bool {
    let exact = needs.exact.iter().map(|pixel| (*pixel, 0));
    exact.chain(needs.flats.iter().map(|pixel| (*pixel, within))).all(|(pixel, within)| {
        let mut entry = palette.nearest(pixel)[0].entry;
        let is_served = palette.levels_from(entry, pixel) <= within;
        let has_room = palette.len() < room;
        if has_room && !is_served {
            entry = palette.len() as u8;
            palette.push(pixel);
        }
        palette.leeways[usize::from(entry)] = palette.leeways[usize::from(entry)].min(within);
        // With the whole palette given to them, there is nothing more that could be done.
        has_room || is_served || room == CAPACITY
    })
}
