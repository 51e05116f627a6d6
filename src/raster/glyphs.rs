//! Keeps the stencils of letters, so that one which has only moved is not traced again.
//!
//! A small, level letter is painted at the nearest sixteenth of a pixel, whether or not its stencil was at hand.

use std::collections::HashMap;

use tiny_skia::Transform;

use super::path::PathTracer;
use super::stencil;
use crate::fingerprint::placed;
use crate::picture::{Outline, Stencil};

/// The places that a letter may have within a pixel, each way.
const PLACES: f32 = 16.0;
/// A letter with more pixels to the em is placed exactly, and traced whenever it is painted.
const LARGEST_EM: f32 = 100.0;
/// The same holds for one with a longer side, in pixels.
const LONGEST_SIDE: f32 = 256.0;
/// It starts afresh when it holds more than this.
const MOST_BYTES: usize = 4 << 20;

/// By a fingerprint of the outline, its size and its place within a pixel.
#[derive(Default)]
pub struct GlyphStencils {
    stencils: HashMap<u64, Option<Stencil>>,
    bytes: usize,
}

/// Where a placed outline is painted, if it is a small and level letter.
#[inline]
pub fn snapped(outline: &Outline, at: &Transform) -> Option<Transform> {
    let is_small = || at.sx.abs().max(at.sy.abs()) <= LARGEST_EM;
    let snap = |part: f32| (part * PLACES + 0.5).floor() / PLACES;
    (outline.glyph.is_some() && at.ky == 0.0 && is_small()).then(|| Transform {
        tx: snap(at.tx),
        ty: snap(at.ty),
        ..*at
    })
}

impl GlyphStencils {
    /// The stencil of a letter that has been [`snapped`], and the whole pixels by which it must be moved.
    pub fn find(&mut self, tracer: &mut PathTracer, outline: &Outline, at: &Transform) -> Option<(&Stencil, [i32; 2])> {
        let whole = Transform::from_translate(at.tx.floor(), at.ty.floor());
        let shift = stencil::whole_shift(&whole)?;
        let within_pixel = Transform { tx: at.tx - whole.tx, ty: at.ty - whole.ty, ..*at };
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let stencil = self.stencils.entry(placed(outline.fingerprint, &within_pixel)).or_insert_with(|| {
            let stencil = stencil::trace(tracer, outline, &within_pixel, LONGEST_SIDE);
            self.bytes += size_of_val(&stencil) + stencil.as_ref().map_or(0, |stencil| size_of_val(&stencil.spans[..]));
            stencil
        });
        Some((stencil.as_ref()?, shift))
    }
}
