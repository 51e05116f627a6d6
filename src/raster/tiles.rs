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
    let local = |x: usize| x.saturating_sub(pane.left as usize).min(pane.width as usize);
    local(columns.start)..local(columns.end)
}

/// The rows of a pane, counted from its top, that lie within `rows` of the picture.
#[inline]
pub fn rows_in(pane: Area, rows: &Range<usize>) -> Range<usize> {
    let local = |y: usize| y.saturating_sub(pane.top as usize).min(pane.height as usize);
    local(rows.start)..local(rows.end)
}
