//! Fills soft discs directly, since smoke and fire are made of thousands.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use tiny_skia::Transform;

use super::blend::{Brush, columns_from};
use super::surface::{LANES, Surface};
use crate::picture::SoftDisc;

/// In radii. Its square must still be finite.
const FAR_OUTSIDE: f32 = 1e15;

/// Left, top, right and bottom of the pixels whose centres it covers, ready to be rounded down.
#[inline]
pub fn bounds(disc: &SoftDisc) -> [f32; 4] {
    disc.bounds().map(|edge| edge + 0.5)
}

#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    surface: &mut Surface,
    disc: &SoftDisc,
    brush: Brush<S>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    // From pixels to the disc's own axes, in widths of its fade.
    let Transform { sx, kx, ky, sy, tx, ty } = disc.at;
    let radius = 1.0 / disc.softness;
    let unit = radius / (sx * sy - kx * ky);
    let [u_across, v_across, u_down, v_down] = [sy * unit, -ky * unit, -kx * unit, sx * unit];
    // The strength is 3t² - 2t³.
    let [squared, cubed] = [3.0 * brush.strength, -2.0 * brush.strength];
    for x in columns.clone().step_by(LANES) {
        let lanes = columns_from(simd, x);
        let across = lanes + 0.5 - tx;
        let is_inside = lanes.simd_lt(columns.end as i32 as f32);
        let us = is_inside.select(across * u_across, f32x8::splat(simd, FAR_OUTSIDE));
        let vs = across * v_across;
        let mut offset = surface.offset(x, rows.start);
        let mut row = f32x8::splat(simd, rows.start as i32 as f32 + 0.5);
        for _ in rows.clone() {
            let down = row - ty;
            let [u, v] = [us + down * u_down, vs + down * v_down];
            let inwards = (f32x8::splat(simd, radius) - (u * u + v * v).sqrt()).max(0.0).min(1.0);
            brush.apply(simd, surface, offset, inwards * inwards * (inwards * cubed + squared) + 0.5);
            offset += surface.stride;
            row += 1.0;
        }
    }
}
