//! Paints a band's marks on a surface, each with the filler for its geometry.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::blend::{NO_REMAINDER, is_faint};
use super::index::BandMark;
use super::path::PathFiller;
use super::surface::Surface;
use super::tiles::{columns_in, columns_of, overlap, rows_in};
use super::{disc, image};
use crate::picture::{Geometry, Pane};

/// Holds the buffers that painting needs from one mark to the next.
#[derive(Default)]
pub struct Painter {
    filler: PathFiller,
}

impl Painter {
    /// Paints each mark in those of its tiles that `wanted` leaves. Pixels beside them may be painted too.
    #[inline(always)]
    pub fn paint(
        &mut self,
        surface: &mut Surface,
        pane: &Pane,
        marks: &[BandMark],
        wanted: impl Fn(Range<usize>) -> Range<usize>,
        simd: Level,
    ) {
        self.filler.coverage.end_coat();
        dispatch!(simd, simd => {
            for mark in marks {
                let tiles = wanted(mark.tiles());
                if !tiles.is_empty() {
                    self.paint_one(simd, surface, pane, mark, columns_of(tiles));
                }
            }
        });
    }

    /// Paints the part of a mark that lies on the surface, and within `columns` of the picture.
    #[inline(always)]
    fn paint_one<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        pane: &Pane,
        placed: &BandMark,
        columns: Range<usize>,
    ) {
        let mark = &pane.marks[placed.number()];
        let columns = columns_in(pane.area, &overlap(&placed.columns(), &columns));
        let rows = overlap(&rows_in(pane.area, &placed.rows()), &surface.rows);
        if is_faint(mark) {
            surface.remainders.prepare(columns.clone(), surface.stride, NO_REMAINDER);
        }
        match &mark.geometry {
            Geometry::Disc(disc) => disc::fill(simd, surface, disc, mark, columns, rows),
            Geometry::Path(outline, at) => {
                self.filler.trace(outline, at, &rows, surface.pane_width);
                self.filler.coverage.fill(simd, surface, mark, columns, rows);
            }
            Geometry::Image(bitmap, at) => image::fill(surface, bitmap, at, mark, columns, rows),
        }
    }
}
