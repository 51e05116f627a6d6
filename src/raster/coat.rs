//! Paints the pieces of one line as if they were one path: each pixel takes the most that any piece covers, once.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u16x8;
use tiny_skia::Transform;

use super::blend::Brush;
use super::path::PathTracer;
use super::stencil;
use super::surface::{LANES, Surface};
use super::tiles::BAND_HEIGHT;
use crate::picture::{Outline, Stencil, StencilSpan};

/// A piece with a longer side, in pixels, or with more spans, is traced whenever it is painted.
const LONGEST_KEPT: f32 = 512.0;
const MOST_KEPT_SPANS: usize = 512;

/// The coverage of the pieces that have been gathered in a band.
#[derive(Default)]
pub struct CoatPainter {
    /// Laid out as the surface's pixels are. It is all zero between coats.
    coverage: Vec<u16>,
    stride: usize,
    /// The column, and the row in the band, of each span that has been added.
    added: Vec<[u16; 2]>,
    spare: Stencil,
}

impl CoatPainter {
    /// Forgets any coat that was gathered and never painted.
    pub fn start(&mut self, surface: &Surface) {
        if !self.added.is_empty() {
            self.added.clear();
            self.coverage.fill(0);
        }
        self.stride = surface.stride;
        self.coverage.resize(self.coverage.len().max(self.stride * BAND_HEIGHT + LANES), 0);
    }

    /// Adds the part of a piece that lies in these columns and rows.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        surface: &Surface,
        tracer: &mut PathTracer,
        (outline, at): (&Outline, &Transform),
        columns: &Range<usize>,
        rows: &Range<usize>,
    ) {
        let kept = stencil::whole_shift(at).and_then(|shift| Some((kept_stencil(outline, tracer)?, shift)));
        let (stencil, shift) = kept.unwrap_or_else(|| {
            self.spare.spans.clear();
            tracer.add_spans(outline, at, rows, surface.pane_width, &mut self.spare.spans);
            (&self.spare, [0, 0])
        });
        for StencilSpan { x, y, coverage } in stencil.spans_in(shift, columns, rows) {
            let row = y - surface.rows.start as u16;
            let most = &mut self.coverage[usize::from(row) * self.stride + usize::from(x)..][..LANES];
            u16x8::from_slice(simd, most).max(u16x8::simd_from(simd, coverage)).store_slice(most);
            self.added.push([x, row]);
        }
    }

    /// Paints what has been gathered, up to the column `end`, and forgets it.
    #[inline(always)]
    pub fn paint<S: Simd>(&mut self, simd: S, surface: &mut Surface, brush: Brush<S>, end: usize) {
        for [x, row] in self.added.drain(..) {
            let most = &mut self.coverage[usize::from(row) * self.stride + usize::from(x)..];
            let coverage = std::mem::take(most.first_chunk_mut().expect("a row has spare lanes"));
            let span = StencilSpan { x, y: row + surface.rows.start as u16, coverage };
            stencil::paint_span(simd, surface, brush, span, end);
        }
    }
}

/// The stencil that stays with a small outline, so that a piece which has settled is traced only once.
#[inline]
fn kept_stencil<'o>(outline: &'o Outline, tracer: &mut PathTracer) -> Option<&'o Stencil> {
    let trace = || {
        let stencil = stencil::trace(tracer, outline, &Transform::identity(), LONGEST_KEPT)?;
        (stencil.spans.len() <= MOST_KEPT_SPANS).then_some(stencil)
    };
    outline.stencil.get_or_init(trace).as_ref()
}
