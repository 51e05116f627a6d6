//! One band of the canvas, from picture to picture.

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use super::blend::{LANES, Surface};
use super::index::{BandIndex, BandMark};
use super::patch::pixel_of;
use super::path::Coverage;
use super::{Pixel, PixelRun, Shortcuts, Step, Strip, TILE_WIDTH, disc, image, trail};
use crate::fingerprint::mix;
use crate::picture::{Geometry, Pane};

pub struct Band {
    rows: Range<usize>,
    width: usize,
    stride: usize,
    blank: Pixel,
    /// What was last shown. It and `trail` are empty until something is painted here.
    shown: Vec<Pixel>,
    /// What lasting marks have left in the panes that keep trails.
    trail: Vec<Pixel>,
    /// The fingerprint of all the marks last shown, and of those in each tile.
    fingerprint: Option<u64>,
    tiles: Vec<u64>,
    /// The tiles that may no longer be as they were shown.
    is_stale: Vec<bool>,
    /// The tiles that hold a trail which is still fading.
    is_fading: Vec<bool>,
}

#[derive(Default)]
struct Scratch {
    pixels: Vec<Pixel>,
    tiles: Vec<u64>,
    spans: Vec<Range<usize>>,
    coverage: Coverage,
    strip: Strip,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The columns of each run of flagged tiles.
fn spans(flags: &[bool], width: usize) -> impl Iterator<Item = Range<usize>> {
    let mut tile = 0;
    flags.chunk_by(|a, b| a == b).filter_map(move |run| {
        tile += run.len();
        run[0].then(|| (tile - run.len()) * TILE_WIDTH..width.min(tile * TILE_WIDTH))
    })
}

/// The columns of a pane that lie within `columns` of the picture.
fn within_pane(columns: &Range<usize>, pane: &Pane) -> Range<usize> {
    let local = |x: usize| x.saturating_sub(pane.area.left as usize).min(pane.area.width as usize);
    local(columns.start)..local(columns.end)
}

impl Band {
    pub fn new(rows: Range<usize>, width: usize, blank: Pixel) -> Self {
        let tiles = width.div_ceil(TILE_WIDTH);
        let (shown, trail) = Default::default();
        let is_stale = vec![false; tiles];
        let is_fading = vec![false; tiles];
        Self {
            rows,
            width,
            stride: tiles * TILE_WIDTH + LANES,
            blank,
            shown,
            trail,
            fingerprint: None,
            tiles: vec![0; tiles],
            is_stale,
            is_fading,
        }
    }

    /// The strips that change, each with the number of its step.
    pub fn paint(
        &mut self,
        steps: &[Step],
        indices: &[BandIndex],
        number: usize,
        shortcuts: Shortcuts,
    ) -> Vec<(usize, Strip)> {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut strips = Vec::new();
            for (place, (step, index)) in steps.iter().zip(indices).enumerate() {
                let panes = &step.picture.panes[..];
                let items = index.band(number);
                let has_trails = panes.iter().any(|pane| pane.trails.is_some());
                if has_trails {
                    self.leave_trails(panes, items, &mut scratch.coverage, shortcuts.simd);
                }
                if step.is_shown
                    && (self.find_stale(panes, items, &mut scratch.tiles) || has_trails || !shortcuts.skips_unchanged)
                {
                    if !shortcuts.skips_unchanged {
                        self.is_stale.fill(true);
                    }
                    strips.extend(self.repaint(panes, items, scratch, shortcuts.simd).map(|strip| (place, strip)));
                }
            }
            strips
        })
    }

    /// Each pane that reaches into this band, with its items.
    fn panes<'a>(
        &self,
        panes: &'a [Pane],
        mut items: &'a [BandMark],
    ) -> impl Iterator<Item = (&'a Pane, &'a [BandMark])> + use<'a> {
        let rows = self.rows.clone();
        (0..).zip(panes).filter(move |(_, pane)| !overlap(&pane.area.rows(), &rows).is_empty()).map(
            move |(number, pane)| {
                let own;
                (own, items) = items.split_at(items.partition_point(|item| item.pane <= number));
                (pane, own)
            },
        )
    }

    /// The pixels to paint on. With a row to spare, any pane's rows can be taken whole.
    fn room(&self) -> usize {
        self.stride * (self.rows.len() + 1)
    }

    /// Where a pane's first pixel in this band lies.
    fn start_of(&self, pane: &Pane) -> usize {
        (pane.area.top as usize).saturating_sub(self.rows.start) * self.stride + pane.area.left as usize
    }

    fn surface<'a>(&self, pixels: &'a mut [Pixel], pane: &Pane) -> Surface<'a> {
        let rows = overlap(&pane.area.rows(), &self.rows);
        let top = pane.area.top as usize;
        let pixels = &mut pixels[self.start_of(pane)..];
        Surface {
            pixels,
            stride: self.stride,
            rows: rows.start - top..rows.end - top,
            pane_width: pane.area.width as usize,
        }
    }

    fn leave_trails(&mut self, panes: &[Pane], items: &[BandMark], coverage: &mut Coverage, simd: Level) {
        let mut trail = std::mem::take(&mut self.trail);
        if trail.is_empty() {
            if items.is_empty() {
                return;
            }
            trail.resize(self.room(), 0);
            for (pane, _) in self.panes(panes, &[]) {
                self.surface(&mut trail, pane).wipe(0..pane.area.width as usize, pixel_of(pane.background));
            }
        }
        let was_fading = std::mem::replace(&mut self.is_fading, vec![false; self.tiles.len()]);
        for (pane, items) in self.panes(panes, items) {
            let Some(trails) = pane.trails else { continue };
            let mut surface = self.surface(&mut trail, pane);
            let own = pane.area.columns();
            let background = pixel_of(pane.background);
            for tile in (own.start / TILE_WIDTH..own.end.div_ceil(TILE_WIDTH)).filter(|tile| was_fading[*tile]) {
                let columns = within_pane(&(tile * TILE_WIDTH..(tile + 1) * TILE_WIDTH), pane);
                self.is_fading[tile] |= trails.fade == 0
                    || dispatch!(simd, simd => trail::fade(simd, &mut surface, columns, background, trails.fade));
                self.is_stale[tile] |= trails.fade > 0;
            }
            for item in items.iter().take_while(|item| (item.mark as usize) < trails.lasting) {
                dispatch!(simd, simd => paint_mark(simd, &mut surface, pane, item, 0..self.width, coverage));
                self.is_stale[item.tiles()].fill(true);
                self.is_fading[item.tiles()].fill(true);
            }
        }
        self.trail = trail;
    }

    /// Flags the tiles whose marks are not those last shown, and says whether there may be any.
    fn find_stale(&mut self, panes: &[Pane], items: &[BandMark], tiles: &mut Vec<u64>) -> bool {
        let fingerprint = items.iter().fold(0, |sum, item| mix(sum, item.fingerprint));
        match self.fingerprint.replace(fingerprint) {
            Some(last) if last == fingerprint => return false,
            Some(_) => {}
            None => {
                let is_blank = self.panes(panes, &[]).all(|(pane, _)| pixel_of(pane.background) == self.blank);
                self.is_stale.iter_mut().for_each(|is_stale| *is_stale |= !is_blank);
            }
        }
        tiles.clear();
        tiles.resize(self.tiles.len(), 0);
        for item in items {
            tiles[item.tiles()].iter_mut().for_each(|tile| *tile = mix(*tile, item.fingerprint));
        }
        for ((is_stale, old), new) in self.is_stale.iter_mut().zip(&mut self.tiles).zip(&*tiles) {
            *is_stale |= std::mem::replace(old, *new) != *new;
        }
        true
    }

    /// Paints the stale tiles afresh, and gives the pixels that came out different.
    fn repaint(&mut self, panes: &[Pane], items: &[BandMark], scratch: &mut Scratch, simd: Level) -> Option<Strip> {
        scratch.spans.clear();
        scratch.spans.extend(spans(&self.is_stale, self.width));
        scratch.spans.first()?;
        self.shown.resize(self.stride * self.rows.len(), self.blank);
        scratch.pixels.resize(scratch.pixels.len().max(self.room()), 0);
        for (pane, mut items) in self.panes(panes, items) {
            let mut surface = self.surface(&mut scratch.pixels, pane);
            let trails = pane.trails.filter(|_| !self.trail.is_empty());
            for columns in scratch.spans.iter().map(|span| within_pane(span, pane)) {
                match trails {
                    Some(_) => surface.copy(columns, &self.trail[self.start_of(pane)..]),
                    None => surface.wipe(columns, pixel_of(pane.background)),
                }
            }
            if let Some(trails) = trails {
                items = &items[items.partition_point(|item| (item.mark as usize) < trails.lasting)..];
            }
            dispatch!(simd, simd => self.paint_stale(simd, &mut surface, pane, items, &mut scratch.coverage));
        }
        self.is_stale.fill(false);
        dispatch!(simd, simd => self.compare(simd, scratch));
        // Growing one strip for good, and copying it, asks the allocator for less than growing each.
        let strip = &scratch.strip;
        (!strip.runs.is_empty()).then(|| Strip { runs: strip.runs.clone(), pixels: strip.pixels.clone() })
    }

    /// Paints each item from its first stale tile to its last. What lands between them is ignored.
    #[inline(always)]
    fn paint_stale<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        pane: &Pane,
        items: &[BandMark],
        coverage: &mut Coverage,
    ) {
        for item in items {
            let mut tiles = item.tiles();
            while !tiles.is_empty() && !self.is_stale[tiles.start] {
                tiles.start += 1;
            }
            while !tiles.is_empty() && !self.is_stale[tiles.end - 1] {
                tiles.end -= 1;
            }
            if !tiles.is_empty() {
                paint_mark(simd, surface, pane, item, tiles.start * TILE_WIDTH..tiles.end * TILE_WIDTH, coverage);
            }
        }
    }

    /// Collects the pixels of the spans that differ from those shown, and shows them.
    #[inline(always)]
    fn compare<S: Simd>(&mut self, simd: S, Scratch { pixels, spans, strip, .. }: &mut Scratch) {
        strip.runs.clear();
        strip.pixels.clear();
        for (y, (new, old)) in
            self.rows.clone().zip(pixels.chunks_exact(self.stride).zip(self.shown.chunks_exact_mut(self.stride)))
        {
            let first_run = strip.runs.len();
            for (block, end) in
                spans.iter().flat_map(|span| span.clone().step_by(64).map(|block| (block, span.end.min(block + 64))))
            {
                let mut differs = 0;
                for x in (block..end).step_by(LANES) {
                    let new = u32x8::from_slice(simd, &new[x..x + LANES]);
                    let old = &mut old[x..x + LANES];
                    differs |= new.simd_ne(u32x8::from_slice(simd, old)).to_bitmask() << (x - block);
                    new.store_slice(old);
                }
                differs &= u64::MAX >> (64 - (end - block));
                while differs != 0 {
                    let skipped = differs.trailing_zeros();
                    let x = block as u16 + skipped as u16;
                    let length = (differs >> skipped).trailing_ones() as u16;
                    match strip.runs[first_run..].last_mut() {
                        Some(run) if run.x + run.length == x => run.length += length,
                        _ => strip.runs.push(PixelRun { x, y: y as u16, length }),
                    }
                    differs &= differs.wrapping_add(1 << skipped);
                }
            }
            for run in &strip.runs[first_run..] {
                strip.pixels.extend_from_slice(&new[run.x.into()..][..run.length.into()]);
            }
        }
    }
}

/// Paints the part of a mark that lies in the band, and within `columns` of the picture.
#[inline(always)]
fn paint_mark<S: Simd>(
    simd: S,
    surface: &mut Surface,
    pane: &Pane,
    item: &BandMark,
    columns: Range<usize>,
    coverage: &mut Coverage,
) {
    let mark = &pane.marks[item.mark as usize];
    let columns = within_pane(&overlap(&item.columns(), &columns), pane);
    let top = pane.area.top as usize;
    let rows = overlap(&(item.rows().start - top..item.rows().end - top), &surface.rows);
    match &mark.geometry {
        Geometry::Disc(disc) => disc::fill(simd, surface, disc, mark.ink, columns, rows),
        Geometry::Path(outline, at) => {
            coverage.trace(&outline.path, at, &rows, surface.pane_width);
            coverage.fill(simd, surface, mark.ink, columns, rows);
        }
        Geometry::Image(bitmap, at) => image::fill(surface, bitmap, at, mark.ink, columns, rows),
    }
}
