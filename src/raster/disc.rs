//! Fills discs and rings directly, since they are nearly all that these scenes draw.
//!
//! Coverage falls from 1 to 0 across the rim as a straight line in the *square* of the distance.
//! That needs no root, and it gives the disc exactly its area.

use std::ops::Range;

use fearless_simd::f32x8;
use fearless_simd::prelude::*;

use super::blend::{Brush, columns_from};
use super::surface::{LANES, Surface};
use crate::picture::Disc;

/// A smaller disc is painted at this size, and fainter.
const LEAST_RADIUS: f32 = 0.6;

/// Left, top, right and bottom of the pixels that it touches, ready to be rounded down.
#[inline]
pub fn bounds(disc: &Disc) -> [f32; 4] {
    let reach = disc.radius.max(LEAST_RADIUS) + 0.5;
    [disc.x - reach + 0.5, disc.y - reach + 0.5, disc.x + reach + 0.5, disc.y + reach + 0.5]
}

/// The weight of paint by squared distance from the centre.
#[derive(Clone, Copy)]
struct Rim {
    full: f32,
    /// Where the weight reaches 0.
    outer_squared: f32,
    slope: f32,
}

impl Rim {
    #[inline(always)]
    fn new(radius: f32, strength: f32) -> Self {
        let drawn = radius.max(LEAST_RADIUS);
        let full = if radius < LEAST_RADIUS { strength * (radius * radius) / (drawn * drawn) } else { strength };
        Self { full, outer_squared: drawn * drawn + drawn, slope: full / (2.0 * drawn) }
    }

    /// `across` is the squared distance along x, times the slope.
    #[inline(always)]
    fn weights<S: Simd>(self, simd: S, across: f32x8<S>, down_squared: f32) -> f32x8<S> {
        (f32x8::splat(simd, (self.outer_squared - down_squared) * self.slope) - across).max(0.0).min(self.full)
    }
}

#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    surface: &mut Surface,
    disc: &Disc,
    brush: Brush<S>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    let hole = (disc.hole > 0.0).then(|| Rim::new(disc.hole, brush.strength));
    if hole.is_none() && brush.is_plain() {
        // With these known, the usual disc is compiled with no choice left in its loop.
        fill_with(simd, surface, disc, None, brush.as_plain(), columns, rows);
    } else {
        fill_with(simd, surface, disc, hole, brush, columns, rows);
    }
}

#[inline(always)]
fn fill_with<S: Simd>(
    simd: S,
    surface: &mut Surface,
    disc: &Disc,
    hole: Option<Rim>,
    brush: Brush<S>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    let rim = Rim::new(disc.radius, brush.strength);
    let Disc { x: centre_x, y: centre_y, .. } = *disc;
    // A copy of its own can stay in registers, where the original might be changed by any store.
    let surface = &mut surface.reborrow();
    for x in columns.clone().step_by(LANES) {
        let lanes = columns_from(simd, x);
        let across = lanes + 0.5 - centre_x;
        let across = lanes.simd_lt(columns.end as i32 as f32).select(across * across, f32x8::splat(simd, 1e30));
        let mut offset = surface.offset(x, rows.start);
        let mut row = rows.start as i32 as f32 + 0.5;
        for _ in rows.clone() {
            let down = row - centre_y;
            let mut weights = rim.weights(simd, across * rim.slope, down * down);
            if let Some(hole) = hole {
                weights = (weights - hole.weights(simd, across * hole.slope, down * down)).max(0.0);
            }
            brush.apply(simd, surface, offset, weights + 0.5);
            offset += surface.stride;
            row += 1.0;
        }
    }
}
