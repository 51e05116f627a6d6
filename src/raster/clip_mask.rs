//! Works out how much of each pixel of a band a clip lets through, once for all the marks that share it.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8, u32x8};

use super::blend::Brush;
use super::fractions::{fraction, rest};
use super::path_filler::PathFiller;
use super::plane::SparePlane;
use super::surface::{LANES, Surface};
use crate::picture::Clip;

/// The last clip that was asked for, within one band.
#[derive(Default)]
pub struct ClipMask {
    shares: Vec<f32>,
    /// The clip's fingerprint, and the surface's rows, stride and width.
    made_for: (u64, Range<usize>, usize, usize),
    plane: SparePlane,
    filler: PathFiller,
}

impl ClipMask {
    /// From 0 to 1, laid out as the surface's pixels are.
    pub fn shares(&mut self, clip: &Clip, surface: &Surface, simd: Level) -> &[f32] {
        let wanted = (clip.fingerprint(), surface.rows.clone(), surface.stride, surface.pane_width);
        if self.made_for != wanted {
            self.made_for = wanted;
            self.shares.clear();
            self.shares.resize(surface.stride * surface.rows.len() + LANES, 1.0);
            for clip in clip.chain() {
                dispatch!(simd, simd => self.narrow(simd, clip, surface));
            }
        }
        &self.shares
    }

    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S, clip: &Clip, surface: &Surface) {
        let columns = 0..surface.pane_width;
        let rows = surface.rows.clone();
        let mut inside = self.plane.cleared(surface, &columns, &rows);
        self.filler.fill(simd, &mut inside, (&clip.outline, &clip.at), Brush::white(simd), columns, rows);
        for (shares, pixels) in
            self.shares.as_chunks_mut::<LANES>().0.iter_mut().zip(inside.pixels.as_chunks::<LANES>().0)
        {
            let inside = fraction(u32x8::from_slice(simd, pixels));
            let passed = if clip.is_inverted { rest(inside) } else { inside };
            (f32x8::from_slice(simd, shares) * passed).store_slice(shares);
        }
    }
}
