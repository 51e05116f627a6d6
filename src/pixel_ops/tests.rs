//! Operations on whole images, held against numbers that p5 2.4 gave in Chromium, and against their formulas.

use image::RgbaImage;

use super::{Filter, filter, filter_canvas, gaussian_blur, mask, resize};

fn greys(levels: &[u8]) -> RgbaImage {
    RgbaImage::from_fn(levels.len() as u32, 1, |x, _| {
        [levels[x as usize], levels[x as usize], levels[x as usize], 255].into()
    })
}

fn channel(image: &RgbaImage, channel: usize) -> Vec<u8> {
    image.pixels().map(|pixel| pixel[channel]).collect()
}

/// As an image, and as a canvas.
fn both_ways(image: &RgbaImage, kind: Filter) -> [RgbaImage; 2] {
    [filter, filter_canvas].map(|apply| {
        let mut image = image.clone();
        apply(&mut image, kind);
        image
    })
}

#[test]
fn filters_of_one_pixel_give_what_p5_does() {
    let image = RgbaImage::from_pixel(1, 1, [220, 67, 125, 184].into());
    for (kind, expected) in [
        (Filter::Threshold(0.5), [0, 0, 0, 184]),
        (Filter::Threshold(0.3), [255, 255, 255, 184]),
        (Filter::Gray, [104, 104, 104, 184]),
        (Filter::Opaque, [220, 67, 125, 255]),
        (Filter::Invert, [35, 188, 130, 184]),
        (Filter::Posterize(4.0), [255, 85, 85, 184]),
    ] {
        assert_eq!(both_ways(&image, kind).map(|image| image[(0, 0)].0), [expected; 2], "{kind:?}");
    }
    assert_eq!(both_ways(&greys(&[73]), Filter::Posterize(7.0)).map(|image| image[(0, 0)][0]), [42, 85]);
}

#[test]
fn a_blur_differs_at_the_edge_of_an_image_and_of_a_canvas() {
    let [image, canvas] = both_ways(&greys(&[255, 0, 0, 0, 0, 0, 0, 255, 255, 255]), Filter::Blur(1.0));
    assert_eq!(channel(&image, 0), [163, 56, 13, 0, 0, 13, 67, 187, 240, 255]);
    assert_eq!(channel(&canvas, 0), [188, 67, 13, 0, 0, 13, 67, 188, 242, 255]);
}

#[test]
fn a_dot_dilates_to_a_cross_in_an_image_and_to_a_square_on_a_canvas() {
    for (kind, dot) in [(Filter::Dilate, 255), (Filter::Erode, 0)] {
        let image = RgbaImage::from_fn(5, 5, |x, y| [if (x, y) == (2, 2) { dot } else { 99 }, 9, 9, 255].into());
        let count = |image: RgbaImage| image.pixels().filter(|pixel| pixel[0] == dot).count();
        assert_eq!(both_ways(&image, kind).map(count), [5, 9]);
    }
}

#[test]
fn resizing_reads_only_the_nearest_pixels_and_takes_no_colour_from_clear_ones() {
    assert_eq!(channel(&resize(&greys(&[0, 200]), [4, 1]), 0), [0, 50, 150, 200]);
    assert_eq!(channel(&resize(&greys(&[255, 10, 30, 255]), [1, 1]), 0), [20]);
    let half_clear = RgbaImage::from_raw(2, 1, vec![255, 0, 0, 255, 0, 255, 0, 0]).unwrap();
    assert_eq!(resize(&half_clear, [1, 1])[(0, 0)].0, [255, 0, 0, 127]);
}

#[test]
fn a_mask_is_stretched_and_multiplies_the_alpha() {
    let mut image = RgbaImage::from_pixel(4, 1, [10, 20, 30, 128].into());
    mask(&mut image, &RgbaImage::from_raw(2, 1, vec![0, 0, 0, 0, 0, 0, 0, 200]).unwrap());
    assert_eq!(channel(&image, 3), [0, 25, 75, 100]);
}

#[test]
fn a_gaussian_blur_spreads_an_edge_as_the_bell_curve_does_and_keeps_its_colour() {
    for sigma in [1.0, 2.5, 7.0, 30.0] {
        let mut image =
            RgbaImage::from_fn(80, 60, |x, _| if x < 40 { [250, 90, 0, 255] } else { [0, 0, 255, 0] }.into());
        gaussian_blur(&mut image, sigma);
        let within = |at: u32, length: f64| {
            let past = |edge: f64| libm::erf((f64::from(at) + 0.5 - edge) / (sigma * std::f64::consts::SQRT_2));
            (past(0.0) - past(length)) / 2.0
        };
        for (x, y, pixel) in image.enumerate_pixels() {
            let expected = 255.0 * within(x, 40.0) * within(y, 60.0);
            assert!((f64::from(pixel[3]) - expected).abs() < 8.0, "{pixel:?} for {expected} at a sigma of {sigma}");
            assert!(pixel[3] == 0 || pixel.0[..3] == [250, 90, 0], "{pixel:?}");
        }
    }
}

#[test]
fn odd_numbers_and_empty_images_do_no_harm() {
    for mut image in [RgbaImage::new(0, 0), RgbaImage::new(0, 3), greys(&[255]), greys(&[1, 2, 255])] {
        for odd in [f64::NAN, f64::INFINITY, -1.0, 0.0, 1e-300, 1e300, 9.0] {
            for kind in [Filter::Threshold(odd), Filter::Posterize(odd), Filter::Blur(odd), Filter::Erode] {
                assert!(both_ways(&image, kind).iter().all(|new| new.dimensions() == image.dimensions()));
            }
            gaussian_blur(&mut image.clone(), odd);
        }
        mask(&mut image, &RgbaImage::new(0, 0));
        assert!(resize(&image, [0, 2]).is_empty());
    }
}
