//! Helps SVG and PDF embed a JPEG: turns it upright, or makes a new one where readers would disagree on the old.

use std::io;

use image::RgbaImage;
use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use tiny_skia::Transform;

use crate::bitmap::JpegFile;

const QUALITIES: [u8; 16] = [50, 55, 60, 65, 70, 75, 80, 83, 86, 88, 90, 92, 94, 96, 98, 100];
/// A file this small is not worth any loss.
const SMALL_BYTES: usize = 16 << 10;

/// Takes the unit square of a stored image to that of the upright one.
pub fn upright(orientation: Orientation) -> Transform {
    let [sx, ky, kx, sy] = match orientation {
        Orientation::NoTransforms => [1, 0, 0, 1],
        Orientation::FlipHorizontal => [-1, 0, 0, 1],
        Orientation::FlipVertical => [1, 0, 0, -1],
        Orientation::Rotate180 => [-1, 0, 0, -1],
        Orientation::Rotate90 => [0, 1, -1, 0],
        Orientation::Rotate270 => [0, -1, 1, 0],
        Orientation::Rotate90FlipH => [0, 1, 1, 0],
        Orientation::Rotate270FlipH => [0, -1, -1, 0],
    }
    .map(|number: i8| f32::from(number));
    // A side that runs backwards starts from the far edge.
    let start = |direction: f32| if direction < 0.0 { 1.0 } else { 0.0 };
    Transform::from_row(sx, ky, kx, sy, start(sx + kx), start(ky + sy))
}

/// The finest JPEG of these pixels that is no longer than `length`, or else one of quality 50.
pub fn encode_within(pixels: &RgbaImage, length: usize) -> io::Result<JpegFile> {
    let is_grey = pixels.pixels().all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2]);
    let (channels, layout) = if is_grey { (1, image::ColorType::L8) } else { (3, image::ColorType::Rgb8) };
    let samples: Vec<u8> = pixels.pixels().flat_map(|pixel| &pixel.0[..channels]).copied().collect();
    let size = [pixels.width(), pixels.height()];
    let mut bytes = Vec::new();
    let mut untried = &QUALITIES[..];
    while let Some(&quality) = untried.get(untried.len() / 2) {
        let mut file = Vec::new();
        let mut encoder = JpegEncoder::new_with_quality(&mut file, quality);
        encoder.encode(&samples, size[0], size[1], layout.into()).map_err(io::Error::other)?;
        let fits = file.len() <= length.max(SMALL_BYTES);
        untried = if fits { &untried[untried.len() / 2 + 1..] } else { &untried[..untried.len() / 2] };
        if fits || quality == QUALITIES[0] {
            bytes = file;
        }
    }
    Ok(JpegFile { bytes, size, is_grey, orientation: Orientation::NoTransforms, profile: None })
}
