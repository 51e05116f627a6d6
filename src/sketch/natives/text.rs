//! The natives that write and measure text, and that choose its font.

use std::rc::Rc;

use tiny_skia::{PathSegment, Point};

use super::call::{Call, NativeMethod, Reply, mistake, number_of};
use crate::pen::Bounds;
use crate::sketch::graphics::{Graphics, TextBox, TextExtent, TextSettings};
use crate::words::AnyWord;

/// By `is_italic`, and then by whether it is bold.
const STYLES: [[&str; 2]; 2] = [["normal", "bold"], ["italic", "bold italic"]];
const BOLD: f64 = 700.0;

pub const TEXT: &[NativeMethod] = &[
    ("text", |graphics, call| {
        if call.value(0).is_none() && !graphics.shared.is_version_1.get() {
            return Err(mistake("the text is undefined", "give it a value before it is drawn"));
        }
        graphics.text(&call.text(0), text_box(call))?;
        call.done()
    }),
    ("textSize", |graphics, call| {
        let old = graphics.state.text.size;
        let Some(size) = pixels(call, old) else { return call.give(old) };
        let spacing = if graphics.shared.is_version_1.get() { 1.25 } else { 1.275 };
        let text = settings(graphics);
        text.size = size;
        if !text.is_leading_chosen {
            text.leading = size * spacing;
        }
        call.done()
    }),
    ("textLeading", |graphics, call| {
        let Some(leading) = call.finite(0) else { return call.give(graphics.state.text.leading) };
        let text = settings(graphics);
        text.leading = leading;
        text.is_leading_chosen = true;
        call.done()
    }),
    ("textAlign", |graphics, call| {
        let text = settings(graphics);
        if call.count() == 0 {
            let both = rquickjs::Object::new(call.ctx().clone())?;
            both.set("horizontal", text.align.word())?;
            both.set("vertical", text.baseline.word())?;
            return call.give(both);
        }
        text.align = call.word(0).unwrap_or(text.align);
        text.baseline = call.word(1).unwrap_or(text.baseline);
        call.done()
    }),
    ("textStyle", |graphics, call| {
        let text = settings(graphics);
        let style = call.text(0);
        if STYLES.as_flattened().contains(&style.as_str()) {
            text.is_italic = style.contains("italic");
            text.weight = style.contains("bold").then_some(BOLD);
        }
        if call.count() == 0 {
            call.give(STYLES[usize::from(text.is_italic)][usize::from(text.is_bold())])
        } else {
            call.done()
        }
    }),
    ("textWeight", |graphics, call| match (call.finite(0), graphics.state.text.weight) {
        (None, None) => call.give("normal"),
        (None, Some(weight)) => call.give(weight),
        (weight, _) => {
            settings(graphics).weight = weight;
            call.done()
        }
    }),
    ("textWrap", |graphics, call| {
        let old = graphics.state.text.wrap.word();
        call.setting(&mut settings(graphics).wrap, call.word(0), old)
    }),
    ("textWidth", |graphics, call| widest(graphics, call, tight(graphics), |line| line.size().x)),
    ("fontWidth", |graphics, call| widest(graphics, call, TextExtent::Font, |line| line.size().x)),
    ("textAscent", |graphics, call| widest(graphics, call, tight_if_given(graphics, call), |line| -line.low.y)),
    ("textDescent", |graphics, call| widest(graphics, call, tight_if_given(graphics, call), |line| line.high.y)),
    ("fontAscent", |graphics, call| widest(graphics, call, TextExtent::Font, |line| -line.low.y)),
    ("fontDescent", |graphics, call| widest(graphics, call, TextExtent::Font, |line| line.high.y)),
    ("textBounds", |graphics, call| bounds(graphics, call, TextExtent::Ink)),
    ("fontBounds", |graphics, call| bounds(graphics, call, TextExtent::Font)),
];

/// For `font.js` and `context.js`.
pub const BY_ID: &[NativeMethod] = &[
    ("fontName", |graphics, call| {
        let name = call.text(0);
        if call.count() > 0 && name != graphics.state.text.font_name {
            let family = graphics.shared.fonts.borrow().family(&name)?;
            let text = settings(graphics);
            text.family = family;
            text.font_name = name;
        }
        call.give(graphics.state.text.font_name.as_str())
    }),
    ("textDirection", |graphics, call| {
        let old = if graphics.state.text.is_right_to_left { "rtl" } else { "inherit" };
        let new = call.one_of(0, [("rtl", true), ("ltr", false), ("inherit", false)]);
        call.setting(&mut settings(graphics).is_right_to_left, new, old)
    }),
    ("letterSpacing", |graphics, call| {
        let TextSettings { letter_spacing, size, .. } = *graphics.state.text;
        call.setting(&mut settings(graphics).letter_spacing, pixels(call, size), format!("{letter_spacing}px"))
    }),
    ("wordSpacing", |graphics, call| {
        let TextSettings { word_spacing, size, .. } = *graphics.state.text;
        call.setting(&mut settings(graphics).word_spacing, pixels(call, size), format!("{word_spacing}px"))
    }),
    // Each step of each letter, as the numbers of its points. A step with none closes a contour.
    ("textOutlines", |graphics, call| {
        let letters = graphics.text_outlines(&call.text(0), text_box(call))?;
        let paths: Vec<_> = letters.iter().filter_map(|letter| letter.to_path(|point| point)).collect();
        let numbers =
            |points: &[Point]| points.iter().flat_map(|point| [point.x, point.y]).map(f64::from).collect::<Vec<_>>();
        let step = |segment: PathSegment| match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => numbers(&[to]),
            PathSegment::QuadTo(control, to) => numbers(&[control, to]),
            PathSegment::CubicTo(first, second, to) => numbers(&[first, second, to]),
            PathSegment::Close => Vec::new(),
        };
        call.give(paths.iter().flat_map(|path| path.segments().map(step)).collect::<Vec<_>>())
    }),
];

fn settings(graphics: &mut Graphics) -> &mut TextSettings {
    Rc::make_mut(&mut graphics.state.text)
}

fn text_box(call: &Call) -> TextBox {
    TextBox { pos: call.point(1), width: call.finite(3), height: call.finite(4) }
}

/// A number, or a CSS length such as `"32px"` or `"2em"`.
fn pixels(call: &Call, em: f64) -> Option<f64> {
    let length = call.value(0)?;
    let with_unit = || {
        let text = call.text(0);
        let units = [("px", 1.0), ("pt", 4.0 / 3.0), ("rem", 16.0), ("em", em), ("%", em / 100.0)];
        units.into_iter().find_map(|(unit, size)| Some(text.trim().strip_suffix(unit)?.parse::<f64>().ok()? * size))
    };
    Some(number_of(&length)).filter(|length| length.is_finite()).or_else(with_unit).filter(|length| length.is_finite())
}

/// p5 2 measures the ink of a text, and p5 1 its advance.
fn tight(graphics: &Graphics) -> TextExtent {
    if graphics.shared.is_version_1.get() { TextExtent::Font } else { TextExtent::Ink }
}

fn tight_if_given(graphics: &Graphics, call: &Call) -> TextExtent {
    if call.text(0).is_empty() { TextExtent::Font } else { tight(graphics) }
}

/// The greatest of some measure over the lines of a text.
fn widest<'js>(
    graphics: &Graphics,
    call: &Call<'_, 'js>,
    extent: TextExtent,
    measure: fn(Bounds) -> f64,
) -> Reply<'js> {
    call.give(graphics.line_bounds(&call.text(0), extent)?.into_iter().map(measure).fold(f64::MIN, f64::max))
}

fn bounds<'js>(graphics: &Graphics, call: &Call<'_, 'js>, extent: TextExtent) -> Reply<'js> {
    let bounds = graphics.text_bounds(&call.text(0), text_box(call), extent)?;
    call.record(&[("x", bounds.low.x), ("y", bounds.low.y), ("w", bounds.size().x), ("h", bounds.size().y)])
}
