//! Finds where each of a pane's pixels falls in an image, from its own place alone.

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u32x8, u32x16};
use image::RgbaImage;
use tiny_skia::Transform;

/// The weight of a whole pixel of the image.
pub const FULL_WEIGHT: u32 = 256;

/// One of an image's two directions, as the pane sees it.
pub struct ImageAxis {
    origin: [f64; 2],
    /// The share of the image that is crossed by a pixel to the right, and by a pixel down.
    slope: [f64; 2],
    /// The distance between its two edges, in pixels.
    breadth: f64,
    /// The image's own pixels along it.
    count: u32,
    is_pixelated: bool,
}

/// Where eight of the pane's pixels fall along an axis.
#[derive(Clone, Copy)]
pub struct AxisSamples<S: Simd> {
    /// The image's pixels on either side, and the weight of the second.
    pub between: [u32x8<S>; 2],
    pub weights: u32x8<S>,
    /// How much of each lies between the edges, from 0 to 1.
    pub coverage: f64x8<S>,
}

impl ImageAxis {
    /// Across, and then down. An image with no area has none.
    pub fn both(at: &Transform, source: &RgbaImage, is_pixelated: bool) -> Option<[Self; 2]> {
        let [sx, kx, ky, sy, tx, ty] = [at.sx, at.kx, at.ky, at.sy, at.tx, at.ty].map(f64::from);
        let area = sx * sy - kx * ky;
        let axis = |[x, y]: [f64; 2], count| Self {
            origin: [tx, ty],
            slope: [x / area, y / area],
            breadth: area.abs() / (x * x + y * y).sqrt(),
            count,
            is_pixelated,
        };
        (area.is_normal() && at.is_finite())
            .then(|| [axis([sy, -kx], source.width()), axis([-ky, sx], source.height())])
    }

    /// For the pixels in these columns and rows.
    #[inline(always)]
    pub fn sample<S: Simd>(&self, xs: f64x8<S>, ys: f64x8<S>) -> AxisSamples<S> {
        let share = (xs + 0.5 - self.origin[0]) * self.slope[0] + (ys + 0.5 - self.origin[1]) * self.slope[1];
        let depth = share * self.breadth;
        let coverage = ((depth + 0.5).min(self.breadth) - (depth - 0.5).max(0.0)).max(0.0).min(1.0);
        let last = self.count - 1;
        let place = share * f64::from(self.count);
        let place = if self.is_pixelated { place.floor() } else { place - 0.5 };
        // Past the middle of an outermost pixel, its colour carries on to the edge.
        let place = rounded(place.max(0.0).min(f64::from(last)) * f64::from(FULL_WEIGHT));
        let first = place >> FULL_WEIGHT.ilog2();
        AxisSamples { between: [first, (first + 1).min(last)], weights: place & (FULL_WEIGHT - 1), coverage }
    }
}

/// Eight columns or rows, from this one on.
#[inline(always)]
pub fn counting_from<S: Simd>(simd: S, first: usize) -> f64x8<S> {
    f64x8::simd_from(simd, [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]) + f64::from(first as u32)
}

/// The nearest whole numbers, for numbers that are not below 0.
#[inline(always)]
pub fn rounded<S: Simd>(numbers: f64x8<S>) -> u32x8<S> {
    /// Added to a whole number, this leaves it in the lowest bits, which few CPUs have a faster way to do.
    const SHIFT: f64 = (1_u64 << 52) as f64;
    let (low, high) = ((numbers + 0.5).floor() + SHIFT).bitcast::<u32x16<S>>().split();
    low.unzip_low(high)
}
