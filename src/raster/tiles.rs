//! How the canvas is cut up: into bands of rows, and each band into tiles.

use std::ops::Range;

use crate::picture::Area;

/// Rows in a band. It is fixed, so that no pixel can depend on the number of threads.
pub const BAND_HEIGHT: usize = 16;
/// Columns in a tile.
pub const TILE_WIDTH: usize = 16;

#[inline]
pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// The tiles that hold any of these columns.
#[inline]
pub fn tiles_of(columns: Range<usize>) -> Range<usize> {
    columns.start / TILE_WIDTH..columns.end.div_ceil(TILE_WIDTH)
}

#[inline]
pub fn columns_of(tiles: Range<usize>) -> Range<usize> {
    tiles.start * TILE_WIDTH..tiles.end * TILE_WIDTH
}

/// The columns of a pane, counted from its left, that lie within `columns` of the picture.
#[inline]
pub fn columns_in(pane: Area, columns: &Range<usize>) -> Range<usize> {
    part_in(pane.left, pane.width, columns)
}

/// The rows of a pane, counted from its top, that lie within `rows` of the picture.
#[inline]
pub fn rows_in(pane: Area, rows: &Range<usize>) -> Range<usize> {
    part_in(pane.top, pane.height, rows)
}

#[inline]
fn part_in(start: u32, length: u32, pixels: &Range<usize>) -> Range<usize> {
    let local = |pixel: usize| pixel.saturating_sub(start as usize).min(length as usize);
    local(pixels.start)..local(pixels.end)
}
