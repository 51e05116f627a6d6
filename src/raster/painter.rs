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
use super::path::PathFiller;
use super::surface::Surface;
use super::tiles::{columns_in, columns_of, overlap, rows_in};
use crate::colour::Rgba;
use crate::picture::{Area, Blend, Mark};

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
        self.filler.coverage.end_coat();
        dispatch!(simd, simd => {
            for placed in placed {
                let tiles = wanted(placed.tiles());
                if !tiles.is_empty() {
                    let columns = columns_in(pane, &overlap(&placed.columns(), &columns_of(tiles)));
                    let rows = overlap(&rows_in(pane, &placed.rows()), &surface.rows);
                    self.paint_one(simd, surface, &marks[placed.number()], columns, rows);
                }
            }
        });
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
                let mut brush = Brush::new(simd, mark.paint.colour(), mark.blend == Blend::Add, mark.coat);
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

/// Does just what kept paint does between two frames.
#[inline(never)]
fn fade_towards(simd: Level, surface: &mut Surface, columns: Range<usize>, colour: Rgba) {
    if colour.alpha() > 0 {
        surface.remainders.forget();
        let ground = Ground::Flat(pixel_of(colour.with_alpha(255)));
        dispatch!(simd, simd => fade(simd, surface, columns, &ground, colour.alpha()));
    }
}
