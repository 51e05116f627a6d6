//! A Gaussian blur, for shadows and CSS filters: three box blurs each way, with a running sum.

use std::array::from_fn;

use image::RgbaImage;

/// A blur that is this many times wider than the image leaves less than half a level of it.
const VANISHING: f64 = 10.0;

/// Premultiplied channels, from 0 to 255.
type FinePixel = [f32; 4];

/// A box whose outermost pixels count only in part, so that it can have any width.
struct SoftBox {
    /// How many pixels on either side count in full.
    radius: usize,
    rim: f32,
}

/// Blurs with this standard deviation, in pixels. What lies around the image is clear.
pub fn gaussian_blur(image: &mut RgbaImage, sigma: f64) {
    let [width, height] = [image.width() as usize, image.height() as usize];
    if sigma.is_nan() || sigma <= 0.0 || image.is_empty() {
        return;
    }
    if sigma > VANISHING * width.max(height) as f64 {
        return image.fill(0);
    }
    let soft_box = SoftBox::of_variance(sigma * sigma / 3.0);
    let pixels = image.as_chunks_mut().0;
    let fine: Vec<_> = pixels.iter().map(|pixel| refine(*pixel)).collect();
    let fine = soft_box.blur_and_flip(&soft_box.blur_and_flip(&fine, width), height);
    pixels.iter_mut().zip(fine).for_each(|(pixel, fine)| *pixel = coarsen(fine));
}

fn refine(pixel: [u8; 4]) -> FinePixel {
    let [red, green, blue, alpha] = pixel.map(f32::from);
    let share = alpha / 255.0;
    [red * share, green * share, blue * share, alpha]
}

fn coarsen([red, green, blue, alpha]: FinePixel) -> [u8; 4] {
    let gain = if alpha < 0.5 { 0.0 } else { 255.0 / alpha };
    [red * gain, green * gain, blue * gain, alpha].map(|channel| (channel + 0.5) as u8)
}

impl SoftBox {
    fn of_variance(variance: f64) -> Self {
        // A plain box has a variance of r (r + 1) / 3. The rim makes up what the widest that fits still lacks.
        let radius = (((12.0 * variance + 1.0).sqrt() - 1.0) / 2.0).floor();
        let lack = variance - radius * (radius + 1.0) / 3.0;
        let rim = (2.0 * radius + 1.0) * lack / (2.0 * ((radius + 1.0) * (radius + 1.0) - variance));
        Self { radius: radius as usize, rim: rim as f32 }
    }

    /// Blurs each row three times, and gives the rows as columns.
    fn blur_and_flip(&self, pixels: &[FinePixel], width: usize) -> Vec<FinePixel> {
        let height = pixels.len() / width;
        // One reach holds what spills out and may come back, and a second keeps the box within the line.
        let margin = 2 * (self.radius + 1);
        let mut flipped = vec![[0.0; 4]; pixels.len()];
        let mut line = vec![[0.0; 4]; width + 2 * margin];
        let mut spare = line.clone();
        for (y, row) in pixels.chunks_exact(width).enumerate() {
            line.fill([0.0; 4]);
            line[margin..][..width].copy_from_slice(row);
            for _ in 0..3 {
                self.blur(&line, &mut spare);
                std::mem::swap(&mut line, &mut spare);
            }
            flipped[y..].iter_mut().step_by(height).zip(&line[margin..]).for_each(|(new, pixel)| *new = *pixel);
        }
        flipped
    }

    /// The first and last reach of both lines are clear, and stay so.
    fn blur(&self, line: &[FinePixel], blurred: &mut [FinePixel]) {
        let reach = self.radius + 1;
        let gain = 1.0 / ((2 * self.radius + 1) as f32 + 2.0 * self.rim);
        let mut sum = line[..2 * reach].iter().fold([0.0; 4], |sum: FinePixel, pixel| from_fn(|c| sum[c] + pixel[c]));
        for (new, (before, after)) in blurred[reach..].iter_mut().zip(line.iter().zip(&line[2 * reach..])) {
            *new = from_fn(|c| (sum[c] - before[c] + (before[c] + after[c]) * self.rim) * gain);
            sum = from_fn(|c| sum[c] - before[c] + after[c]);
        }
    }
}
