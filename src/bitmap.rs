//! An image from a file, with smaller copies for drawing it reduced.

use std::sync::OnceLock;

use image::RgbaImage;
use image::imageops::{self, FilterType};
use tiny_skia::{ColorU8, IntSize, Pixmap};

use crate::fingerprint::mix;

/// Enough halvings to take the largest picture down to a pixel.
const LEVELS: usize = 15;

/// A decoded image, with copies at half the size, a quarter and so on, made when they are needed.
pub struct Bitmap {
    /// Not premultiplied.
    pub pixels: RgbaImage,
    pub fingerprint: u64,
    levels: [OnceLock<Pixmap>; LEVELS],
}

impl Bitmap {
    pub fn new(pixels: RgbaImage) -> Option<Self> {
        IntSize::from_wh(pixels.width(), pixels.height())?;
        let words = pixels.as_chunks().0.iter().map(|pixel| u32::from_le_bytes(*pixel).into());
        let fingerprint = words.fold(pixels.width().into(), mix);
        Some(Self { pixels, fingerprint, levels: Default::default() })
    }

    /// The smallest copy that is at least `width` by `height`, premultiplied, inside a clear border
    /// of one pixel that softens its edges when it is turned.
    pub fn at_least(&self, width: f32, height: f32) -> &Pixmap {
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
            if level > 0 {
                copy = imageops::resize(&copy, width, height, FilterType::Triangle);
            }
            let mut bordered = RgbaImage::new(width + 2, height + 2);
            imageops::replace(&mut bordered, &copy, 1, 1);
            IntSize::from_wh(width + 2, height + 2)
                .and_then(|size| Pixmap::from_vec(bordered.into_raw(), size))
                .expect("the sizes agree")
        })
    }
}
