//! Images: copied, tinted and pixelated.

use fastrand::Rng;
use image::RgbaImage;
use tiny_skia::Transform;

use super::kit::*;
use crate::colour::Rgba;
use crate::picture::{Effects, Mark};

#[test]
fn an_image_that_lies_on_the_pixels_is_copied() {
    let dice = &mut Rng::with_seed(1);
    let pixels = RgbaImage::from_fn(SIZE[0], SIZE[1], |_, _| any_colour(dice).with_alpha(255).0.into());
    let mark = Mark::solid(image(pixels.clone(), upright(0.0, 0.0, SIZE[0] as f32, SIZE[1] as f32)), Rgba::WHITE);
    assert!(offscreen(RED, &[mark]).to_image() == pixels);
}

#[test]
fn the_three_ways_to_read_an_image_agree() {
    for seed in 0..100 {
        let dice = &mut Rng::with_seed(seed);
        let (pixels, tint, blend) = (any_pixels(dice), any_colour(dice), BLENDS[dice.usize(..2)]);
        let [width, height] = [pixels.width(), pixels.height()].map(|side| side as f32);
        let [left, top] = [dice.i8(-9..40), dice.i8(-9..30)].map(f32::from);
        let paint = |at| painted(RED, &[Mark { blend, ..Mark::solid(image(pixels.clone(), at), tint) }]);
        for at in [upright(left, top, width, height), upright(left + 0.3, top + 0.2, -1.7 * width, 1.3 * height)] {
            assert!(paint(at) == paint(Transform { kx: 1e-20, ..at }), "seed {seed}");
        }
    }
}

#[test]
fn a_tint_multiplies_each_channel() {
    let geometry = image(RgbaImage::from_pixel(3, 3, [200, 100, 50, 255].into()), upright(0.0, 0.0, 9.0, 9.0));
    let tinted = |tint| offscreen(BLACK, &[Mark::solid(geometry.clone(), tint)]).pixel(4, 4);
    assert_eq!(tinted(Rgba::opaque(255, 128, 0)), Rgba::opaque(200, 50, 0));
    assert_eq!(tinted(Rgba([51, 255, 255, 128])), Rgba::opaque(20, 50, 25));
}

#[test]
fn a_pixelated_image_is_made_of_squares() {
    let pixels = RgbaImage::from_fn(5, 4, |x, y| [50 * x as u8, 60 * y as u8, 0, 255].into());
    let mark = Mark::solid(image(pixels.clone(), upright(0.0, 0.0, 50.0, 40.0)), Rgba::WHITE);
    let canvas = offscreen(BLACK, &[with(Effects { is_pixelated: true, ..Effects::default() }, mark)]);
    assert!((0..2000).all(|n| canvas.pixel(n % 50, n / 50).0 == pixels[(n % 50 / 10, n / 500)].0));
}
