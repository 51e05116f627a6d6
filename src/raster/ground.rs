//! A pane's bare background within one band: one colour, or a gradient that is painted once.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::gradient::Shader;
use super::patch::{Pixel, pixel_of};
use super::surface::LANES;
use crate::picture::{Gradient, Pane};

/// What a pane is wiped with and fades towards.
pub enum Ground {
    Flat(Pixel),
    /// With the pixels of the band's rows.
    Shaded(Arc<Gradient>, Vec<Pixel>),
}

impl Ground {
    /// `stride` is a multiple of [`LANES`].
    pub fn of(pane: &Pane, rows: Range<usize>, stride: usize, simd: Level) -> Self {
        let flat = pixel_of(pane.background);
        let Some(gradient) = &pane.backdrop else { return Self::Flat(flat) };
        let mut pixels = vec![flat; stride * rows.len()];
        if let Some(shader) = Shader::new(gradient) {
            dispatch!(simd, simd => {
                for (y, row) in rows.zip(pixels.chunks_exact_mut(stride)) {
                    for x in (0..stride).step_by(LANES) {
                        shader.colours(simd, x, y).to_pixels().store_slice(&mut row[x..x + LANES]);
                    }
                }
            });
        }
        Self::Shaded(gradient.clone(), pixels)
    }

    #[inline]
    pub fn is_that_of(&self, pane: &Pane) -> bool {
        match (self, &pane.backdrop) {
            (Self::Flat(pixel), None) => *pixel == pixel_of(pane.background),
            (Self::Shaded(own, _), Some(gradient)) => Arc::ptr_eq(own, gradient),
            _ => false,
        }
    }

    /// All of its `count` pixels.
    pub fn to_pixels(&self, count: usize) -> Vec<Pixel> {
        match self {
            Self::Flat(pixel) => vec![*pixel; count],
            Self::Shaded(_, pixels) => pixels.clone(),
        }
    }
}
