//! Takes one band from picture to picture: updates its kept paint, repaints its damage, and finds what changed.

use std::cell::RefCell;
use std::ops::Range;

use super::damage::Damage;
use super::diff::ShownPixels;
use super::index::{BandIndex, BandMark};
use super::job::{PaintJob, Shortcuts};
use super::kept_paint::KeptPaint;
use super::painter::Painter;
use super::patch::{Pixel, Strip, pixel_of};
use super::side_plane::SidePlane;
use super::surface::Surface;
use super::tiles::{BAND_HEIGHT, columns_in, overlap, rows_in, tiles_of};
use crate::picture::Pane;

/// A few whole rows of the canvas.
pub struct Band {
    rows: Range<usize>,
    /// The panes that reach into it, lowest first. The first picture says which they are.
    panes: Vec<BandPane>,
    damage: Damage,
    shown: ShownPixels,
}

/// One pane, as far as it lies in a band.
struct BandPane {
    number: usize,
    kept: KeptPaint,
}

/// Buffers that each thread uses for one band after another.
#[derive(Default)]
struct Scratch {
    /// The damaged tiles, painted afresh. What lies between them means nothing.
    pixels: Vec<Pixel>,
    remainders: SidePlane,
    spans: Vec<Range<usize>>,
    tile_fingerprints: Vec<u64>,
    painter: Painter,
    strip: Strip,
}

thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());

/// A pane's marks in a band: those that it leaves for later frames, and those that lie over them.
struct PaneMarks<'a> {
    lasting: &'a [BandMark],
    overlaid: &'a [BandMark],
}

impl<'a> PaneMarks<'a> {
    #[inline]
    fn among(marks: &'a [BandMark], number: usize, pane: &Pane) -> Self {
        let earlier = marks.partition_point(|mark| mark.pane() < number);
        let own = &marks[earlier..marks.partition_point(|mark| mark.pane() <= number)];
        let lasting = if pane.lasting == 0 { 0 } else { own.partition_point(|mark| mark.number() < pane.lasting) };
        Self { lasting: &own[..lasting], overlaid: &own[lasting..] }
    }
}

impl Band {
    pub fn new(rows: Range<usize>, width: usize, blank: Pixel) -> Self {
        Self {
            panes: Vec::new(),
            damage: Damage::new(width),
            shown: ShownPixels::new(rows.clone(), width, blank),
            rows,
        }
    }

    /// The strips that change, each with the number of its job.
    pub fn paint(&mut self, jobs: &[PaintJob], indices: &[BandIndex], shortcuts: Shortcuts) -> Vec<(usize, Strip)> {
        SCRATCH.with_borrow_mut(|scratch| {
            let mut strips = Vec::new();
            for (number, (job, index)) in jobs.iter().zip(indices).enumerate() {
                let panes = &job.picture.panes;
                let marks = index.band(self.rows.start / BAND_HEIGHT);
                if self.panes.is_empty() {
                    self.meet(panes, shortcuts);
                }
                self.update_kept_paint(panes, marks, &mut scratch.painter, shortcuts);
                if !job.is_shown {
                    continue;
                }
                self.damage.add_changed_marks(marks, &mut scratch.tile_fingerprints);
                if !shortcuts.skips_unchanged {
                    self.damage.add_all();
                }
                if self.damage.is_any() {
                    strips.extend(self.repaint(panes, marks, scratch, shortcuts).map(|strip| (number, strip)));
                }
            }
            strips
        })
    }

    /// Starts each pane of the first picture as its background.
    fn meet(&mut self, panes: &[Pane], shortcuts: Shortcuts) {
        let is_here = |(_, pane): &(usize, &Pane)| !overlap(&pane.area.rows(), &self.rows).is_empty();
        for (number, pane) in panes.iter().enumerate().filter(is_here) {
            if pixel_of(pane.background) != self.shown.blank() || pane.backdrop.is_some() {
                self.damage.add(tiles_of(pane.area.columns()));
            }
            let kept = KeptPaint::new(pane, rows_in(pane.area, &self.rows), shortcuts.simd);
            self.panes.push(BandPane { number, kept });
        }
    }

    fn update_kept_paint(&mut self, panes: &[Pane], marks: &[BandMark], painter: &mut Painter, shortcuts: Shortcuts) {
        for BandPane { number, kept } in &mut self.panes {
            let pane = &panes[*number];
            kept.wipe_or_fade(pane, &mut self.damage, shortcuts.simd);
            if pane.lasting > 0 {
                let lasting = PaneMarks::among(marks, *number, pane).lasting;
                kept.add(pane, lasting, painter, &mut self.damage, shortcuts.simd);
            }
        }
    }

    /// Paints the damaged tiles afresh, and gives the pixels that came out different.
    fn repaint(
        &mut self,
        panes: &[Pane],
        marks: &[BandMark],
        scratch: &mut Scratch,
        shortcuts: Shortcuts,
    ) -> Option<Strip> {
        let Scratch { pixels, remainders, spans, painter, strip, .. } = scratch;
        spans.clear();
        spans.extend(self.damage.spans());
        let stride = self.shown.stride();
        // With a row to spare, any pane's rows can be taken whole.
        pixels.resize(pixels.len().max(stride * (self.rows.len() + 1)), 0);
        for BandPane { number, kept } in &self.panes {
            let pane = &panes[*number];
            let start = (pane.area.top as usize).saturating_sub(self.rows.start) * stride + pane.area.left as usize;
            remainders.forget();
            let mut surface = Surface {
                pixels: &mut pixels[start..],
                remainders,
                stride,
                rows: rows_in(pane.area, &self.rows),
                pane_width: pane.area.width as usize,
            };
            spans.iter().for_each(|span| kept.copy_to(&mut surface, columns_in(pane.area, span)));
            let overlaid = PaneMarks::among(marks, *number, pane).overlaid;
            painter.paint(
                &mut surface,
                pane.area,
                &pane.marks,
                overlaid,
                |tiles| self.damage.trim(tiles),
                shortcuts.simd,
            );
        }
        self.damage.clear();
        self.shown.update(pixels, spans, strip, shortcuts.simd);
        // Growing one strip for good, and copying it, asks the allocator for less than growing each.
        (!strip.runs.is_empty()).then(|| strip.clone())
    }
}
