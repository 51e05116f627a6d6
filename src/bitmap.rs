//! An image from a file, with smaller copies for drawing it reduced.

use std::sync::OnceLock;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use tiny_skia::IntSize;

use crate::colour::premultiplied;
use crate::fingerprint::mix;

/// Enough halvings to take the largest picture down to a pixel.
const LEVELS: usize = 15;

/// A decoded image, with copies at half the size, a quarter and so on, made when they are needed.
pub struct Bitmap {
    /// Upright, in sRGB, and not premultiplied.
    pub pixels: RgbaImage,
    pub fingerprint: u64,
    pub original: Original,
    is_opaque: bool,
    name: OnceLock<u64>,
    levels: [OnceLock<RgbaImage>; LEVELS],
}

/// The file that an image came from, which a vector file can hold in far fewer bytes than its pixels.
pub enum Original {
    /// There is no file, or none that shows these pixels without loss.
    None,
    Png(Vec<u8>),
    Jpeg(JpegFile),
    /// A JPEG that readers would show in different ways, such as one in CMYK.
    OddJpeg {
        length: usize,
    },
}

/// A grey or RGB JPEG without its metadata, and what that said.
pub struct JpegFile {
    pub bytes: Vec<u8>,
    /// As it is stored, before it is turned.
    pub size: [u32; 2],
    pub is_grey: bool,
    pub orientation: Orientation,
    /// Its ICC profile, unless that is sRGB.
    pub profile: Option<Vec<u8>>,
}

impl Original {
    /// In bytes.
    pub fn length(&self) -> usize {
        match self {
            Self::None => 0,
            Self::Png(bytes) | Self::Jpeg(JpegFile { bytes, .. }) => bytes.len(),
            Self::OddJpeg { length } => *length,
        }
    }
}

impl Bitmap {
    pub fn new(pixels: RgbaImage) -> Option<Self> {
        IntSize::from_wh(pixels.width(), pixels.height())?;
        let (fingerprint, is_opaque) = survey(&pixels);
        Some(Self {
            pixels,
            fingerprint,
            original: Original::None,
            is_opaque,
            name: OnceLock::new(),
            levels: Default::default(),
        })
    }

    pub const fn is_opaque(&self) -> bool {
        self.is_opaque
    }

    /// What a file calls it. Unlike the fingerprint, which must be fast, this stays the same from version to version.
    pub fn name(&self) -> u64 {
        *self.name.get_or_init(|| {
            let words = self.pixels.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel).into());
            words.fold(self.pixels.width().into(), mix)
        })
    }

    /// The smallest copy that is at least `width` by `height`, premultiplied.
    pub fn at_least(&self, width: f32, height: f32) -> &RgbaImage {
        let is_enough = |[across, down]: [u32; 2]| across as f32 >= width && down as f32 >= height;
        self.premultiplied((1..LEVELS).take_while(|level| is_enough(self.size_at(*level))).count())
    }

    /// The copy that has been halved this many times.
    pub fn premultiplied(&self, level: usize) -> &RgbaImage {
        if level == 0 && self.is_opaque {
            return &self.pixels;
        }
        self.levels[level].get_or_init(|| {
            let mut copy = self.pixels.clone();
            for pixel in copy.as_chunks_mut().0 {
                *pixel = premultiplied(u32::from_le_bytes(*pixel)).to_le_bytes();
            }
            let [width, height] = self.size_at(level);
            if level > 0 { imageops::resize(&copy, width, height, FilterType::Triangle) } else { copy }
        })
    }

    fn size_at(&self, level: usize) -> [u32; 2] {
        [self.pixels.width(), self.pixels.height()].map(|side| side.div_ceil(1 << level))
    }
}

/// An image's fingerprint, and whether it is opaque. A sketch may ask at every frame, so four sums run side by side.
fn survey(pixels: &RgbaImage) -> (u64, bool) {
    const ALPHAS: u64 = 0xff00_0000_ff00_0000;
    let (blocks, rest) = pixels.as_chunks::<32>();
    let mut last = [255; 32];
    last[..rest.len()].copy_from_slice(rest);
    let mut sums = [pixels.width().into(), pixels.height().into(), 0, 0];
    let mut alphas = ALPHAS;
    for block in blocks.iter().chain([&last]) {
        for (sum, bytes) in sums.iter_mut().zip(block.as_chunks().0) {
            let word = u64::from_le_bytes(*bytes);
            *sum = mix(*sum, word);
            alphas &= word;
        }
    }
    (sums.into_iter().fold(0, mix), alphas == ALPHAS)
}
