//! Embeds an image in a PDF, which can hold the data of a JPEG or a PNG as it is.

use std::io;

use pdf_writer::writers::ImageXObject;
use pdf_writer::{Filter, Finish, Name, Pdf, Ref};
use png::ColorType;
use tiny_skia::Transform;

use crate::bitmap::{Bitmap, JpegFile, Original};
use crate::encode::packed_jpeg::{encode_within, upright};
use crate::encode::packed_png::PackedPng;

/// Says that each row starts with the number of its PNG filter.
const PNG_FILTERS: i32 = 15;

/// Writes the objects of one image.
struct ImageWriter<'a> {
    pdf: &'a mut Pdf,
    is_pixelated: bool,
}

/// Takes the square that a PDF paints an image in to the upright image's. The first row is at y = 1 in the former.
pub fn placement(bitmap: &Bitmap) -> Transform {
    let flip = Transform::from_row(1.0, 0.0, 0.0, -1.0, 0.0, 1.0);
    match &bitmap.original {
        Original::Jpeg(jpeg) => upright(jpeg.orientation).pre_concat(flip),
        _ => flip,
    }
}

/// The second id is for the profile of a JPEG, or the alpha of any other image.
pub fn embed(pdf: &mut Pdf, bitmap: &Bitmap, is_pixelated: bool, ids: [Ref; 2]) -> io::Result<()> {
    let mut writer = ImageWriter { pdf, is_pixelated };
    match &bitmap.original {
        Original::Jpeg(jpeg) => writer.embed_jpeg(jpeg, ids),
        Original::OddJpeg { length } => writer.embed_jpeg(&encode_within(&bitmap.pixels, *length)?, ids),
        Original::Png(_) | Original::None => writer.embed_lossless(bitmap, ids)?,
    }
    Ok(())
}

impl ImageWriter<'_> {
    fn embed_jpeg(&mut self, jpeg: &JpegFile, [id, profile_id]: [Ref; 2]) {
        let mut image = self.start(id, &jpeg.bytes, jpeg.size, 8);
        image.filter(Filter::DctDecode);
        let Some(profile) = &jpeg.profile else {
            image.color_space_name(device_space(jpeg.is_grey));
            return;
        };
        image.color_space().icc_based(profile_id);
        image.finish();
        self.pdf.icc_profile(profile_id, profile).n(if jpeg.is_grey { 1 } else { 3 });
    }

    fn embed_lossless(&mut self, bitmap: &Bitmap, [id, mask_id]: [Ref; 2]) -> io::Result<()> {
        let (width, height) = bitmap.pixels.dimensions();
        let mask = (!bitmap.is_opaque()).then_some(mask_id);
        self.embed_png(id, &colours(bitmap)?, [width, height], mask);
        if mask.is_some() {
            let alphas: Vec<_> = bitmap.pixels.pixels().map(|pixel| pixel[3]).collect();
            self.embed_png(mask_id, &PackedPng::from_greys(width, height, &alphas)?, [width, height], None);
        }
        Ok(())
    }

    fn embed_png(&mut self, id: Ref, png: &PackedPng, size: [u32; 2], mask: Option<Ref>) {
        let data = png.contents(b"IDAT").collect::<Vec<_>>().concat();
        let is_rgb = png.colour_type() == Some(ColorType::Rgb);
        let mut image = self.start(id, &data, size, png.depth());
        image.filter(Filter::FlateDecode);
        image
            .insert(Name(b"DecodeParms"))
            .dict()
            .pair(Name(b"Predictor"), PNG_FILTERS)
            .pair(Name(b"Colors"), if is_rgb { 3 } else { 1 })
            .pair(Name(b"BitsPerComponent"), i32::from(png.depth()))
            .pair(Name(b"Columns"), size[0] as i32);
        match png.contents(b"PLTE").next().filter(|_| png.colour_type() == Some(ColorType::Indexed)) {
            Some(palette) => image.color_space().indexed(device_space(false), palette.len() as i32 / 3 - 1, palette),
            None => _ = image.color_space_name(device_space(!is_rgb)),
        }
        if let Some(mask) = mask {
            image.s_mask(mask);
        }
    }

    fn start<'a>(&'a mut self, id: Ref, data: &'a [u8], [width, height]: [u32; 2], depth: u8) -> ImageXObject<'a> {
        let mut image = self.pdf.image_xobject(id, data);
        image
            .width(width as i32)
            .height(height as i32)
            .bits_per_component(depth.into())
            .interpolate(!self.is_pixelated);
        image
    }
}

/// The colours alone, in plain rows. They are the author's own data if that is so.
fn colours(bitmap: &Bitmap) -> io::Result<PackedPng> {
    if let Original::Png(file) = &bitmap.original
        && let Some(png) = PackedPng::from_file(file)
        && matches!(png.colour_type(), Some(ColorType::Grayscale | ColorType::Rgb | ColorType::Indexed))
        && !png.is_interlaced()
    {
        return Ok(png);
    }
    let mut opaque = bitmap.pixels.clone();
    opaque.pixels_mut().for_each(|pixel| pixel[3] = 255);
    PackedPng::from_pixels(&opaque)
}

fn device_space(is_grey: bool) -> Name<'static> {
    Name(if is_grey { b"DeviceGray" } else { b"DeviceRGB" })
}
