//! Stretches an image as a browser's canvas does, to resize it or to mask another with it.

use image::RgbaImage;

use crate::colour::{Rgba, premultiplied, straight};

/// Chromium places a sample to a sixteenth of a pixel.
const STEPS: u32 = 16;

/// As `img.resize(...)`. Each new pixel comes from the four nearest old ones, however much smaller the image gets.
pub fn resize(image: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if image.is_empty() {
        return RgbaImage::new(width, height);
    }
    if image.dimensions() == (width, height) {
        return image.clone();
    }
    let columns = samples(image.width(), width);
    let rows = samples(image.height(), height);
    RgbaImage::from_fn(width, height, |x, y| {
        let mut sums = [0; 4];
        for (old_y, row_weight) in rows[y as usize] {
            for (old_x, weight) in columns[x as usize] {
                let old = premultiplied(u32::from_le_bytes(image[(old_x, old_y)].0)).to_le_bytes();
                sums.iter_mut().zip(old).for_each(|(sum, old)| *sum += u32::from(old) * weight * row_weight);
            }
        }
        straight(u32::from_le_bytes(sums.map(|sum| (sum / (STEPS * STEPS)) as u8))).to_le_bytes().into()
    })
}

/// For each new pixel along one side, the two old ones that it lies between, with their weights.
fn samples(old: u32, new: u32) -> Vec<[(u32, u32); 2]> {
    let sample = |pixel: u32| {
        let place = (f64::from(pixel) + 0.5) * f64::from(old) / f64::from(new) - 0.5;
        let steps = (place * f64::from(STEPS)) as u32;
        let [first, weight] = [steps / STEPS, steps % STEPS];
        [(first, STEPS - weight), ((first + 1).min(old - 1), weight)]
    };
    (0..new).map(sample).collect()
}

/// As `img.mask(...)`: multiplies the image's alpha by that of the mask, which is stretched over it.
pub fn mask(image: &mut RgbaImage, mask: &RgbaImage) {
    let mask = resize(mask, image.dimensions().into());
    for (pixel, mask) in image.pixels_mut().zip(mask.pixels()) {
        let masked = Rgba(pixel.0).faded(mask[3]);
        pixel.0 = if masked.alpha() == 0 { Rgba::CLEAR.0 } else { masked.0 };
    }
}
