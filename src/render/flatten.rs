//! Paints one picture to pixels, and wraps pixels as an image mark, for stills.

use std::sync::Arc;

use image::RgbaImage;
use tiny_skia::Transform;

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{Geometry, Mark, Picture};
use crate::raster::{Canvas, PaintJob, Pixels, Shortcuts};

pub fn paint(picture: Picture, shortcuts: Shortcuts) -> Pixels {
    let size = picture.size;
    let blank = picture.panes[0].background;
    let patches = Canvas::new(size, blank, shortcuts).paint(&[PaintJob { picture, is_shown: true }]);
    let mut pixels = Pixels::blank(size, blank);
    pixels.apply(&patches[0]);
    pixels
}

pub fn image_mark(pixels: &Pixels) -> Mark {
    let [width, height] = pixels.size;
    let bitmap =
        RgbaImage::from_raw(width, height, pixels.to_bytes(true)).and_then(Bitmap::new).expect("a pane has pixels");
    Mark::solid(Geometry::Image(Arc::new(bitmap), Transform::from_scale(width as f32, height as f32)), Rgba::WHITE)
}
