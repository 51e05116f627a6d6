//! Picks the filler for a mark's geometry.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::blend::Brush;
use super::path_filler::PathFiller;
use super::surface::Surface;
use super::{disc, image, soft_disc};
use crate::picture::{Geometry, Mark};

/// An image has colours of its own, so it takes from the brush only whether it adds. A coat has been gathered already.
#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    surface: &mut Surface,
    filler: &mut PathFiller,
    mark: &Mark,
    brush: Brush<S>,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    match &mark.geometry {
        Geometry::Disc(disc) => disc::fill(simd, surface, disc, brush, columns, rows),
        Geometry::SoftDisc(disc) => soft_disc::fill(simd, surface, disc, brush, columns, rows),
        Geometry::Path(..) if mark.coat.is_some() => filler.coat.paint(simd, surface, brush, columns.end),
        Geometry::Path(outline, at) => filler.fill(simd, surface, (outline, at), brush, columns, rows),
        Geometry::Image(bitmap, at) => {
            image::fill(simd.level(), surface, (bitmap, at), mark, brush.adds, columns, rows)
        }
    }
}
