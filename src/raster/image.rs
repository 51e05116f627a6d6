//! Paints images: smooth inside, and with the sharp edge of a rectangle.
//!
//! Each pixel follows from its own place in the pane, so none depends on where a band or a tile cuts.

use std::ops::Range;

use image::RgbaImage;
use tiny_skia::{Point, Transform};

use super::patch::Pixel;
use super::surface::Surface;
use crate::bitmap::Bitmap;
use crate::picture::{Blend, Mark};

/// The weight of a pixel that is wholly covered.
const WHOLE: u64 = 256;
/// The low byte of each channel of a [`widen`]ed pixel.
const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
const HALVES: u64 = 0x0080_0080_0080_0080;

/// One of an image's two directions, as the pane sees it.
struct ImageAxis {
    origin: [f64; 2],
    /// The share of the image that is crossed by a pixel to the right, and by a pixel down.
    slope: [f64; 2],
    /// The distance between its two edges, in pixels.
    breadth: f64,
    /// The image's own pixels along it.
    count: u32,
}

/// Where one of the pane's pixels falls along an axis.
#[derive(Clone, Copy)]
struct AxisSample {
    /// The image's pixels on either side, and the weight of the second.
    between: [usize; 2],
    weight: u64,
    /// How much of it lies between the edges, from 0 to 1.
    coverage: f64,
}

impl ImageAxis {
    /// Across, and then down. An image with no area has none.
    fn both(at: &Transform, source: &RgbaImage) -> Option<[Self; 2]> {
        let [sx, kx, ky, sy, tx, ty] = [at.sx, at.kx, at.ky, at.sy, at.tx, at.ty].map(f64::from);
        let area = sx * sy - kx * ky;
        let axis = |[x, y]: [f64; 2], count| Self {
            origin: [tx, ty],
            slope: [x / area, y / area],
            breadth: area.abs() / (x * x + y * y).sqrt(),
            count,
        };
        area.is_normal().then(|| [axis([sy, -kx], source.width()), axis([-ky, sx], source.height())])
    }

    #[inline]
    fn sample(&self, x: usize, y: usize) -> AxisSample {
        let centre = |pixel: usize, part: usize| f64::from(pixel as u32) + 0.5 - self.origin[part];
        let share = centre(x, 0) * self.slope[0] + centre(y, 1) * self.slope[1];
        let depth = share * self.breadth;
        let coverage = ((depth + 0.5).min(self.breadth) - (depth - 0.5).max(0.0)).max(0.0);
        // Past the middle of an outermost pixel, its colour carries on to the edge.
        let last = self.count - 1;
        let place = (share * f64::from(self.count) - 0.5).clamp(0.0, f64::from(last));
        let place = u64::from((place * WHOLE as f64 + 0.5) as u32);
        let first = (place / WHOLE) as usize;
        AxisSample { between: [first, (first + 1).min(last as usize)], weight: place % WHOLE, coverage }
    }
}

pub fn fill(
    surface: &mut Surface,
    bitmap: &Bitmap,
    at: &Transform,
    mark: &Mark,
    adds: bool,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    let source = bitmap.at_least(Point::from_xy(at.sx, at.ky).length(), Point::from_xy(at.kx, at.sy).length());
    let Some([across, down]) = ImageAxis::both(at, source) else { return };
    let strength = f64::from(mark.paint.colour().alpha()) * WHOLE as f64 / 255.0;
    let (texels, width) = (source.as_chunks::<4>().0, source.width() as usize);
    let paint = |pixel: &mut Pixel, u: AxisSample, v: AxisSample| {
        let weight = u64::from((u.coverage * v.coverage * strength + 0.5) as u32);
        if weight > 0 {
            let texel = |row: usize, side: usize| widen(Pixel::from_le_bytes(texels[row * width + u.between[side]]));
            let in_row = |row: usize| mix(texel(row, 0), texel(row, 1), u.weight);
            let colour = mix(in_row(v.between[0]), in_row(v.between[1]), v.weight);
            *pixel = blend(mix(0, colour, weight), *pixel, if adds { Blend::Add } else { Blend::Over });
        }
    };
    // The rows of an upright image all cross it alike.
    let upright: Option<Vec<_>> = (!at.has_skew()).then(|| columns.clone().map(|x| across.sample(x, 0)).collect());
    for y in rows {
        let start = surface.offset(columns.start, y);
        let row = surface.pixels[start..][..columns.len()].iter_mut();
        if let Some(samples) = &upright {
            let v = down.sample(0, y);
            row.zip(samples).for_each(|(pixel, u)| paint(pixel, *u, v));
        } else {
            row.zip(columns.clone()).for_each(|(pixel, x)| paint(pixel, across.sample(x, y), down.sample(x, y)));
        }
    }
}

/// Gives each channel 16 bits, so that all four can be multiplied at once. Alpha is the highest.
#[inline]
fn widen(pixel: Pixel) -> u64 {
    (u64::from(pixel) | u64::from(pixel) << 24) & LOW_BYTES
}

#[inline]
fn narrow(wide: u64) -> Pixel {
    (wide | wide >> 24) as Pixel
}

#[inline]
fn mix(from: u64, to: u64, weight: u64) -> u64 {
    (from * (WHOLE - weight) + to * weight + HALVES) >> 8 & LOW_BYTES
}

#[inline]
fn blend(wide: u64, below: Pixel, blend: Blend) -> Pixel {
    match blend {
        Blend::Over => {
            // Divides by 255, to the nearest.
            let left = widen(below) * (255 - (wide >> 48)) + HALVES;
            narrow(wide + ((left + (left >> 8 & LOW_BYTES)) >> 8 & LOW_BYTES))
        }
        _ => {
            let [light, below] = [narrow(wide), below].map(Pixel::to_le_bytes);
            Pixel::from_le_bytes([0, 1, 2, 3].map(|channel| light[channel].saturating_add(below[channel])))
        }
    }
}
