//! An image from a file, with smaller copies for drawing it reduced.

use std::sync::OnceLock;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use image::metadata::Orientation;
use tiny_skia::{ColorU8, IntSize};

use crate::fingerprint::mix;

/// Enough halvings to take the largest picture down to a pixel.
const LEVELS: usize = 15;

/// A decoded image, with copies at half the size, a quarter and so on, made when they are needed.
pub struct Bitmap {
    /// Upright, in sRGB, and not premultiplied.
    pub pixels: RgbaImage,
    pub fingerprint: u64,
    pub original: Original,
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
        let words = pixels.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel).into());
        let fingerprint = words.fold(pixels.width().into(), mix);
        Some(Self { pixels, fingerprint, original: Original::None, levels: Default::default() })
    }

    pub fn is_opaque(&self) -> bool {
        self.pixels.pixels().all(|pixel| pixel[3] == 255)
    }

    /// The smallest copy that is at least `width` by `height`, premultiplied.
    pub fn at_least(&self, width: f32, height: f32) -> &RgbaImage {
        let size = |level: usize| [self.pixels.width(), self.pixels.height()].map(|side| side.div_ceil(1 << level));
        let level =
            (1..LEVELS).take_while(|level| size(*level)[0] as f32 >= width && size(*level)[1] as f32 >= height).count();
        self.levels[level].get_or_init(|| {
            let mut copy = self.pixels.clone();
            for pixel in copy.pixels_mut() {
                let colour = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
                pixel.0 = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
            }
            let [width, height] = size(level);
            if level > 0 { imageops::resize(&copy, width, height, FilterType::Triangle) } else { copy }
        })
    }
}
