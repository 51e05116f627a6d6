//! The natives that take colours: `fill`, `stroke`, `background` and `tint`, and what `p5.Color` is built on.

use rquickjs::Value;

use super::call::{Call, Complaint, NativeFunction, NativeMethod, Reply, mistake, property, refusal};
use super::shapes::named_setting;
use crate::colour::Rgba;
use crate::picture::Blend;
use crate::sketch::graphics::{ColourMode, ColourSettings, Graphics, ModalColour, PaintStyle, ShapePart};
use crate::words::AnyWord;

/// By a canvas's names for them, which are the values of p5's constants.
const BLENDS: [(&str, Blend); 21] = [
    ("source-over", Blend::Over),
    ("lighter", Blend::Add),
    ("destination-out", Blend::Erase),
    ("destination-over", Blend::Under),
    ("source-atop", Blend::Atop),
    ("xor", Blend::Xor),
    ("darken", Blend::Darken),
    ("lighten", Blend::Lighten),
    ("difference", Blend::Difference),
    ("exclusion", Blend::Exclusion),
    ("multiply", Blend::Multiply),
    ("screen", Blend::Screen),
    ("overlay", Blend::Overlay),
    ("hard-light", Blend::HardLight),
    ("soft-light", Blend::SoftLight),
    ("color-dodge", Blend::Dodge),
    ("color-burn", Blend::Burn),
    ("hue", Blend::Hue),
    ("saturation", Blend::Saturation),
    ("color", Blend::Colour),
    ("luminosity", Blend::Luminosity),
];
/// These clear what a shape does not cover, which no mark can do.
const UNBOUNDED_BLENDS: [&str; 4] = ["source-in", "source-out", "destination-in", "destination-atop"];

pub const COLOURS: &[NativeMethod] = &[
    ("clear", |graphics, call| {
        graphics.clear();
        call.done()
    }),
    ("fill", |graphics, call| choose(graphics, call, ShapePart::Fill)),
    ("stroke", |graphics, call| choose(graphics, call, ShapePart::Stroke)),
    ("noFill", |graphics, call| {
        graphics.state.fill.is_on = false;
        call.done()
    }),
    ("noStroke", |graphics, call| {
        graphics.state.stroke.is_on = false;
        call.done()
    }),
    ("colorMode", colour_mode),
    ("blendMode", blend_mode),
    ("erase", |graphics, call| {
        let strength = |place: usize| Some(call.optional(place).unwrap_or(255.0) as u8);
        graphics.state.fill.erasure = strength(0);
        graphics.state.stroke.erasure = strength(1);
        call.done()
    }),
    ("noErase", |graphics, call| {
        graphics.state.fill.erasure = None;
        graphics.state.stroke.erasure = None;
        call.done()
    }),
];

/// For `colour.js`. A colour is a list of its mode, its four shares and its bytes.
pub const BY_ID: &[NativeMethod] = &[
    ("readColour", |graphics, call| {
        let colour = match call.value(0).filter(|first| first.is_string() && call.count() < 3) {
            Some(_) => {
                let text = call.text(0);
                Rgba::from_css(&text)
                    .map(ModalColour::from)
                    .or_else(|| from_hsb(&text))
                    .ok_or_else(|| unknown_colour(call))?
            }
            None => from_numbers(&graphics.state.colours, call),
        };
        give_colour(call, colour, colour.given_bytes(graphics.shared.is_version_1.get()))
    }),
    ("colourRanges", |graphics, call| {
        let ranges = graphics.state.colours.ranges(call.word(0).unwrap_or(ColourMode::Rgb));
        call.give(ranges.map(|range| range[1]).to_vec())
    }),
];

/// A mode, the four shares of a colour in it, and the mode that it is wanted in.
pub const FUNCTIONS: &[NativeFunction] = &[("convertColour", |call| {
    let [from, to] = [0, 5].map(|place| call.word(place).unwrap_or(ColourMode::Rgb));
    let colour = ModalColour { mode: from, shares: [1, 2, 3, 4].map(|place| call.number(place)) };
    give_colour(call, colour.in_mode(to), colour.rounded_bytes())
})];

fn give_colour<'js>(call: &Call<'_, 'js>, colour: ModalColour, bytes: Rgba) -> Reply<'js> {
    let [first, second, third, alpha] = colour.shares;
    call.give(rquickjs::convert::List((colour.mode.word(), first, second, third, alpha, i32::from_le_bytes(bytes.0))))
}

fn unknown_colour(call: &Call) -> Complaint {
    mistake(format!("`{}` is not a colour", call.text(0)), "give a CSS colour, such as \"skyblue\" or \"#87ceeb\"")
}

/// The colour that a call's arguments give. p5 2 ignores a text that is none, and p5 1 takes it for white.
#[inline]
pub fn bytes_of(graphics: &Graphics, call: &Call) -> Option<Rgba> {
    let is_version_1 = graphics.shared.is_version_1.get();
    match call.value(0).filter(|first| !first.is_number()) {
        Some(first) if first.is_string() && call.count() < 3 => {
            let text = call.text(0);
            Rgba::from_css(&text)
                .or_else(|| is_version_1.then(|| from_hsb(&text).map_or(Rgba::WHITE, ModalColour::rounded_bytes)))
        }
        Some(first) if let Some(bytes) = first.as_object().and_then(|colour| property(colour, "_bytes")) => {
            bytes.as_number().map(|bytes| Rgba((bytes as i32).to_le_bytes()))
        }
        _ => Some(from_numbers(&graphics.state.colours, call).given_bytes(is_version_1)),
    }
}

#[inline]
fn from_numbers(settings: &ColourSettings, call: &Call) -> ModalColour {
    if call.value(0).as_ref().is_some_and(Value::is_array) {
        return settings.read(&call.numbers(0, 4));
    }
    let mut count = call.count().min(4);
    if call.host.shared.is_version_1.get() && count.is_multiple_of(2) && count > 0 && call.value(count - 1).is_none() {
        count -= 1;
    }
    settings.read(&std::array::from_fn::<_, 4, _>(|place| call.number(place))[..count])
}

/// p5's own `hsb(120, 50%, 50%)`, which a canvas does not know.
fn from_hsb(text: &str) -> Option<ModalColour> {
    let parts = text.trim().strip_prefix("hsb")?.trim_start_matches('a').strip_prefix('(')?.strip_suffix(')')?;
    let numbers = parts.split(',').map(|part| part.trim().trim_end_matches('%').parse().ok());
    let mut settings = ColourSettings::default();
    settings.mode = ColourMode::Hsb;
    Some(settings.read(&numbers.collect::<Option<Vec<f64>>>()?))
}

#[inline]
fn choose<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, part: ShapePart) -> Reply<'js> {
    if call.count() == 0 {
        let PaintStyle::Colour(colour) = graphics.state.style(part).paint else { return call.give(()) };
        return call.give(css_text(colour));
    }
    let colour = bytes_of(graphics, call);
    let style = graphics.state.style_mut(part);
    style.is_on = true;
    style.is_chosen = true;
    if let Some(colour) = colour {
        style.paint = PaintStyle::Colour(colour);
        style.erasure = style.erasure.map(|_| colour.alpha());
    }
    call.done()
}

pub fn css_text(Rgba([red, green, blue, alpha]): Rgba) -> String {
    let opaque = format!("#{red:02x}{green:02x}{blue:02x}");
    if alpha == 255 { opaque } else { format!("{opaque}{alpha:02x}") }
}

fn colour_mode<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    let settings = &mut graphics.state.colours;
    let Some(mode) = call.word(0) else { return call.give(settings.mode.word()) };
    settings.mode = mode;
    let range_at = |place: usize| match call.numbers(place, 2)[..] {
        [low, high] => [low, high],
        _ => [0.0, call.number(place)],
    };
    match call.count() {
        2 => (0..4).for_each(|part| settings.set_range(part, range_at(1))),
        count @ 4.. => (0..count.min(5) - 1).for_each(|part| settings.set_range(part, range_at(part + 1))),
        _ => {}
    }
    call.give(mode.word())
}

pub fn blend_mode<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    let state = &mut graphics.state;
    match call.text(0).as_str() {
        "" if state.replaces => return call.give("copy"),
        "copy" => (state.blend, state.replaces) = (Blend::Over, true),
        "normal" => (state.blend, state.replaces) = (Blend::Over, false),
        name if UNBOUNDED_BLENDS.contains(&name) => {
            return Err(refusal(
                format!("the blend mode `{name}` cannot be drawn"),
                "use clip(), or an image's mask()",
            ));
        }
        name => {
            state.replaces &= BLENDS.iter().all(|blend| blend.0 != name);
            return named_setting(call, &mut state.blend, &BLENDS);
        }
    }
    call.done()
}
