//! Erodes and dilates: each pixel becomes the darkest or the lightest of those around it.

use image::RgbaImage;

/// Steps to the right and down. Of neighbours that are equally good, the first wins.
pub const CROSS: &[[isize; 2]] = &[[-1, 0], [1, 0], [0, -1], [0, 1]];
pub const SQUARE: &[[isize; 2]] = &[[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

/// Replaces each pixel with the neighbour whose colour has the highest score, if that beats its own.
pub fn take_best(image: &mut RgbaImage, steps: &[[isize; 2]], score: impl Fn([u8; 3]) -> f64) {
    let [width, height] = [image.width() as usize, image.height() as usize];
    let pixels = image.as_chunks_mut::<4>().0;
    let old = pixels.to_vec();
    let scores: Vec<_> = old.iter().map(|[red, green, blue, _]| score([*red, *green, *blue])).collect();
    for y in 0..height {
        for x in 0..width {
            let own = y * width + x;
            let neighbours = steps.iter().map(|[right, down]| {
                y.saturating_add_signed(*down).min(height - 1) * width + x.saturating_add_signed(*right).min(width - 1)
            });
            pixels[own] =
                old[neighbours.fold(own, |best, other| if scores[other] > scores[best] { other } else { best })];
        }
    }
}
