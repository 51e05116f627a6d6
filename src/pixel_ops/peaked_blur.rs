//! p5's blur, in which a pixel's weight is the square of how far it lies within reach.

use image::{RgbaImage, imageops};

use crate::colour::{premultiplied, straight};

/// Pixels of reach for each unit of p5's radius.
const REACH: f64 = 3.5;
/// Any further, and a sum would not fit 32 bits.
const MOST_REACH: usize = 255;

/// What is blurred, which p5 does in two slightly different ways.
#[derive(Clone, Copy, PartialEq)]
enum BlurTarget {
    /// Nothing lies past its edges, and each pass rounds down.
    Image,
    /// Its edges carry on, and each pass rounds to the nearest.
    Canvas,
}

/// It blurs the four channels each on its own, so clear pixels darken their neighbours.
pub fn blur_image(image: &mut RgbaImage, radius: f64) {
    blur(image, radius, BlurTarget::Image);
}

pub fn blur_canvas(image: &mut RgbaImage, radius: f64) {
    let convert = |image: &mut RgbaImage, change: fn(u32) -> u32| {
        image.pixels_mut().for_each(|pixel| pixel.0 = change(u32::from_le_bytes(pixel.0)).to_le_bytes());
    };
    convert(image, premultiplied);
    blur(image, radius.max(1.0), BlurTarget::Canvas);
    convert(image, straight);
}

fn blur(image: &mut RgbaImage, radius: f64, target: BlurTarget) {
    let reach = ((radius * REACH) as usize).min(MOST_REACH);
    if reach > 1 && !image.is_empty() {
        let across = imageops::rotate270(&blurred_down(&imageops::rotate90(image), reach, target));
        *image = blurred_down(&across, reach, target);
    }
}

/// Whole rows are added up at a time, which the compiler turns into SIMD.
fn blurred_down(image: &RgbaImage, reach: usize, target: BlurTarget) -> RgbaImage {
    let length = 4 * image.width() as usize;
    let rows: Vec<_> = image.chunks_exact(length).collect();
    let mut blurred = RgbaImage::new(image.width(), image.height());
    let mut sums = vec![0_u32; length];
    for (y, new_row) in (0..).zip(blurred.chunks_exact_mut(length)) {
        let mut total = 0;
        sums.fill(0);
        for step in 1 - reach as isize..reach as isize {
            let nearest = (y + step).clamp(0, rows.len() as isize - 1);
            if nearest == y + step || target == BlurTarget::Canvas {
                let weight = u32::from(((reach - step.unsigned_abs()) as u16).pow(2));
                total += weight;
                sums.iter_mut().zip(rows[nearest as usize]).for_each(|(sum, old)| *sum += weight * u32::from(*old));
            }
        }
        let rounding = if target == BlurTarget::Canvas { total / 2 } else { 0 };
        new_row.iter_mut().zip(&sums).for_each(|(new, sum)| *new = ((sum + rounding) / total) as u8);
    }
    blurred
}
