//! Paints one picture to pixels, and wraps pixels as an image mark, for stills.

use std::sync::Arc;

use image::RgbaImage;
use tiny_skia::Transform;

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::picture::{Geometry, Mark, Picture};
use crate::raster::{Canvas, PaintJob, Patch, Pixels, Shortcuts};

/// What a picture changes of a canvas in its first pane's background.
pub fn patch_of(picture: Picture, shortcuts: Shortcuts) -> Patch {
    let mut canvas = Canvas::new(picture.size, picture.panes[0].background, shortcuts);
    canvas.paint(&[PaintJob { picture, is_shown: true }]).remove(0)
}

pub fn paint(picture: Picture, shortcuts: Shortcuts) -> Pixels {
    let mut pixels = Pixels::blank(picture.size, picture.panes[0].background);
    pixels.apply(&patch_of(picture, shortcuts));
    pixels
}

pub fn image_mark(pixels: &Pixels) -> Mark {
    let [width, height] = pixels.size;
    let bitmap =
        RgbaImage::from_raw(width, height, pixels.to_bytes()).and_then(Bitmap::new).expect("a pane has pixels");
    Mark::solid(Geometry::Image(Arc::new(bitmap), Transform::from_scale(width as f32, height as f32)), Rgba::WHITE)
}
