//! Gives each changed pixel the palette entries that may stand for it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};

use super::dither::Mixture;
use super::table::{Palette, TRANSPARENT};
use crate::raster::{Pixel, Strip};

/// The nearest entry, and another that is good enough. If there is no other, the nearest twice.
pub type Choice = [u8; 2];

/// Beyond this, more contrast hides no more error.
pub const MOST_CONTRAST: i32 = 255;
/// A steeper change cannot band, and a dither would make its edge ragged.
const MOST_CONTRAST_TO_DITHER: i32 = 24;
/// Distances are kept in quarters of a level, so that they fit a byte.
const QUARTERS: f32 = 4.0;

/// How far, as a distance in RGB, a pixel may be from its true colour. An error is hard to see
/// beside a strong edge and easy to see on a flat, so it grows with the contrast around the pixel.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub on_flats: f32,
    pub per_contrast: f32,
}

impl Tolerance {
    #[inline(always)]
    pub fn at(self, contrast: f32) -> f32 {
        self.on_flats + self.per_contrast * contrast.sqrt()
    }

    /// The factor that turns a squared error into squared tolerances.
    pub fn weight(self, contrast: f32) -> f32 {
        1.0 / (self.at(contrast) * self.at(contrast))
    }

    pub fn times(self, factor: f32) -> Self {
        Self { on_flats: self.on_flats * factor, per_contrast: self.per_contrast * factor }
    }
}

/// The larger of the steps from a pixel to its two neighbours, each summed over the channels.
#[inline(always)]
pub fn contrast(before: Pixel, pixel: Pixel, after: Pixel) -> i32 {
    #[inline(always)]
    fn step(a: Pixel, b: Pixel) -> i32 {
        let channel = |shift: u32| ((a >> shift & 255) as i32 - (b >> shift & 255) as i32).abs();
        channel(0) + channel(8) + channel(16)
    }
    step(before, pixel).max(step(pixel, after)).min(MOST_CONTRAST)
}

/// Finds the entries for colours, and remembers them for all threads.
pub struct Mapper {
    pub palette: Palette,
    /// A colour in the high half. In the low half, from the lowest byte: its nearest entry, the
    /// next nearest, the levels that the nearest is off, and the distance of the next. If it `dithers`,
    /// the second and the last are those of a [`Mixture`].
    known: Vec<AtomicU64>,
    pub dithers: bool,
    shift: u32,
    simd: Level,
}

/// The palette entries for the pixels of one strip.
pub struct Mapped {
    pub choices: Vec<Choice>,
    /// The colours that the palette does not serve.
    pub outliers: Vec<Pixel>,
}

impl Mapper {
    /// The more `variety` there was among the sampled colours, the more it makes room to remember.
    pub fn new(palette: Palette, variety: usize, dithers: bool, simd: Level) -> Self {
        let bits = (variety * variety / 16).clamp(1 << 11, 1 << 17).ilog2();
        Self {
            palette,
            known: (0..1 << bits).map(|_| AtomicU64::new(Self::describe_clear())).collect(),
            dithers,
            shift: 32 - bits,
            simd,
        }
    }

    /// What every slot starts with: the one clear pixel, which is exactly transparent.
    const fn describe_clear() -> u64 {
        u32::from_le_bytes([TRANSPARENT, TRANSPARENT, 0, 0]) as u64
    }

    #[inline]
    fn describe(&self, pixel: Pixel) -> u32 {
        let slot = &self.known[(pixel.wrapping_mul(0x9e37_79b1) >> self.shift) as usize];
        let known = slot.load(Relaxed);
        if (known >> 32) as Pixel == pixel { known as u32 } else { self.learn(pixel, slot) }
    }

    #[cold]
    fn learn(&self, pixel: Pixel, slot: &AtomicU64) -> u32 {
        let [first, second] = self.palette.nearest(pixel);
        let distance = |error: u32| ((error as f32).sqrt() * QUARTERS + 0.99) as u8;
        // A colour that has an entry of its own is always shown exactly.
        let second = if first.error == 0 || distance(second.error) == u8::MAX { first } else { second };
        let description = if pixel == 0 {
            Self::describe_clear() as u32
        } else if self.dithers {
            let Mixture { nearest, partner, partner_pixels } = Mixture::of(pixel, first, &self.palette);
            u32::from_le_bytes([nearest, partner, self.palette.levels_from(nearest, pixel), partner_pixels])
        } else {
            u32::from_le_bytes([
                first.entry,
                second.entry,
                self.palette.levels_from(first.entry, pixel),
                distance(second.error),
            ])
        };
        slot.store(u64::from(pixel) << 32 | u64::from(description), Relaxed);
        description
    }

    /// A colour is an outlier if a channel of its nearest entry is more than `worst` levels off.
    pub fn map(&self, strip: &Strip, second: Tolerance, worst: u8) -> Mapped {
        if self.dithers { self.dither(strip, worst) } else { self.offer_choices(&strip.pixels, second, worst) }
    }

    fn dither(&self, strip: &Strip, worst: u8) -> Mapped {
        let mut mapped = Mapped { choices: Vec::with_capacity(strip.pixels.len()), outliers: Vec::new() };
        for (run, pixels) in strip.zip(&strip.pixels) {
            for (place, &pixel) in pixels.iter().enumerate() {
                let [nearest, partner, levels_off, partner_pixels] = self.describe(pixel).to_le_bytes();
                let [before, after] = [place.saturating_sub(1), (place + 1).min(pixels.len() - 1)].map(|at| pixels[at]);
                let is_on_edge = contrast(before, pixel, after) > MOST_CONTRAST_TO_DITHER;
                let mixture = Mixture { nearest, partner, partner_pixels: if is_on_edge { 0 } else { partner_pixels } };
                mapped.choices.push([mixture.entry_at(usize::from(run.x) + place, run.y.into()); 2]);
                if levels_off > worst && mapped.outliers.last() != Some(&pixel) {
                    mapped.outliers.push(pixel);
                }
            }
        }
        mapped
    }

    fn offer_choices(&self, pixels: &[Pixel], second: Tolerance, worst: u8) -> Mapped {
        const BATCH: usize = 512;
        let mut mapped = Mapped { choices: vec![[0; 2]; pixels.len()], outliers: Vec::new() };
        let mut described = [0; BATCH];
        let mut around = [0; BATCH + 2];
        for (start, choices) in (0..).step_by(BATCH).zip(mapped.choices.chunks_mut(BATCH)) {
            let own = &pixels[start..start + choices.len()];
            let described = &mut described[..choices.len()];
            described.iter_mut().zip(own).for_each(|(description, pixel)| *description = self.describe(*pixel));
            around[1..=own.len()].copy_from_slice(own);
            around[0] = pixels[start.saturating_sub(1)];
            around[own.len() + 1] = pixels[(start + own.len()).min(pixels.len() - 1)];
            if dispatch!(self.simd, _ => choose(&around, described, second, choices)) > worst {
                let outliers =
                    own.iter().zip(&*described).filter(|(_, description)| levels_off(**description) > worst.into());
                mapped.outliers.extend(outliers.map(|outlier| outlier.0));
                mapped.outliers.dedup();
            }
        }
        mapped
    }
}

#[inline(always)]
fn levels_off(description: u32) -> u32 {
    description >> 16 & 255
}

/// Fills in the choices, and gives the most levels that any is off. It has no branches, so that it
/// vectorises. `around` has a neighbour before the first pixel, and one after the last.
#[inline(always)]
fn choose(around: &[Pixel], described: &[u32], second: Tolerance, choices: &mut [Choice]) -> u8 {
    let count = choices.len();
    let before = &around[..count];
    let own = &around[1..][..count];
    let after = &around[2..][..count];
    let described = &described[..count];
    let mut worst = 0;
    for place in 0..count {
        let description = described[place];
        let reach = second.at(contrast(before[place], own[place], after[place]) as f32) * QUARTERS;
        let choice = if (description >> 24) as i32 as f32 <= reach { description } else { (description & 255) * 0x101 };
        choices[place] = (choice as u16).to_le_bytes();
        worst = levels_off(description).max(worst);
    }
    worst as u8
}
