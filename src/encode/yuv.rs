//! Pictures as video wants them: BT.709, limited range, with colour at half the resolution.
//!
//! A colour sample lies on an even column, halfway between two rows. H.264 decoders assume so, as MPEG-2 did.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use crate::raster::{Patch, Pixel, Pixels};

/// Video needs even sides, and H.264 at least one whole block.
pub fn padded(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side.next_multiple_of(2).max(16))
}

/// A picture and its planes, kept in step.
pub struct Yuv {
    pixels: Pixels,
    pub size: [usize; 2],
    /// Y, then Cb and Cr.
    pub planes: [Vec<u8>; 3],
    simd: Level,
    /// Two rows, each after a copy of its first pixel, and with its last repeated into the padding.
    pair: [Vec<Pixel>; 2],
}

impl Yuv {
    /// The planes may be larger than the picture, by repeats of its edges. Their sides must be even.
    pub fn new(pixels: Pixels, [width, height]: [usize; 2], simd: Level) -> Self {
        let planes = [1, 4, 4].map(|share| vec![0; width * height / share]);
        let mut yuv =
            Self { pixels, size: [width, height], planes, simd, pair: [vec![0; 1 + width], vec![0; 1 + width]] };
        yuv.convert(0..width, 0..height);
        yuv
    }

    pub fn apply(&mut self, patch: &Patch) {
        self.pixels.apply(patch);
        for area in patch.strips.iter().filter_map(|strip| strip.area()) {
            // A change at the picture's edge runs on into the padding.
            let reach = |range: Range<usize>, axis: usize| {
                let end = if range.end == self.pixels.size[axis] as usize {
                    self.size[axis]
                } else {
                    range.end.next_multiple_of(2)
                };
                range.start - range.start % 2..end
            };
            // An odd column also colours the sample on its right.
            let columns = area.columns().start..(area.columns().end + 1).min(self.pixels.size[0] as usize);
            self.convert(reach(columns, 0), reach(area.rows(), 1));
        }
    }

    fn convert(&mut self, columns: Range<usize>, rows: Range<usize>) {
        let [width, height] = self.pixels.size.map(|side| side as usize);
        let stride = self.size[0];
        let [luma, blue, red] = &mut self.planes;
        for y in rows.step_by(2) {
            for (copy, y) in self.pair.iter_mut().zip([y, y + 1]) {
                let row = &self.pixels.data[y.min(height - 1) * width..][..width];
                let real = columns.start..columns.end.min(width);
                copy[columns.start] = row[columns.start.saturating_sub(1)];
                let copy = &mut copy[1..];
                copy[real.clone()].copy_from_slice(&row[real.clone()]);
                copy[real.end..columns.end].fill(row[width - 1]);
            }
            let [upper, lower] = self.pair.each_ref().map(|row| &row[columns.start..=columns.end]);
            let half = y / 2 * stride / 2 + columns.start / 2..y / 2 * stride / 2 + columns.end / 2;
            dispatch!(self.simd, _ => {
                to_luma(&upper[1..], &mut luma[y * stride..][columns.clone()]);
                to_luma(&lower[1..], &mut luma[(y + 1) * stride..][columns.clone()]);
                to_chroma(upper, lower, &mut blue[half.clone()], &mut red[half]);
            });
        }
    }
}

/// Red, green and blue, laid on white.
#[inline(always)]
fn channels(pixel: Pixel) -> [i32; 3] {
    let white = 255 - (pixel >> 24);
    [((pixel & 255) + white) as i32, ((pixel >> 8 & 255) + white) as i32, ((pixel >> 16 & 255) + white) as i32]
}

// The weights are BT.709's, scaled to the limited range, in 65,536ths.

#[inline(always)]
fn to_luma(pixels: &[Pixel], luma: &mut [u8]) {
    for (pixel, luma) in pixels.iter().zip(luma) {
        let [r, g, b] = channels(*pixel);
        *luma = ((11_966 * r + 40_254 * g + 4_064 * b + (16 << 16) + (1 << 15)) >> 16) as u8;
    }
}

/// The rows start one pixel to the left of the first sample. Each sample weighs three columns, as 1, 2 and 1.
#[inline(always)]
fn to_chroma(upper: &[Pixel], lower: &[Pixel], blue: &mut [u8], red: &mut [u8]) {
    let [upper_left, lower_left] = [upper, lower].map(|row| row.as_chunks::<2>().0);
    let [upper_right, lower_right] = [upper, lower].map(|row| row[1..].as_chunks::<2>().0);
    let lefts = upper_left.iter().zip(lower_left);
    let rights = upper_right.iter().zip(lower_right);
    for ((left, right), (blue, red)) in lefts.zip(rights).zip(blue.iter_mut().zip(red)) {
        let left = block_sum(left.0, left.1);
        let right = block_sum(right.0, right.1);
        let [r, g, b] = [left[0] + right[0], left[1] + right[1], left[2] + right[2]];
        *blue = ((-6_596 * r - 22_188 * g + 28_784 * b + (128 << 19) + (1 << 18)) >> 19) as u8;
        *red = ((28_784 * r - 26_145 * g - 2_639 * b + (128 << 19) + (1 << 18)) >> 19) as u8;
    }
}

#[inline(always)]
fn block_sum(upper: &[Pixel; 2], lower: &[Pixel; 2]) -> [i32; 3] {
    let [a, b, c, d] = [channels(upper[0]), channels(upper[1]), channels(lower[0]), channels(lower[1])];
    [a[0] + b[0] + c[0] + d[0], a[1] + b[1] + c[1] + d[1], a[2] + b[2] + c[2] + d[2]]
}
