//! Fills upright rectangles without tracing them, in exactly the pixels that the path filler would give.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};
use tiny_skia::Transform;

use super::blend::{Brush, columns_from};
use super::surface::{LANES, Surface, WHOLE, level};
use crate::picture::Outline;

/// The left, top, right and bottom of an outline that is an upright rectangle.
#[inline(always)]
pub fn sides(outline: &Outline, at: &Transform) -> Option<[f32; 4]> {
    if at.has_skew() || !outline.is_unit_square() {
        return None;
    }
    let [far_x, far_y] = [at.sx + at.tx, at.sy + at.ty];
    (far_x + far_y).is_finite().then(|| [at.tx.min(far_x), at.ty.min(far_y), at.tx.max(far_x), at.ty.max(far_y)])
}

#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    surface: &mut Surface,
    [left, top, right, bottom]: [f32; 4],
    brush: Brush<S>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    for x in columns.clone().step_by(LANES) {
        let lanes = columns_from(simd, x);
        let inside = lanes.simd_lt(columns.end as i32 as f32);
        // The share of each pixel that lies to the right of each side.
        let past_left = inside.select((lanes + 1.0 - left).max(0.0).min(1.0), f32x8::splat(simd, 0.0));
        let past_right = inside.select((lanes + 1.0 - right).max(0.0).min(1.0), f32x8::splat(simd, 0.0));
        for y in rows.clone() {
            let row = y as i32 as f32;
            let rise = level(bottom.min(row + 1.0)).saturating_sub(level(top.max(row)));
            if rise > 0 {
                let rise = rise as f32;
                let covered = (past_left * rise).to_int::<i32x8<S>>() - (past_right * rise).to_int::<i32x8<S>>();
                let weights = covered.to_float::<f32x8<S>>() * (brush.strength / WHOLE);
                brush.apply(simd, surface, surface.offset(x, y), weights + 0.5);
            }
        }
    }
}
