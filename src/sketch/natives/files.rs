//! The natives that read a sketch's files, and that make its canvases.

use std::io::Cursor;
use std::sync::Arc;

use base64::Engine;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageReader};
use percent_encoding::percent_decode_str;
use rquickjs::convert::List;
use rquickjs::{Function, TypedArray, Value};

use super::call::{Call, Complaint, NativeFunction, Reply, mistake, refusal};
use super::pixels::canvas_size;
use crate::bitmap::Bitmap;
use crate::image_file;
use crate::sketch::frame::CanvasSize;
use crate::sketch::graphics::{Graphics, bitmap_of};
use crate::sketch::sandbox::{Denial, Sandbox};
use crate::text::Face;
use crate::vector::vec2;

/// No more of the files that a sketch asks for are remembered.
const MOST_LISTED: usize = 10_000;

pub const FUNCTIONS: &[NativeFunction] = &[
    ("readText", |call| call.give(String::from_utf8_lossy(&read(call)?).trim_start_matches('\u{feff}'))),
    ("readBytes", |call| call.give(TypedArray::<u8>::new_copy(call.ctx().clone(), read(call)?)?)),
    // Gives the name by which `textFont` finds it. That is the second argument, or else its family's.
    ("readFont", |call| {
        let bytes = read(call)?;
        let charge = call.host.shared.charge(bytes.len())?;
        let unusable = || {
            refusal(
                format!("`{}` is not a font that can be drawn", call.text(0)),
                "give a .ttf or .otf file with outlines",
            )
        };
        let face = Face::new(bytes).ok_or_else(unusable)?;
        let name = call.value(1).map_or_else(|| face.family().unwrap_or("font").into(), |_| call.text(1));
        call.give(call.host.shared.fonts.borrow_mut().add(face, &name, charge))
    }),
    ("readImage", read_image),
    ("createCanvas", |call| lease(call, new_canvas(call, canvas_size(call)?)?)),
];

/// The file that the first argument names, or the bytes of a `data:` address.
fn read(call: &Call) -> Result<Vec<u8>, Complaint> {
    if !call.value(0).is_some_and(|name| name.is_string()) {
        return Err(mistake("there is no name of a file here", "give its name in quotes"));
    }
    let name = call.text(0);
    if let Some((kind, data)) = name.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
        let data: Vec<_> = percent_decode_str(data).collect();
        let decoded = || base64::engine::general_purpose::STANDARD.decode(&data);
        return if kind.ends_with(";base64") {
            decoded().map_err(|_| mistake("this `data:` address is not base64", "save the file beside the sketch"))
        } else {
            Ok(data)
        };
    }
    let path = call.host.program.sandbox.path_of(&name)?;
    if let Ok(mut files) = call.host.files.lock()
        && files.len() < MOST_LISTED
        && !files.contains(&path)
    {
        files.push(path.clone());
        call.host.program.monitor.iter().for_each(|monitor| monitor.will_read(&path));
    }
    Sandbox::read(&path).map_err(|denial| match denial {
        Denial::Missing(error) => Complaint::Mistake(error),
        Denial::Forbidden(error) => Complaint::Refusal(error),
    })
}

fn new_canvas(call: &Call, size: CanvasSize) -> Result<Graphics, Complaint> {
    // The engine cannot see how much its lost images hold.
    if call.host.shared.allowance.is_half_used() {
        call.ctx().run_gc();
    }
    Ok(Graphics::new(size, &call.host.shared)?)
}

/// A function that gives a canvas's number. The canvas lasts as long as the function does.
fn lease<'js>(call: &Call<'_, 'js>, graphics: Graphics) -> Reply<'js> {
    let lease = call.host.add_canvas(graphics);
    call.give(Function::new(call.ctx().clone(), move || lease.id())?)
}

/// Gives the width, the height, and each picture's lease with its delay in milliseconds.
fn read_image<'js>(call: &Call<'_, 'js>) -> Reply<'js> {
    let file = read(call)?;
    let unusable = |cause: &dyn std::fmt::Display| {
        refusal(
            format!("cannot use the image `{:.80}`: {cause}", call.text(0)),
            "give a PNG, JPEG or GIF file of ordinary size",
        )
    };
    let reader = ImageReader::new(Cursor::new(&file)).with_guessed_format().map_err(|cause| unusable(&cause))?;
    let is_gif = reader.format() == Some(image::ImageFormat::Gif);
    let size_of = |(width, height): (u32, u32)| CanvasSize { units: vec2(width.into(), height.into()), density: 1.0 };
    let mut size = size_of(reader.into_dimensions().map_err(|cause| unusable(&cause))?);
    // This refuses one that is too large before it is decoded.
    drop(new_canvas(call, size)?);
    let mut pictures: Vec<List<(Value, f64)>> = Vec::new();
    let mut add = |bitmap: Arc<Bitmap>, delay: f64| {
        size = size_of(bitmap.pixels.dimensions());
        let mut graphics = new_canvas(call, size)?;
        graphics.show(bitmap);
        pictures.push(List((lease(call, graphics)?, delay)));
        Ok::<_, Complaint>(())
    };
    if is_gif {
        for frame in GifDecoder::new(Cursor::new(&file)).map_err(|cause| unusable(&cause))?.into_frames() {
            let frame =
                frame.ok().filter(|frame| !frame.buffer().is_empty()).ok_or_else(|| unusable(&"it is damaged"))?;
            let delay = std::time::Duration::from(frame.delay()).as_millis() as f64;
            add(bitmap_of(frame.into_buffer()), delay)?;
        }
    } else {
        add(image_file::decode(file).map_err(|cause| unusable(&cause))?.into(), 0.0)?;
    }
    call.give(List((size.units.x, size.units.y, pictures)))
}
