//! A list of colours that only grows, and the search for the nearest of them.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i32x8};

use crate::raster::Pixel;

pub const CAPACITY: usize = 256;
/// The entry that leaves a pixel as it is. As 0, it runs on through the byte that starts each row of a PNG.
pub const TRANSPARENT: u8 = 0;
/// The entry of the colour that the canvas starts as.
pub const BACKGROUND: u8 = 1;
/// A channel's value in an entry that no colour may match.
const FAR: i32 = 1000;

/// A table of colours, as far as it has grown.
#[derive(Clone)]
pub struct Palette {
    /// Red, green and blue, each for all the entries.
    channels: [[i32; CAPACITY]; 3],
    length: usize,
    /// The most levels that each entry may move, for the flat colours that it serves.
    pub leeways: [u8; CAPACITY],
    /// Goes up when the palette starts afresh, and its entries mean other colours.
    pub generation: u32,
    simd: Level,
}

/// An entry, and the square of its distance from a colour.
#[derive(Clone, Copy)]
pub struct Match {
    pub entry: u8,
    pub error: u32,
}

pub fn channels_of(pixel: Pixel) -> [i32; 3] {
    let [r, g, b, _] = pixel.to_le_bytes();
    [r, g, b].map(i32::from)
}

impl Palette {
    /// A clear background matches no colour.
    pub fn new(background: Pixel, generation: u32, simd: Level) -> Self {
        let mut palette =
            Self { channels: [[FAR; CAPACITY]; 3], length: 2, leeways: [u8::MAX; CAPACITY], generation, simd };
        if background != 0 {
            palette.set(BACKGROUND.into(), channels_of(background));
        }
        palette
    }

    /// With only the background.
    pub fn emptied(&self) -> Self {
        Self::new(self.pixel(BACKGROUND), self.generation, self.simd)
    }

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn push(&mut self, pixel: Pixel) {
        self.set(self.length, channels_of(pixel));
        self.length += 1;
    }

    pub fn set(&mut self, entry: usize, colour: [i32; 3]) {
        self.channels.iter_mut().zip(colour).for_each(|(channel, value)| channel[entry] = value);
    }

    /// With the entries in a new order, which lists their present numbers.
    pub fn reordered(&self, order: &[u8]) -> Self {
        let mut reordered = self.clone();
        for (entry, &old) in order.iter().enumerate() {
            reordered.set(entry, self.colour(old));
            reordered.leeways[entry] = self.leeways[usize::from(old)];
        }
        reordered
    }

    pub fn colour(&self, entry: u8) -> [i32; 3] {
        self.channels.each_ref().map(|channel| channel[usize::from(entry)])
    }

    /// One that matches no colour is clear.
    fn pixel(&self, entry: u8) -> Pixel {
        match self.colour(entry) {
            [FAR, ..] => 0,
            [red, green, blue] => Pixel::from_le_bytes([red as u8, green as u8, blue as u8, 255]),
        }
    }

    pub fn pixels(&self) -> impl Iterator<Item = Pixel> {
        (0..self.length).map(|entry| self.pixel(entry as u8))
    }

    /// The bits that an entry's number takes. GIF asks for at least two.
    pub fn bits(&self) -> u8 {
        (self.length.next_power_of_two().ilog2() as u8).max(2)
    }

    /// As GIF and PNG store it. What matches no colour is white.
    pub fn table(&self) -> Vec<u8> {
        (0..self.length)
            .flat_map(|entry| self.channels.each_ref().map(|channel| channel[entry].min(255) as u8))
            .collect()
    }

    /// The most that any channel of an entry differs from a colour.
    pub fn levels_from(&self, entry: u8, pixel: Pixel) -> u8 {
        let differences = self
            .channels
            .iter()
            .zip(channels_of(pixel))
            .map(|(channel, value)| channel[usize::from(entry)].abs_diff(value));
        differences.fold(0, u32::max).min(255) as u8
    }

    /// The nearest entry and the next nearest. Of equals, the earlier wins.
    pub fn nearest(&self, pixel: Pixel) -> [Match; 2] {
        let keys = dispatch!(self.simd, simd => self.search(simd, channels_of(pixel)));
        keys.map(|key| Match { entry: key as u8, error: key as u32 >> 8 })
    }

    /// Each key is an error with its entry in the low byte, so one minimum finds both.
    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, [r, g, b]: [i32; 3]) -> [i32; 2] {
        let mut best = i32x8::splat(simd, i32::MAX);
        let mut second = i32x8::splat(simd, i32::MAX);
        let mut entries = i32x8::simd_from(simd, [0, 1, 2, 3, 4, 5, 6, 7]);
        let [reds, greens, blues] = &self.channels;
        for first in (0..self.length.min(CAPACITY)).step_by(8) {
            let red = i32x8::from_slice(simd, &reds[first..first + 8]) - r;
            let green = i32x8::from_slice(simd, &greens[first..first + 8]) - g;
            let blue = i32x8::from_slice(simd, &blues[first..first + 8]) - b;
            let keys = ((red * red + green * green + blue * blue) << 8) | entries;
            second = second.min(best.max(keys));
            best = best.min(keys);
            entries += 8;
        }
        let least = best.reduce_min();
        [least, best.simd_eq(least).select(second, best).reduce_min()]
    }
}
