//! Spare pixels, on which a mark or a clip is painted alone.

use std::ops::Range;

use super::patch::Pixel;
use super::side_plane::SidePlane;
use super::surface::{LANES, Surface};

/// Pixels that are laid out as another surface's are.
#[derive(Default)]
pub struct SparePlane {
    pixels: Vec<Pixel>,
    remainders: SidePlane,
}

impl SparePlane {
    /// A surface like `model`, which is clear in these columns and in the lanes after them.
    #[inline]
    pub fn cleared(&mut self, model: &Surface, columns: &Range<usize>, rows: &Range<usize>) -> Surface<'_> {
        let Surface { stride, pane_width, .. } = *model;
        self.pixels.resize(self.pixels.len().max(stride * model.rows.len() + LANES), 0);
        for y in rows.clone() {
            self.pixels[model.offset(columns.start, y)..][..columns.len() + LANES].fill(0);
        }
        Surface {
            pixels: &mut self.pixels,
            remainders: &mut self.remainders,
            stride,
            rows: model.rows.clone(),
            pane_width,
        }
    }
}
