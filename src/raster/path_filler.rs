//! Fills a path in the quickest way that suits it: as a rectangle, through a stencil, or by tracing it.

use std::ops::Range;

use fearless_simd::prelude::*;
use tiny_skia::Transform;

use super::blend::Brush;
use super::coat::CoatPainter;
use super::glyphs::{self, GlyphStencils};
use super::path::PathTracer;
use super::surface::Surface;
use super::{rectangle, stencil};
use crate::picture::Outline;

/// Holds what filling paths needs from one mark to the next.
#[derive(Default)]
pub struct PathFiller {
    pub tracer: PathTracer,
    pub coat: CoatPainter,
    glyphs: GlyphStencils,
}

impl PathFiller {
    /// Paints a placed outline. `columns` and `rows` are in the pane's own pixels.
    #[inline(always)]
    pub fn fill<S: Simd>(
        &mut self,
        simd: S,
        surface: &mut Surface,
        (outline, at): (&Outline, &Transform),
        brush: Brush<S>,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        if let Some(sides) = rectangle::sides(outline, at) {
            return rectangle::fill(simd, surface, sides, brush, columns, rows);
        }
        let snapped = glyphs::snapped(outline, at);
        if let Some((stencil, shift)) = snapped.and_then(|at| self.glyphs.find(&mut self.tracer, outline, &at)) {
            for span in stencil.spans_in(shift, &columns, &rows) {
                stencil::paint_span(simd, surface, brush, span, columns.end);
            }
        } else {
            self.tracer.fill(simd, surface, (outline, &snapped.unwrap_or(*at)), brush, columns, rows);
        }
    }
}
