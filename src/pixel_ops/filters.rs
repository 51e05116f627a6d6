//! p5's eight filters, as it works them out for an image and as its shaders do for a canvas.

use image::RgbaImage;

use super::neighbours::{CROSS, SQUARE, take_best};
use super::peaked_blur::{blur_canvas, blur_image};

/// One of p5's filters, with its parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    /// The least brightness that becomes white, from 0 to 1.
    Threshold(f64),
    Gray,
    Opaque,
    Invert,
    /// How many levels each channel keeps.
    Posterize(f64),
    Blur(f64),
    Erode,
    Dilate,
}

/// As `img.filter(...)`.
pub fn filter(image: &mut RgbaImage, filter: Filter) {
    match filter {
        Filter::Threshold(share) => {
            let least = (share * 255.0).floor();
            recolour(image, |rgb| [if brightness(rgb) >= least { 255 } else { 0 }; 3]);
        }
        Filter::Gray => recolour(image, |rgb| [(brightness(rgb) + 0.5) as u8; 3]),
        Filter::Opaque => image.pixels_mut().for_each(|pixel| pixel[3] = 255),
        Filter::Invert => recolour(image, |rgb| rgb.map(|channel| 255 - channel)),
        Filter::Posterize(levels) => posterize(image, levels, 256.0),
        Filter::Blur(radius) => blur_image(image, radius),
        Filter::Erode => take_best(image, CROSS, |rgb| -rough_brightness(rgb)),
        Filter::Dilate => take_best(image, CROSS, rough_brightness),
    }
    // A browser keeps no colour where there is no alpha.
    image.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| pixel.0 = [0; 4]);
}

/// As p5 2's `filter(...)`, on a canvas.
pub fn filter_canvas(image: &mut RgbaImage, kind: Filter) {
    match kind {
        Filter::Posterize(levels) => posterize(image, levels, 255.0),
        Filter::Blur(radius) => blur_canvas(image, radius),
        Filter::Erode => take_best(image, SQUARE, |rgb| -brightness(rgb)),
        Filter::Dilate => take_best(image, SQUARE, brightness),
        _ => filter(image, kind),
    }
}

fn recolour(image: &mut RgbaImage, change: impl Fn([u8; 3]) -> [u8; 3]) {
    for [red, green, blue, _] in image.as_chunks_mut().0 {
        [*red, *green, *blue] = change([*red, *green, *blue]);
    }
}

/// Cuts the range from 0 to `top` into equal parts.
fn posterize(image: &mut RgbaImage, levels: f64, top: f64) {
    let levels = if levels >= 2.0 { levels.min(255.0) } else { 2.0 };
    let table: [u8; 256] = std::array::from_fn(|channel| {
        let level = (channel as f64 * levels / top).floor();
        (level * 255.0 / (levels - 1.0)).round_ties_even() as u8
    });
    recolour(image, |rgb| rgb.map(|channel| table[usize::from(channel)]));
}

fn brightness(rgb: [u8; 3]) -> f64 {
    let [red, green, blue] = rgb.map(f64::from);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn rough_brightness(rgb: [u8; 3]) -> f64 {
    let [red, green, blue] = rgb.map(f64::from);
    77.0 * red + 151.0 * green + 28.0 * blue
}
