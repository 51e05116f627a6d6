//! Finds the rectangle that each frame of a WebP or an APNG rewrites, and the ways to write each pixel in it.

use fearless_simd::Level;

use super::matcher::{Costs, Matched};
use crate::colour::straight;
use crate::encode::encoder::{AnimationInfo, Frame};
use crate::encode::palette::{Choice, Fitter, Palette, ShownEntries, TRANSPARENT, coarseness};
use crate::encode::replay::{Replay, WholeFrame};
use crate::picture::Area;
use crate::raster::{Patch, PixelRun};

/// One frame in this many is compressed in both ways, and the frames after it in the better.
const FRAMES_TO_A_TRIAL: usize = 32;

/// A frame that changes no more pixels than this is small, and one that changes twice as many is not.
const SMALL_FRAME_PIXELS: f32 = 800.0;

/// A compressed frame.
pub struct Change {
    pub area: Area,
    /// Whether what lies below shows through its transparent pixels. If not, they erase.
    pub blends: bool,
    pub data: Vec<u8>,
}

/// How a format compresses a rectangle.
pub trait Method: Sync {
    /// A rectangle can start only at multiples of this.
    const GRID: u32;
    /// How much coarser the edges in a small frame must be, to pay for its headers.
    const HEADER_WEIGHT: f32;

    fn colour_costs(width: usize) -> Costs;
    fn entry_costs(width: usize) -> Costs;
    /// Suits flat colours, and what moves over a still background.
    fn compress(matched: &Matched<u32>, simd: Level) -> Vec<u8>;
    /// Suits smooth colours: each pixel is stored as its difference from its neighbours.
    fn compress_smooth(colours: &[u32], width: usize, simd: Level) -> Vec<u8>;
}

fn on_grid<M: Method>(Area { left, top, width, height }: Area) -> Area {
    let [more_left, more_top] = [left % M::GRID, top % M::GRID];
    Area { left: left - more_left, top: top - more_top, width: width + more_left, height: height + more_top }
}

/// Where a run starts among the pixels of an area.
fn place_in(area: Area, run: PixelRun) -> usize {
    (usize::from(run.y) - area.top as usize) * area.width as usize + usize::from(run.x) - area.left as usize
}

/// Compresses frames with no loss.
pub struct ExactFrames {
    replay: Replay,
    is_clear: bool,
    simd: Level,
    frames_done: usize,
    is_smooth: bool,
}

impl ExactFrames {
    pub fn new(info: &AnimationInfo) -> Self {
        Self { replay: Replay::new(info), is_clear: info.is_clear, simd: info.simd, frames_done: 0, is_smooth: false }
    }

    /// What each frame changes, if anything.
    pub fn compress<M: Method>(&mut self, mut frames: &[Frame]) -> Vec<Option<Change>> {
        let Self { is_clear, simd, .. } = *self;
        let compress = |whole: &WholeFrame, is_smooth| exactly::<M>(whole, is_smooth, is_clear, simd);
        let mut changes = Vec::new();
        while !frames.is_empty() {
            // The first frame is whole, so it says little of the second.
            let since_trial = self.frames_done.saturating_sub(1) % FRAMES_TO_A_TRIAL;
            let count = if since_trial == 0 { 1 } else { frames.len().min(FRAMES_TO_A_TRIAL - since_trial) };
            let some = frames.split_off(..count).expect("there are that many");
            self.frames_done += count;
            if since_trial > 0 {
                changes.extend(self.replay.map(some, |whole| compress(&whole, self.is_smooth)));
                continue;
            }
            let both = |whole: WholeFrame| rayon::join(|| compress(&whole, false), || compress(&whole, true));
            let (flat, smooth) = self.replay.map(some, both).remove(0);
            self.is_smooth = flat.as_ref().zip(smooth.as_ref()).is_some_and(|(a, b)| b.data.len() < a.data.len());
            changes.push(if self.is_smooth { smooth } else { flat });
        }
        changes
    }
}

fn exactly<M: Method>(whole: &WholeFrame, is_smooth: bool, is_clear: bool, simd: Level) -> Option<Change> {
    let area = on_grid::<M>(whole.changed?);
    let width = area.width as usize;
    let mut colours = whole.pixels.crop(area).data;
    if is_clear {
        colours.iter_mut().for_each(|pixel| *pixel = straight(*pixel));
    }
    if is_smooth {
        return Some(Change { area, blends: false, data: M::compress_smooth(&colours, width, simd) });
    }
    // Blending could not take paint away from a clear canvas.
    let blends = whole.number > 0 && !is_clear;
    let matched = if blends {
        let mut changed = vec![0; colours.len()];
        for (run, pixels) in whole.patch.strips.iter().flat_map(|strip| strip.zip(&strip.pixels)) {
            changed[place_in(area, run)..][..pixels.len()].copy_from_slice(pixels);
        }
        Matched::new(colours, [&changed], width, M::colour_costs(width), simd)
    } else {
        Matched::new(colours, [], width, M::colour_costs(width), simd)
    };
    Some(Change { area, blends, data: M::compress(&matched, simd) })
}

/// A frame in a palette's entries.
struct IndexedFrame {
    area: Area,
    blends: bool,
    matched: Matched<u8>,
}

/// Compresses the frames of an opaque canvas with the loss that a GIF would have.
pub struct IndexedFrames {
    fitter: Fitter,
    coarseness: f32,
    shown: ShownEntries,
    size: [u32; 2],
    simd: Level,
    is_first: bool,
}

impl IndexedFrames {
    /// Only if the author has asked for loss. A palette has no translucent entries, so a clear canvas stays exact.
    pub fn if_wanted(info: &AnimationInfo) -> Option<Self> {
        info.quality.filter(|quality| *quality < 100 && !info.is_clear).map(|quality| Self {
            fitter: Fitter::new(info),
            coarseness: coarseness(quality),
            shown: ShownEntries::new(info.size),
            size: info.size,
            simd: info.simd,
            is_first: true,
        })
    }

    /// What each frame changes, for as many as can share the palette: at least one. `store` packs a frame's entries.
    pub fn compress_some<M: Method>(
        &mut self,
        frames: &[Frame],
        store: impl Fn(Matched<u8>, &Palette) -> Vec<u8> + Sync,
    ) -> Vec<Option<Change>> {
        self.fitter.set_edge_coarseness(self.edge_coarseness::<M>(&frames[usize::from(self.is_first)..]));
        let mapped = self.fitter.map_some(frames);
        let palette = self.fitter.palette().clone();
        self.shown.use_palette(&palette);
        let mut changes: Vec<_> = mapped.iter().map(|_| None).collect();
        // What a frame shows depends on the choices in the last, but they can be packed meanwhile.
        rayon::in_place_scope(|scope| {
            for ((frame, choices), change) in frames.iter().zip(&mapped).zip(&mut changes) {
                let Some(IndexedFrame { area, blends, matched }) = self.show::<M>(&frame.patch, choices) else {
                    continue;
                };
                let (store, palette) = (&store, &palette);
                scope.spawn(move |_| *change = Some(Change { area, blends, data: store(matched, palette) }));
            }
        });
        changes
    }

    pub fn palette(&self) -> &Palette {
        self.fitter.palette()
    }

    /// Each frame has headers and codes that a GIF's has not. To come out smaller, a small one must save on its edges.
    fn edge_coarseness<M: Method>(&self, frames: &[Frame]) -> f32 {
        let counts = frames.iter().map(|frame| frame.patch.pixel_count()).filter(|count| *count > 0);
        let pixels = counts.clone().sum::<usize>() as f32 / counts.count().max(1) as f32;
        let smallness = if pixels > 0.0 { (2.0 - pixels / SMALL_FRAME_PIXELS).clamp(0.0, 1.0) } else { 0.0 };
        self.coarseness + M::HEADER_WEIGHT * (0.1 + smallness) * self.coarseness.sqrt().max(self.coarseness)
    }

    fn show<M: Method>(&mut self, patch: &Patch, choices: &[Vec<Choice>]) -> Option<IndexedFrame> {
        let blends = !std::mem::take(&mut self.is_first);
        let area = if blends { on_grid::<M>(patch.area()?) } else { Area::of_size(self.size) };
        let stride = self.size[0] as usize;
        let rows: Vec<_> = area.rows().map(|y| &self.shown.entries[y * stride..][area.columns()]).collect();
        let mut firsts = rows.concat();
        let mut seconds = firsts.clone();
        let mut staying = if blends { vec![TRANSPARENT; firsts.len()] } else { firsts.clone() };
        let runs = || patch.strips.iter().zip(choices).flat_map(|(strip, choices)| strip.zip(choices));
        for (run, choices) in runs() {
            for (place, &[first, second]) in (place_in(area, run)..).zip(choices) {
                let may_stay = blends && [first, second].contains(&firsts[place]);
                staying[place] = if may_stay { TRANSPARENT } else { first };
                firsts[place] = first;
                seconds[place] = second;
            }
        }
        let width = area.width as usize;
        let matched = Matched::new(firsts, [&seconds, &staying], width, M::entry_costs(width), self.simd);
        for (run, choices) in runs() {
            let shown = &mut self.shown.entries[usize::from(run.y) * stride + usize::from(run.x)..][..choices.len()];
            for (shown, &entry) in shown.iter_mut().zip(&matched.values[place_in(area, run)..]) {
                *shown = if entry == TRANSPARENT { *shown } else { entry };
            }
        }
        Some(IndexedFrame { area, blends, matched })
    }
}
