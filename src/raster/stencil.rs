//! Traces a path into a stencil, and paints through one.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use tiny_skia::Transform;

use super::blend::Brush;
use super::path::PathTracer;
use super::surface::{LANES, Surface};
use super::tiles::BAND_HEIGHT;
use crate::picture::{Outline, Stencil, StencilSpan};

/// No stencil lies, or is moved, more pixels than this from the origin.
const FURTHEST: f32 = 1e6;

/// The columns and rows by which a placement moves a path, if that is all that it does.
#[inline]
pub fn whole_shift(at: &Transform) -> Option<[i32; 2]> {
    let shift = [at.tx, at.ty].map(|part| part.clamp(-FURTHEST, FURTHEST) as i32);
    (*at == Transform::from_translate(shift[0] as f32, shift[1] as f32)).then_some(shift)
}

/// All of a placed outline, unless it has a side of more than `longest` pixels.
pub fn trace(tracer: &mut PathTracer, outline: &Outline, at: &Transform, longest: f32) -> Option<Stencil> {
    let bounds = outline.path.bounds().transform(*at)?;
    let [left, top] = [bounds.left().floor(), bounds.top().floor()];
    if bounds.width().max(bounds.height()) > longest || left.abs().max(top.abs()) > FURTHEST {
        return None;
    }
    let [width, height] = [bounds.right() - left, bounds.bottom() - top].map(|side| side as usize + 1);
    let from_corner = Transform { tx: at.tx - left, ty: at.ty - top, ..*at };
    let mut spans = Vec::with_capacity(2 * height);
    for row in (0..height).step_by(BAND_HEIGHT) {
        tracer.add_spans(outline, &from_corner, &(row..height.min(row + BAND_HEIGHT)), width, &mut spans);
    }
    spans.shrink_to_fit();
    Some(Stencil { corner: [left as i32, top as i32], spans })
}

/// Paints those of a span's pixels that lie before the column `end`.
#[inline(always)]
pub fn paint_span<S: Simd>(simd: S, surface: &mut Surface, brush: Brush<S>, span: StencilSpan, end: usize) {
    let mut coverage = [0.0; LANES];
    for (lane, share) in coverage.iter_mut().zip(span.coverage) {
        *lane = share.into();
    }
    let weights = f32x8::simd_from(simd, coverage) * (brush.strength / f32::from(u16::MAX));
    brush.apply_before(simd, surface, [span.x.into(), span.y.into()], weights, end);
}
