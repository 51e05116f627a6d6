//! Paints a band's marks on a surface, each with the filler for its geometry.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::blend::{Brush, NO_REMAINDER};
use super::fade::fade;
use super::geometry;
use super::ground::Ground;
use super::index::BandMark;
use super::layer::LayerPainter;
use super::patch::pixel_of;
use super::path_filler::PathFiller;
use super::surface::Surface;
use super::tiles::{columns_in, columns_of, overlap, rows_in};
use crate::colour::Rgba;
use crate::picture::{Area, Blend, Geometry, Mark};

/// So many marks are likely to be in the processor's cache already.
const MARKS_IN_CACHE: usize = 1000;

/// Holds the buffers that painting needs from one mark to the next.
#[derive(Default)]
pub struct Painter {
    filler: PathFiller,
    layers: LayerPainter,
}

impl Painter {
    /// Paints those of a pane's marks that are `placed`, each in those of its tiles that `wanted` leaves. Pixels beside
    /// them may be painted too.
    #[inline(always)]
    pub fn paint(
        &mut self,
        surface: &mut Surface,
        pane: Area,
        marks: &[Mark],
        placed: &[BandMark],
        wanted: impl Fn(Range<usize>) -> Range<usize>,
        simd: Level,
    ) {
        let band_rows = surface.rows.clone();
        let region_of = |placed: &BandMark| {
            let tiles = wanted(placed.tiles());
            (!tiles.is_empty()).then(|| {
                let columns = columns_in(pane, &overlap(&placed.columns(), &columns_of(tiles)));
                [columns, overlap(&rows_in(pane, &placed.rows()), &band_rows)]
            })
        };
        dispatch!(simd, simd => {
            let mut rest = placed;
            let mut unfetched = placed;
            while let [first, others @ ..] = rest {
                if marks.len() > MARKS_IN_CACHE && rest.len() <= unfetched.len() {
                    unfetched = fetch_some(marks, rest);
                }
                let from_first = std::mem::replace(&mut rest, others);
                let Some(mut region) = region_of(first) else { continue };
                let mark = &marks[first.number()];
                if mark.coat.is_some() {
                    let count = from_first.iter().take_while(|next| marks[next.number()].shares_coat_with(mark)).count();
                    let pieces;
                    (pieces, rest) = from_first.split_at(count);
                    let pieces = pieces.iter().filter_map(|piece| Some((&marks[piece.number()], region_of(piece)?)));
                    self.gather_coat(simd, surface, pieces, &mut region);
                }
                let [columns, rows] = region;
                self.paint_one(simd, surface, mark, columns, rows);
            }
        });
    }

    /// Takes each piece in its own columns and rows, and makes `region` hold them all.
    #[inline(always)]
    fn gather_coat<'m, S: Simd>(
        &mut self,
        simd: S,
        surface: &Surface,
        pieces: impl Iterator<Item = (&'m Mark, [Range<usize>; 2])>,
        region: &mut [Range<usize>; 2],
    ) {
        let PathFiller { coat, tracer, .. } = &mut self.filler;
        coat.start(surface);
        for (piece, [columns, rows]) in pieces {
            if let Geometry::Path(outline, at) = &piece.geometry {
                coat.add(simd, surface, tracer, (outline, at), &columns, &rows);
            }
            for (all, own) in region.iter_mut().zip([columns, rows]) {
                *all = all.start.min(own.start)..all.end.max(own.end);
            }
        }
    }

    #[inline(always)]
    fn paint_one<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        mark: &Mark,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        match mark.blend {
            Blend::Over | Blend::Add if mark.gradient().is_none() && mark.clip().is_none() => {
                let mut brush = Brush::new(simd, mark.paint.colour(), mark.blend == Blend::Add);
                // The rim of a soft disc is faint, whatever its alpha.
                brush.is_faint |= mark.is_soft();
                if brush.is_faint {
                    surface.remainders.prepare(columns.clone(), surface.stride, NO_REMAINDER);
                }
                geometry::fill(simd, surface, &mut self.filler, mark, brush, columns, rows);
            }
            Blend::Fade => fade_towards(simd.level(), surface, columns, mark.paint.colour()),
            _ => self.layers.paint(simd.level(), surface, &mut self.filler, mark, columns, rows),
        }
    }
}

/// Reads the next few marks together, so that the waits for memory overlap. Gives those that it has not read.
#[inline(never)]
fn fetch_some<'a>(marks: &[Mark], placed: &'a [BandMark]) -> &'a [BandMark] {
    let (some, rest) = placed.split_at(placed.len().min(64));
    let read = |mark: &Mark| u8::from(mark.is_soft()) + u8::from(mark.effects.is_some()) + mark.blend as u8;
    std::hint::black_box(some.iter().fold(0, |all, placed| all ^ read(&marks[placed.number()])));
    rest
}

/// Does just what kept paint does between two frames.
#[inline(never)]
fn fade_towards(simd: Level, surface: &mut Surface, columns: Range<usize>, colour: Rgba) {
    if colour.alpha() > 0 {
        surface.remainders.forget();
        let ground = Ground::Flat(pixel_of(colour.with_alpha(255)));
        dispatch!(simd, simd => fade(simd, surface, columns, &ground, colour.alpha()));
    }
}
