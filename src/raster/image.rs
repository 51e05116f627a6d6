//! Paints images: smooth inside, and with the sharp edge of a rectangle.
//!
//! Each pixel follows from its own place in the pane, so none depends on where a band or a tile cuts. There are three
//! ways to find the colours, each faster than the next, and all give the same pixels.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8, u16x16, u32x8};
use image::RgbaImage;
use tiny_skia::{Point, Transform};

use super::blend::{add_light, gather, paired, share, spread};
use super::image_axis::{AxisSamples, FULL_WEIGHT, ImageAxis, counting_from, rounded};
use super::patch::Pixel;
use super::surface::{LANES, Surface};
use super::tiles::overlap;
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::Mark;

/// A premultiplied image, and how its colours are laid on.
struct Stamp<'a> {
    texels: &'a [[u8; 4]],
    width: usize,
    tint: Rgba,
    /// The weight of a pixel that is wholly covered.
    strength: f64,
    adds: bool,
}

#[inline(never)]
pub fn fill(
    simd: Level,
    surface: &mut Surface,
    (bitmap, at): (&Bitmap, &Transform),
    mark: &Mark,
    adds: bool,
    columns: Range<usize>,
    rows: Range<usize>,
) {
    let size = [Point::from_xy(at.sx, at.ky).length(), Point::from_xy(at.kx, at.sy).length()];
    let source = if mark.is_pixelated() { bitmap.premultiplied(0) } else { bitmap.at_least(size[0], size[1]) };
    let Some(axes) = ImageAxis::both(at, source, mark.is_pixelated()) else { return };
    let tint = mark.paint.colour();
    let strength = f64::from(tint.alpha()) * f64::from(FULL_WEIGHT) / 255.0;
    let stamp = Stamp { texels: source.as_chunks().0, width: source.width() as usize, tint, strength, adds };
    dispatch!(simd, simd => {
        if lies_on_pixels(source, at) {
            let replaces = bitmap.is_opaque() && tint == Rgba::WHITE && !adds;
            stamp.fill_exact(simd, surface, [at.tx as isize, at.ty as isize], replaces, columns, rows);
        } else if at.has_skew() {
            stamp.fill_turned(simd, surface, &axes, columns, rows);
        } else {
            stamp.fill_upright(simd, surface, &axes, columns, rows);
        }
    });
}

/// Whether each of an image's pixels is just one of the pane's.
fn lies_on_pixels(source: &RgbaImage, at: &Transform) -> bool {
    let is_whole = |place: f32| place.fract() == 0.0 && place.abs() < 1e6;
    let has_own_size = at.sx == source.width() as f32 && at.sy == source.height() as f32;
    has_own_size && !at.has_skew() && is_whole(at.tx) && is_whole(at.ty)
}

impl Stamp<'_> {
    #[inline(always)]
    fn fill_exact<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        [left, top]: [isize; 2],
        replaces: bool,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let span = |start: isize, length: usize| start.max(0) as usize..length.saturating_add_signed(start);
        let columns = overlap(&columns, &span(left, self.width));
        if columns.is_empty() {
            return;
        }
        let weights = self.weights(f64x8::splat(simd, 1.0));
        for y in overlap(&rows, &span(top, self.texels.len() / self.width)) {
            let start = y.wrapping_add_signed(-top) * self.width + columns.start.wrapping_add_signed(-left);
            let texels = &self.texels[start..][..columns.len()];
            let offset = surface.offset(columns.start, y);
            if replaces {
                surface.pixels[offset..]
                    .iter_mut()
                    .zip(texels)
                    .for_each(|(pixel, new)| *pixel = Pixel::from_le_bytes(*new));
                continue;
            }
            for (offset, texels) in (offset..).step_by(LANES).zip(texels.chunks(LANES)) {
                let mut colours = [0; LANES];
                colours.iter_mut().zip(texels).for_each(|(colour, texel)| *colour = Pixel::from_le_bytes(*texel));
                self.apply(simd, surface, offset, u32x8::simd_from(simd, colours), weights);
            }
        }
    }

    /// The rows of an upright image all cross it alike, and neighbours often lie between the same rows of it.
    #[inline(always)]
    fn fill_upright<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        [across, down]: &[ImageAxis; 2],
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let zero = f64x8::splat(simd, 0.0);
        for top in rows.clone().step_by(LANES) {
            let vs = down.sample(zero, counting_from(simd, top));
            for x in columns.clone().step_by(LANES) {
                let us = sample_within(simd, across, x..columns.end, 0);
                // The last two rows of the image that were read, and the last coverage with the weights for it.
                let mut read = [(u32::MAX, u32x8::splat(simd, 0)); 2];
                let mut weighed = (0.0, u16x16::splat(simd, 0));
                for (lane, y) in (0..LANES).zip(top..rows.end) {
                    for side in 0..2 {
                        let row = vs.between[side][lane];
                        if read[1 - side].0 == row {
                            read[side] = read[1 - side];
                        } else if read[side].0 != row {
                            read[side] = (row, self.across(simd, &us, u32x8::splat(simd, row)));
                        }
                    }
                    if weighed.0 != vs.coverage[lane] {
                        weighed = (vs.coverage[lane], self.weights(us.coverage * vs.coverage[lane]));
                    }
                    let colours = mix(read[0].1, read[1].1, u16x16::splat(simd, vs.weights[lane] as u16));
                    self.apply(simd, surface, surface.offset(x, y), colours, weighed.1);
                }
            }
        }
    }

    #[inline(always)]
    fn fill_turned<S: Simd>(
        &self,
        simd: S,
        surface: &mut Surface,
        [across, down]: &[ImageAxis; 2],
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        for y in rows {
            for x in columns.clone().step_by(LANES) {
                let us = sample_within(simd, across, x..columns.end, y);
                let vs = sample_within(simd, down, x..columns.end, y);
                let weights = self.weights(us.coverage * vs.coverage);
                if weights.simd_ne(0).any_true() {
                    let [upper, lower] = [self.across(simd, &us, vs.between[0]), self.across(simd, &us, vs.between[1])];
                    self.apply(simd, surface, surface.offset(x, y), mix(upper, lower, paired(vs.weights)), weights);
                }
            }
        }
    }

    #[inline(always)]
    fn weights<S: Simd>(&self, coverage: f64x8<S>) -> u16x16<S> {
        paired(rounded(coverage * self.strength))
    }

    /// The colours at eight places, each in its own row of the image.
    #[inline(always)]
    fn across<S: Simd>(&self, simd: S, us: &AxisSamples<S>, rows: u32x8<S>) -> u32x8<S> {
        let starts = rows * self.width as u32;
        mix(self.read(simd, starts + us.between[0]), self.read(simd, starts + us.between[1]), paired(us.weights))
    }

    #[inline(always)]
    fn read<S: Simd>(&self, simd: S, places: u32x8<S>) -> u32x8<S> {
        let mut words: [u32; LANES] = places.into();
        for word in &mut words {
            *word = Pixel::from_le_bytes(self.texels[*word as usize]);
        }
        u32x8::simd_from(simd, words)
    }

    /// Paints the eight pixels at `offset`.
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, surface: &mut Surface, offset: usize, mut colours: u32x8<S>, weights: u16x16<S>) {
        let tint = self.tint.with_alpha(255);
        if tint != Rgba::WHITE {
            colours = times(colours, spread(u32x8::splat(simd, Pixel::from_le_bytes(tint.0))));
        }
        let paint = mix(u32x8::splat(simd, 0), colours, weights);
        let pixels = &mut surface.pixels[offset..offset + LANES];
        let below = u32x8::from_slice(simd, pixels);
        let left = if self.adds { below } else { times(below, [paired(!paint >> 24); 2]) };
        add_light(paint, left).store_slice(pixels);
    }
}

/// For the first eight of these columns. Any lanes after them cover nothing.
#[inline(always)]
fn sample_within<S: Simd>(simd: S, axis: &ImageAxis, columns: Range<usize>, y: usize) -> AxisSamples<S> {
    let xs = counting_from(simd, columns.start);
    let samples = axis.sample(xs, f64x8::splat(simd, f64::from(y as u32)));
    let is_inside = xs.simd_lt(f64::from(columns.end as u32));
    AxisSamples { coverage: is_inside.select(samples.coverage, f64x8::splat(simd, 0.0)), ..samples }
}

/// Goes some 256ths of the way. The differences wrap around, but each sum comes back into range.
#[inline(always)]
fn mix<S: Simd>(from: u32x8<S>, to: u32x8<S>, weights: u16x16<S>) -> u32x8<S> {
    let [from, to] = [spread(from), spread(to)];
    gather([(to[0] - from[0]) * weights + (from[0] << 8) + 128, (to[1] - from[1]) * weights + (from[1] << 8) + 128])
}

/// Takes some 255ths of each channel.
#[inline(always)]
fn times<S: Simd>(pixels: u32x8<S>, shares: [u16x16<S>; 2]) -> u32x8<S> {
    let [even, odd] = spread(pixels);
    gather([share(even, shares[0]), share(odd, shares[1])])
}
