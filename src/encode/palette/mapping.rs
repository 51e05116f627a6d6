//! Gives each changed pixel the palette entries that may stand for it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64, u32x16};

use super::dither::Mixture;
use super::table::{Palette, TRANSPARENT};
use crate::raster::{Pixel, Strip};

/// The nearest entry, and another that is good enough. If there is no other, the nearest twice.
pub type Choice = [u8; 2];

const LANES: usize = 16;
/// Beyond this, more contrast hides no more error.
pub const MOST_CONTRAST: i32 = 255;
/// A steeper change cannot band, and a dither would make its edge ragged.
const MOST_CONTRAST_TO_DITHER: i32 = 24;

/// How far, as a distance in RGB, a pixel may be from its true colour. An error is hard to see
/// beside a strong edge and easy to see on a flat, so it grows with the contrast around the pixel.
#[derive(Clone, Copy, PartialEq)]
pub struct Tolerance {
    pub on_flats: f32,
    pub per_contrast: f32,
}

impl Tolerance {
    #[inline(always)]
    pub fn at(self, contrast: f32) -> f32 {
        self.on_flats + self.per_contrast * contrast.sqrt()
    }

    /// The most contrast at which an error is beyond it. There is none if it never is.
    fn last_contrast_short_of(self, error: f32) -> Option<u8> {
        let root = (error - self.on_flats) / self.per_contrast;
        (error > self.on_flats).then_some((root * root) as u8)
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
    /// next nearest, the levels that the nearest is off, and the least contrast that hides the next's error. If it
    /// `dithers`, the second and the last are those of a [`Mixture`].
    known: Vec<AtomicU64>,
    pub dithers: bool,
    /// For the next nearest.
    pub second: Tolerance,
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
    pub fn new(palette: Palette, variety: usize, dithers: bool, second: Tolerance, simd: Level) -> Self {
        let bits = (variety * variety / 16).clamp(1 << 11, 1 << 17).ilog2();
        Self {
            palette,
            known: (0..1 << bits).map(|_| AtomicU64::new(Self::describe_clear())).collect(),
            dithers,
            second,
            shift: 32 - bits,
            simd,
        }
    }

    /// What every slot starts with: the one clear pixel, which is exactly transparent.
    const fn describe_clear() -> u64 {
        u32::from_le_bytes([TRANSPARENT, TRANSPARENT, 0, 0]) as u64
    }

    #[inline(always)]
    fn slot_of(&self, pixel: Pixel) -> u32 {
        pixel.wrapping_mul(0x9e37_79b1) >> self.shift
    }

    #[inline]
    fn describe(&self, pixel: Pixel) -> u32 {
        let slot = &self.known[self.slot_of(pixel) as usize];
        let known = slot.load(Relaxed);
        if (known >> 32) as Pixel == pixel { known as u32 } else { self.learn(pixel, slot) }
    }

    #[cold]
    fn learn(&self, pixel: Pixel, slot: &AtomicU64) -> u32 {
        let [first, second] = self.palette.nearest(pixel);
        let least_contrast = self
            .second
            .last_contrast_short_of((second.error as f32).sqrt())
            .map_or(Some(0), |last| last.checked_add(1));
        // A colour that has an entry of its own is always shown exactly.
        let second = if first.error == 0 || least_contrast.is_none() { first } else { second };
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
                least_contrast.unwrap_or(0),
            ])
        };
        slot.store(u64::from(pixel) << 32 | u64::from(description), Relaxed);
        description
    }

    /// A colour is an outlier if a channel of its nearest entry is more than `worst` levels off.
    pub fn map(&self, strip: &Strip, worst: u8) -> Mapped {
        if self.dithers {
            self.dither(strip, worst)
        } else {
            dispatch!(self.simd, simd => self.offer_choices(simd, &strip.pixels, worst))
        }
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

    /// Each step is a loop of its own, so that all but the look-up vectorise.
    #[inline(always)]
    fn offer_choices<S: Simd>(&self, simd: S, pixels: &[Pixel], worst: u8) -> Mapped {
        const BATCH: usize = 256;
        let mut mapped = Mapped { choices: Vec::with_capacity(pixels.len() + LANES), outliers: Vec::new() };
        // A batch is filled up to whole vectors. It has a neighbour before its first pixel, and one after its last.
        let mut around = [0; BATCH + LANES + 2];
        let mut slots = [0; BATCH];
        let mut colours = [0; BATCH];
        let mut described = [0; BATCH];
        let mut steps = [0; BATCH + LANES];
        let mut choices = [0_u16; BATCH];
        let last_slot = self.known.len().checked_sub(1).expect("there are slots");
        for (start, batch) in (0_usize..).step_by(BATCH).zip(pixels.chunks(BATCH)) {
            let count = batch.len().next_multiple_of(LANES).min(BATCH);
            around[0] = pixels[start.saturating_sub(1)];
            around[1..=batch.len()].copy_from_slice(batch);
            around[batch.len() + 1..][..LANES].fill(pixels[(start + batch.len()).min(pixels.len() - 1)]);
            let own = &around[1..][..count];
            for place in 0..count {
                slots[place] = self.slot_of(own[place]);
            }
            for place in 0..count {
                let known = self.known[slots[place] as usize & last_slot].load(Relaxed);
                colours[place] = (known >> 32) as Pixel;
                described[place] = known as u32;
            }
            for place in (0..count).step_by(LANES) {
                let wanted = u32x16::from_slice(simd, &own[place..place + LANES]);
                let mut misses = wanted.simd_ne(u32x16::from_slice(simd, &colours[place..place + LANES])).to_bitmask();
                while misses != 0 {
                    let place = place + misses.trailing_zeros() as usize;
                    described[place] = self.describe(own[place]);
                    misses &= misses - 1;
                }
            }
            for place in (0..=count).step_by(LANES) {
                steps_between(simd, &around[place..=place + LANES]).store_slice(&mut steps[place..place + LANES]);
            }
            let mut furthest = 0;
            for place in 0..count {
                let description = described[place];
                let is_hidden = steps[place].max(steps[place + 1]) >= description >> 24;
                choices[place] = (if is_hidden { description } else { (description & 255) * 0x101 } as u16).to_le();
                furthest = levels_off(description).max(furthest);
            }
            mapped.choices.extend_from_slice(bytemuck::cast_slice(&choices[..batch.len()]));
            if furthest > worst.into() {
                let outliers =
                    batch.iter().zip(described).filter(|(_, described)| levels_off(*described) > worst.into());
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

/// From each pixel to the next, summed over the channels. The pixels are opaque.
#[inline(always)]
fn steps_between<S: Simd>(simd: S, pixels: &[Pixel]) -> u32x16<S> {
    let before: u8x64<S> = u32x16::from_slice(simd, &pixels[..LANES]).bitcast();
    let after: u8x64<S> = u32x16::from_slice(simd, &pixels[1..]).bitcast();
    let channels: u32x16<S> = (before.saturating_sub(after) | after.saturating_sub(before)).bitcast();
    (channels & 255) + (channels >> 8 & 255) + (channels >> 16 & 255)
}
