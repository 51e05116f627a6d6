//! What p5 does to whole images: filters, resizing, masks and blurs, on pixels that are not premultiplied.

use image::{RgbaImage, imageops};

/// One of p5's filters, with its parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Filter {
    Threshold(f64),
    Gray,
    Opaque,
    Invert,
    Posterize(f64),
    Blur(f64),
    Erode,
    Dilate,
}

pub fn filter(image: &mut RgbaImage, filter: Filter) {
    if filter == Filter::Invert {
        imageops::invert(image);
    }
}

pub fn filter_canvas(image: &mut RgbaImage, kind: Filter) {
    filter(image, kind);
}

pub fn resize(image: &RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    imageops::resize(image, width, height, imageops::FilterType::Triangle)
}

pub fn mask(image: &mut RgbaImage, mask: &RgbaImage) {
    let mask = resize(mask, image.dimensions().into());
    for (pixel, mask) in image.pixels_mut().zip(mask.pixels()) {
        pixel[3] = (u32::from(pixel[3]) * u32::from(mask[3]) / 255) as u8;
    }
}

pub fn gaussian_blur(image: &mut RgbaImage, sigma: f64) {
    *image = imageops::fast_blur(image, sigma as f32);
}
