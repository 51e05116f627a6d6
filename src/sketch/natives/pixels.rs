//! The natives for images and pixels: drawing one canvas on another, and reading and changing what is on one.

use base64::Engine;
use image::RgbaImage;
use rquickjs::ArrayBuffer;

use super::call::{Call, Complaint, NativeMethod, Reply, busy, mistake, refusal};
use super::colours::{bytes_of, css_text};
use super::shapes::box_mode;
use crate::colour::Rgba;
use crate::limits::{self, grouped};
use crate::pen::{Affine, Bounds};
use crate::pixel_ops::{self, Filter};
use crate::sketch::frame::CanvasSize;
use crate::sketch::graphics::{Graphics, ImageFit, ImageSource, PaintStyle, bitmap_of};
use crate::vector::{Vec2, vec2};

pub const IMAGES: &[NativeMethod] = &[
    ("background", |graphics, call| {
        if call.value(0).is_some_and(|first| first.is_object()) && call.canvas(0).is_some() {
            return image_background(graphics, call);
        }
        // A canvas ignores a text that is no colour, and so paints with the fill.
        match (bytes_of(graphics, call), &graphics.state.fill.paint) {
            (Some(colour), _) | (None, &PaintStyle::Colour(colour)) => graphics.background(colour),
            (None, PaintStyle::Gradient(..)) => {}
        }
        call.done()
    }),
    ("image", image),
    ("imageMode", |graphics, call| box_mode(call, &mut graphics.state.image_mode)),
    ("tint", |graphics, call| {
        if call.count() == 0 {
            return call.give(graphics.state.tint.map(css_text));
        }
        graphics.state.tint = bytes_of(graphics, call).or(graphics.state.tint);
        call.done()
    }),
    ("noTint", |graphics, call| {
        graphics.state.tint = None;
        call.done()
    }),
    ("smooth", |graphics, call| {
        graphics.state.smooths_images = true;
        call.done()
    }),
    ("noSmooth", |graphics, call| {
        graphics.state.smooths_images = false;
        call.done()
    }),
];

/// For `canvas.js`, `pixels.js` and `context.js`.
pub const BY_ID: &[NativeMethod] = &[
    // A size, and whether this is the sketch's own canvas.
    ("resize", |graphics, call| {
        let size = canvas_size(call)?;
        graphics.resize(size)?;
        let [width, height] = size.pixels();
        if call.flag(3) && width * height > limits::SKETCH_PIXELS {
            let most = grouped(limits::SKETCH_PIXELS);
            let message = format!("a canvas of {width} x {height} is past the limit of {most} pixels");
            return Err(refusal(message, "make the canvas smaller, and the figure sharper with --scale"));
        }
        call.done()
    }),
    ("isInDegrees", |graphics, call| {
        let old = graphics.is_in_degrees;
        call.setting(&mut graphics.is_in_degrees, (call.count() > 0).then(|| call.flag(0)), old)
    }),
    ("resetSettings", |graphics, call| {
        graphics.reset_settings(call.flag(0));
        call.done()
    }),
    // The source, the corner and the size of a part of it, and those of its place.
    ("copy", |graphics, call| {
        let [part, place] =
            [1, 5].map(|first| Bounds::around([call.point(first), call.point(first) + call.point(first + 2)]));
        let is_finite = (1..9).all(|place| call.finite(place).is_some());
        with_source(graphics, call, |graphics, source, _| {
            if is_finite {
                graphics.image(source, part, place, Rgba::WHITE);
            }
        })
    }),
    ("pixelAt", |graphics, call| {
        let pos = call.point(0) * graphics.size().density;
        let [width, height] = graphics.size().pixels().map(f64::from);
        let is_inside = (0.0..width).contains(&pos.x) && (0.0..height).contains(&pos.y);
        let Rgba(bytes) = if is_inside { graphics.backing().pixel(pos.x as u32, pos.y as u32) } else { Rgba::CLEAR };
        call.give(bytes.to_vec())
    }),
    ("readPixels", |graphics, call| {
        call.give(ArrayBuffer::new_copy(call.ctx().clone(), graphics.backing().pixels().as_raw())?)
    }),
    ("writePixels", write_pixels),
    // The kind, its number, and whether it is a canvas's, which p5 2 works out in other ways.
    ("filter", |graphics, call| {
        let filter = match (call.text(0).as_str(), call.finite(1)) {
            ("threshold", level) => Filter::Threshold(level.unwrap_or(0.5)),
            ("gray", _) => Filter::Gray,
            ("opaque", _) => Filter::Opaque,
            ("invert", _) => Filter::Invert,
            ("posterize", levels) => Filter::Posterize(levels.unwrap_or(4.0)),
            ("blur", radius) => Filter::Blur(radius.unwrap_or(if call.flag(2) { 3.0 } else { 0.0 })),
            ("erode", _) => Filter::Erode,
            ("dilate", _) => Filter::Dilate,
            _ => {
                let cure = "choose from THRESHOLD, GRAY, OPAQUE, INVERT, POSTERIZE, BLUR, ERODE and DILATE";
                return Err(refusal("this filter cannot be drawn", cure));
            }
        };
        let apply = if call.flag(2) { pixel_ops::filter_canvas } else { pixel_ops::filter };
        graphics.change_pixels(|pixels| apply(pixels, filter));
        call.done()
    }),
    ("mask", |graphics, call| {
        with_source(graphics, call, |graphics, source, _| {
            let mask = match source {
                ImageSource::Itself => graphics.backing().bitmap(false),
                ImageSource::Other(other) => other.backing().bitmap(false),
            };
            graphics.change_pixels(|pixels| pixel_ops::mask(pixels, &mask.pixels));
        })
    }),
    ("resample", |graphics, call| {
        let old = graphics.backing().bitmap(false);
        graphics.resize(canvas_size(call)?)?;
        let size = graphics.backing().size();
        let is_same = <[u32; 2]>::from(old.pixels.dimensions()) == size;
        graphics.show(if is_same { old } else { bitmap_of(pixel_ops::resize(&old.pixels, size)) });
        call.done()
    }),
];

/// A width, a height and a pixel density.
pub fn canvas_size(call: &Call) -> Result<CanvasSize, Complaint> {
    let size = CanvasSize { units: call.point(0), density: call.optional(2).unwrap_or(1.0) };
    if size.units.x >= 0.0 && size.units.y >= 0.0 && size.density > 0.0 && size.density.is_finite() {
        return Ok(size);
    }
    let message = format!("a canvas cannot be {} x {} at a density of {}", size.units.x, size.units.y, size.density);
    Err(mistake(message, "give a width and a height in pixels"))
}

/// Does some work with the canvas that the first argument names, and with its size.
fn with_source<'js>(
    graphics: &mut Graphics,
    call: &Call<'_, 'js>,
    work: impl FnOnce(&mut Graphics, ImageSource, Vec2),
) -> Reply<'js> {
    let Some(source) = call.canvas(0) else {
        return Err(match call.value(0) {
            Some(value) if value.is_promise() => {
                mistake("this image is still a promise", "write `await loadImage(...)`, in `async function setup()`")
            }
            Some(value) if value.is_object() => refusal(
                "this cannot be drawn as an image",
                "give what loadImage(), createImage() or createGraphics() gave",
            ),
            _ => {
                mistake("there is no image here", "load it before it is drawn, with `await loadImage(...)` in setup()")
            }
        });
    };
    if std::ptr::eq(source.as_ptr(), graphics) {
        let size = graphics.size().units;
        work(graphics, ImageSource::Itself, size);
    } else {
        let mut other = source.try_borrow_mut().map_err(|_| busy())?;
        let size = other.size().units;
        work(graphics, ImageSource::Other(&mut other), size);
    }
    call.done()
}

fn image<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    // As in p5, a size of 0 is no size.
    let pair = |first: usize, otherwise: Vec2| {
        let given = |place: usize| call.optional(place).filter(|number| *number != 0.0 && !number.is_nan());
        vec2(given(first).unwrap_or(otherwise.x), given(first + 1).unwrap_or(otherwise.y))
    };
    let share = |place: usize| {
        call.one_of(place, [("left", 0.0), ("top", 0.0), ("right", 1.0), ("bottom", 1.0)]).unwrap_or(0.5)
    };
    with_source(graphics, call, |graphics, source, whole| {
        let size = pair(3, whole);
        let mut part = Bounds::at(pair(5, Vec2::ZERO), pair(7, whole));
        let mut place = graphics.state.image_mode.bounds(call.point(1), vec2(size.x.abs(), size.y.abs()));
        if let Some(fit) = call.word::<ImageFit>(9) {
            [part, place] = fit.apply(part, place, vec2(share(10), share(11)));
        }
        if call.point(1).is_finite() {
            graphics.image(source, part, place, graphics.state.tint.unwrap_or(Rgba::WHITE));
        }
    })
}

/// `background(image, alpha)`
fn image_background<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    with_source(graphics, call, |graphics, source, whole| {
        let place = graphics.state.image_mode.bounds(Vec2::ZERO, graphics.size().units);
        let tint = graphics.state.tint.unwrap_or(Rgba::WHITE);
        let tint = tint.with_alpha(call.optional(1).map_or(tint.alpha(), |alpha| alpha as u8));
        let draw = |graphics: &mut Graphics| graphics.image(source, Bounds::at(Vec2::ZERO, whole), place, tint);
        graphics.with_settings(|state| state.transform = Affine::IDENTITY, draw);
    })
}

/// The bytes in base64, their width, where they go, and then the part of them to write.
fn write_pixels<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    let text = call.value(0).and_then(rquickjs::Value::into_string).map(|text| text.to_cstring()).transpose()?;
    let bytes = text.and_then(|text| base64::engine::general_purpose::STANDARD.decode(text.as_bytes()).ok());
    let width = (call.number(1) as u32).max(1);
    let new = bytes.and_then(|bytes| RgbaImage::from_raw(width, (bytes.len() / 4 / width as usize) as u32, bytes));
    let Some(new) = new.filter(|new| new.height() > 0) else { return call.done() };
    let [x, y] = [2, 3].map(|place| call.number(place) as i64);
    let [left, top, width, height] = [4, 5, 6, 7].map(|place| call.number(place) as u32);
    let is_whole = [x, y] == [0, 0] && [left, top] == [0, 0] && width >= new.width() && height >= new.height();
    if is_whole && graphics.backing().size() == [new.width(), new.height()] {
        graphics.show(bitmap_of(new));
    } else {
        let part = image::imageops::crop_imm(&new, left, top, width, height).to_image();
        let [x, y] =
            [x.saturating_add(left.into()), y.saturating_add(top.into())].map(|at| at.clamp(-1 << 31, 1 << 31));
        graphics.change_pixels(|pixels| image::imageops::replace(pixels, &part, x, y));
    }
    call.done()
}
