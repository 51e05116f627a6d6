//! Embeds an image in an SVG: in few bytes, and within what librsvg will read.

use std::io::{self, Write};
use std::ops::Range;

use base64::Engine;
use image::imageops;
use tiny_skia::Transform;

use crate::bitmap::{Bitmap, Original};
use crate::encode::packed_jpeg::{encode_within, upright};
use crate::encode::packed_png::PackedPng;

/// libxml2, and so librsvg, refuses an attribute of 10 million letters. This many bytes make 9.87 million.
const MOST_BYTES: usize = 7_400_000;
/// It also refuses that much input without a pause, which is a run of spaces longer than one of its reads.
const PAUSE: usize = 8192;
/// Files shorter than this go without a pause.
const SHORT_BYTES: usize = 16 << 10;

/// An image file, and its place among the upright image's pixels.
struct SvgImagePart {
    media_type: &'static str,
    file: Vec<u8>,
    /// The size of the file's own picture.
    size: [u32; 2],
    at: Transform,
}

/// Writes the elements that show an image at one unit to a pixel.
pub fn write(bitmap: &Bitmap, out: &mut impl Write) -> io::Result<()> {
    let parts = match original(bitmap).filter(|part| part.file.len() <= MOST_BYTES) {
        Some(part) => vec![part],
        None => strips(bitmap)?,
    };
    for SvgImagePart { media_type, file, size: [width, height], at } in parts {
        write!(out, r#"<image width="{width}" height="{height}" "#)?;
        if !at.is_identity() {
            write!(out, r#"transform="matrix({} {} {} {} {} {})" "#, at.sx, at.ky, at.kx, at.sy, at.tx, at.ty)?;
        }
        let data = base64::engine::general_purpose::STANDARD.encode(&file);
        let pause = if file.len() < SHORT_BYTES { 0 } else { PAUSE };
        write!(out, r#"xlink:href="data:{media_type};base64,{data}"/>{:pause$}"#, "")?;
    }
    Ok(())
}

/// The author's own file, if every reader will show it as we do. librsvg heeds no colour profile.
fn original(bitmap: &Bitmap) -> Option<SvgImagePart> {
    let size = [bitmap.pixels.width(), bitmap.pixels.height()];
    match &bitmap.original {
        Original::Png(file) => {
            let file = PackedPng::from_file(file)?.file;
            Some(SvgImagePart { media_type: "image/png", file, size, at: Transform::identity() })
        }
        Original::Jpeg(jpeg) if jpeg.profile.is_none() => {
            let turn = upright(jpeg.orientation);
            let at = Transform { tx: turn.tx * size[0] as f32, ty: turn.ty * size[1] as f32, ..turn };
            Some(SvgImagePart { media_type: "image/jpeg", file: jpeg.bytes.clone(), size: jpeg.size, at })
        }
        _ => None,
    }
}

/// The pixels as new files: one, or as few as keep within the limit.
fn strips(bitmap: &Bitmap) -> io::Result<Vec<SvgImagePart>> {
    let height = bitmap.pixels.height();
    // Opaque strips overlap, or the background would show along their seams.
    let overlap = if bitmap.is_opaque() { height / 64 } else { 0 };
    let mut count = bitmap.original.length().div_ceil(MOST_BYTES).max(1) as u32;
    loop {
        // JPEG's blocks stay where they were, which loses least.
        let step = height.div_ceil(count).next_multiple_of(16);
        let tops = (0..height).step_by(step as usize);
        let parts: Vec<_> =
            tops.map(|top| strip(bitmap, top..height.min(top + step + overlap))).collect::<io::Result<_>>()?;
        let longest = parts.iter().map(|part| part.file.len()).max().unwrap_or(0);
        if longest <= MOST_BYTES || step == 16 {
            return Ok(parts);
        }
        count = (count as usize * longest).div_ceil(MOST_BYTES) as u32;
    }
}

fn strip(bitmap: &Bitmap, rows: Range<u32>) -> io::Result<SvgImagePart> {
    let (width, height) = bitmap.pixels.dimensions();
    let size = [width, rows.end - rows.start];
    let pixels = imageops::crop_imm(&bitmap.pixels, 0, rows.start, size[0], size[1]).to_image();
    let (media_type, file) = match bitmap.original {
        Original::Jpeg(_) | Original::OddJpeg { .. } => {
            let share = bitmap.original.length() as u64 * u64::from(size[1]) / u64::from(height);
            ("image/jpeg", encode_within(&pixels, share as usize)?.bytes)
        }
        Original::Png(_) | Original::None => ("image/png", PackedPng::from_pixels(&pixels)?.file),
    };
    Ok(SvgImagePart { media_type, file, size, at: Transform::from_translate(0.0, rows.start as f32) })
}
