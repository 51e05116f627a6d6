//! Paints a mark with a gradient, a clip or a rare blend mode: alone on a clear layer first, and then on its surface.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};

use super::blend::Brush;
use super::clip_mask::ClipMask;
use super::fractions::{Fractions, fraction};
use super::geometry;
use super::gradient::Shader;
use super::modes::combine;
use super::path_filler::PathFiller;
use super::plane::SparePlane;
use super::surface::{LANES, Surface};
use crate::picture::{Geometry, Mark};

/// Holds the buffers that such marks need.
#[derive(Default)]
pub struct LayerPainter {
    plane: SparePlane,
    mask: ClipMask,
}

impl LayerPainter {
    /// It is kept out of the loop over marks, which it would slow down for the plain ones.
    #[inline(never)]
    pub fn paint(
        &mut self,
        simd: Level,
        surface: &mut Surface,
        filler: &mut PathFiller,
        mark: &Mark,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let shader = match mark.gradient().map(Shader::new) {
            Some(None) => return,
            shader => shader.flatten(),
        };
        let shares = mark.clip().map(|clip| self.mask.shares(clip, surface, simd));
        let mut layer = self.plane.cleared(surface, &columns, &rows);
        dispatch!(simd, simd => {
            geometry::fill(simd, &mut layer, filler, mark, Brush::white(simd), columns.clone(), rows.clone());
            let colour = Fractions::of_colour(simd, mark.paint.colour());
            for y in rows {
                for x in columns.clone().step_by(LANES) {
                    let lanes = surface.offset(x, y)..surface.offset(x, y) + LANES;
                    let alone = u32x8::from_slice(simd, &layer.pixels[lanes.clone()]);
                    if alone.simd_eq(0).all_true() {
                        continue;
                    }
                    // An image has left its colours on the layer, and a shape only its coverage.
                    let mut paint = match (&mark.geometry, &shader) {
                        (Geometry::Image(..), _) => Fractions::of_pixels(alone),
                        (_, Some(shader)) => shader.colours(simd, x, y).times(colour.alpha * fraction(alone)),
                        (_, None) => colour.times(fraction(alone)),
                    };
                    if let Some(shares) = shares {
                        paint = paint.times(f32x8::from_slice(simd, &shares[lanes.clone()]));
                    }
                    let pixels = &mut surface.pixels[lanes];
                    let below = u32x8::from_slice(simd, pixels);
                    let combined = combine(mark.blend, paint, Fractions::of_pixels(below)).to_pixels();
                    alone.simd_eq(0).select(below, combined).store_slice(pixels);
                }
            }
        });
    }
}
