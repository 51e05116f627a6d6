//! A canvas that paints on demand, on the calling thread, for a sketch that reads its own pixels.

use std::ops::Range;

use fearless_simd::Level;
use image::RgbaImage;

use super::index::BandMark;
use super::painter::Painter;
use super::patch::Pixel;
use super::side_plane::SidePlane;
use super::surface::{LANES, Surface};
use super::tiles::BAND_HEIGHT;
use crate::colour::{Rgba, premultiplied, straight};
use crate::picture::{Area, Mark};

/// Pixels that keep all that is painted on them. They are those that a [`super::Canvas`] would give.
pub struct Offscreen {
    area: Area,
    stride: usize,
    pixels: Vec<Pixel>,
    bands: Vec<OffscreenBand>,
    painter: Painter,
    simd: Level,
}

/// What one band has besides its pixels.
#[derive(Default)]
struct OffscreenBand {
    remainders: SidePlane,
    waiting: Vec<BandMark>,
}

impl Offscreen {
    /// It starts clear.
    pub fn new(size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let stride = width.next_multiple_of(LANES) + LANES;
        Self {
            area: Area::of_size(size),
            stride,
            pixels: vec![0; stride * height],
            bands: (0..height.div_ceil(BAND_HEIGHT)).map(|_| OffscreenBand::default()).collect(),
            painter: Painter::default(),
            simd: Level::new(),
        }
    }

    /// Replaces every pixel.
    pub fn wipe(&mut self, colour: Rgba) {
        self.pixels.fill(premultiplied(Pixel::from_le_bytes(colour.0)));
        self.bands.iter_mut().for_each(|band| band.remainders.forget());
    }

    pub fn paint(&mut self, marks: &[Mark]) {
        for number in self.share_out(marks) {
            let OffscreenBand { remainders, waiting } = &mut self.bands[number];
            let rows = number * BAND_HEIGHT..self.area.rows().end.min((number + 1) * BAND_HEIGHT);
            let pixels = &mut self.pixels[rows.start * self.stride..rows.end * self.stride];
            let mut surface =
                Surface { pixels, remainders, stride: self.stride, rows, pane_width: self.area.width as usize };
            self.painter.paint(&mut surface, self.area, marks, waiting, |tiles| tiles, self.simd);
            waiting.clear();
        }
    }

    /// Hands each mark to its bands, and gives the bands from the first that got any to the last.
    fn share_out(&mut self, marks: &[Mark]) -> Range<usize> {
        let [mut first, mut end] = [self.bands.len(), 0];
        for placed in (0..).zip(marks).filter_map(|(number, mark)| BandMark::new(mark, number, self.area)) {
            let bands = placed.bands();
            [first, end] = [first.min(bands.start), end.max(bands.end)];
            self.bands[bands].iter_mut().for_each(|band| band.waiting.push(placed));
        }
        first..end
    }

    /// Not premultiplied. Outside the canvas it is clear.
    pub fn pixel(&self, x: u32, y: u32) -> Rgba {
        if x >= self.area.width || y >= self.area.height {
            return Rgba::CLEAR;
        }
        Rgba(straight(self.pixels[y as usize * self.stride + x as usize]).to_le_bytes())
    }

    /// Not premultiplied.
    pub fn to_image(&self) -> RgbaImage {
        let mut pixels = Vec::with_capacity(self.area.pixel_count());
        self.rows().for_each(|row| pixels.extend(row.iter().map(|pixel| straight(*pixel).to_le_bytes())));
        RgbaImage::from_raw(self.area.width, self.area.height, pixels.into_flattened()).expect("each pixel is there")
    }

    pub fn is_opaque(&self) -> bool {
        self.rows().all(|row| row.iter().fold(Pixel::MAX, |all, pixel| all & pixel) >> 24 == 255)
    }

    fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks_exact(self.stride).map(|row| &row[self.area.columns()])
    }
}
