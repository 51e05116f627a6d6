//! Decodes a PNG or a JPEG into upright sRGB pixels, and keeps what a vector file could embed as it is.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};
use rayon::prelude::*;

use super::colour_space::ColourSpace;
use super::icc::IccProfile;
use super::jpeg_segments::JpegSegments;
use super::png_colours;
use crate::bitmap::{Bitmap, JpegFile, Original};
use crate::limits;

/// A value, or why the image cannot be used.
type Decoding<T> = Result<T, Box<dyn std::error::Error>>;

pub fn decode(file: Vec<u8>) -> Decoding<Bitmap> {
    let format = image::guess_format(&file).map_err(|_| "it is neither PNG nor JPEG")?;
    let mut decoder = ImageReader::with_format(Cursor::new(&file), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    limits::check_picture(width.into(), height.into())?;
    let orientation = decoder.orientation()?;
    let profile = decoder.icc_profile()?;
    let stored = DynamicImage::from_decoder(decoder)?;
    let (pixels, original) = match format {
        ImageFormat::Jpeg => from_jpeg(stored, &file, profile, orientation),
        _ => from_png(stored, file, orientation)?,
    };
    let mut image = DynamicImage::from(pixels);
    image.apply_orientation(orientation);
    let mut bitmap = Bitmap::new(image.into_rgba8()).ok_or("it has no pixels")?;
    bitmap.original = original;
    Ok(bitmap)
}

fn from_png(stored: DynamicImage, file: Vec<u8>, orientation: Orientation) -> Decoding<(RgbaImage, Original)> {
    let channels = colour_channels(&stored);
    let space = png_colours::colour_space(png::Decoder::new(Cursor::new(&file)).read_info()?.info(), channels)?;
    Ok(match space.filter(|space| !space.is_srgb(channels == 1)) {
        Some(space) => (to_srgb(stored, &space), Original::None),
        None if orientation == Orientation::NoTransforms => (stored.into_rgba8(), Original::Png(file)),
        None => (stored.into_rgba8(), Original::None),
    })
}

fn from_jpeg(
    stored: DynamicImage,
    file: &[u8],
    profile: Option<Vec<u8>>,
    orientation: Orientation,
) -> (RgbaImage, Original) {
    let segments = JpegSegments::read(file);
    let channels = segments.as_ref().map_or(colour_channels(&stored), JpegSegments::channels);
    let followed = profile.as_ref().and_then(|profile| IccProfile::read(profile, channels));
    let followed = followed.filter(|icc| channels == 4 || !icc.space.is_srgb(channels == 1));
    let size = [stored.width(), stored.height()];
    let pixels = match (&followed, &segments) {
        (Some(icc), Some(segments)) if channels == 4 => {
            let plain = stored.into_rgba8();
            from_inks(segments, &plain, &icc.space).unwrap_or(plain)
        }
        (Some(icc), _) => to_srgb(stored, &icc.space),
        (None, _) => stored.into_rgba8(),
    };
    let profile_fits = followed.as_ref().is_none_or(|icc| icc.channels == channels);
    let original = match segments {
        Some(segments) if segments.is_plain() && profile_fits => {
            let profile = followed.and(profile);
            Original::Jpeg(JpegFile { bytes: segments.to_file(), size, is_grey: channels == 1, orientation, profile })
        }
        segments => Original::OddJpeg { length: segments.map_or(file.len(), |segments| segments.to_file().len()) },
    };
    (pixels, original)
}

fn colour_channels(image: &DynamicImage) -> usize {
    if image.color().has_color() { 3 } else { 1 }
}

fn to_srgb(stored: DynamicImage, space: &ColourSpace) -> RgbaImage {
    let is_deep = stored.color().bytes_per_pixel() > stored.color().channel_count();
    if is_deep { space.convert(&stored.into_rgba16()) } else { space.convert(&stored.into_rgba8()) }
}

/// The decoder gives a CMYK file only as `plain`: the light that each of C, M and Y leaves, times the light that K
/// leaves. To part them, the file is decoded again with K at a half, and then with the others at a half.
fn from_inks(segments: &JpegSegments, plain: &RgbaImage, space: &ColourSpace) -> Option<RgbaImage> {
    let with_flat = |channels| Some(image::load_from_memory(&segments.with_flat(channels)?).ok()?.into_rgba8());
    let mut pixels = with_flat(&[3])?;
    let blacks = with_flat(&[0, 1, 2])?;
    let half = if segments.is_ycck() { 127.0 } else { 128.0 };
    let others = blacks.as_chunks::<4>().0.par_iter().zip(plain.as_chunks::<4>().0);
    pixels.as_chunks_mut::<4>().0.par_iter_mut().zip(others).for_each(|(pixel, (black, plain))| {
        let black = f32::from(black[0]) / half;
        let light = |ink: usize| {
            // Halving loses a bit, which `plain` still has where there is little black.
            if black > 0.5 { f32::from(plain[ink]) / 255.0 / black } else { f32::from(pixel[ink]) / 128.0 }
        };
        let inks = [light(0), light(1), light(2), black].map(|light| 1.0 - light);
        pixel[..3].copy_from_slice(&space.to_srgb(inks));
    });
    Some(pixels)
}
