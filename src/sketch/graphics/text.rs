//! p5's `text()`: breaks it into lines, places and measures them, and writes them.

use std::sync::Arc;

use super::canvas::Graphics;
use super::fonts::{Baseline, Family, TextWrap};
use super::state::{BoxMode, PaintStyle, ShapePart};
use crate::colour::Rgba;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::pen::{Affine, Bounds, Curves, Stroke};
use crate::picture::{TextWriter, WrittenText};
use crate::text::{Align, FontStyle, GlyphLayer, Lettering};
use crate::vector::{Vec2, vec2};

const MOST_BYTES: usize = 100_000;
/// Hebrew starts here.
const FIRST_RIGHT_TO_LEFT: char = '\u{590}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
/// How far a browser leans a font that has no italic.
const SLANT: f64 = 0.25;

/// Where a text goes: a point, or a box to wrap it in.
#[derive(Clone, Copy)]
pub struct TextBox {
    pub pos: Vec2,
    pub width: Option<f64>,
    pub height: Option<f64>,
}

/// What a measure of a text takes in.
#[derive(Clone, Copy, PartialEq)]
pub enum TextExtent {
    /// The pixels that its letters touch.
    Ink,
    /// Its advance, and the font's ascent and descent.
    Font,
}

/// One line as outlines, from the left end of its baseline.
struct SetLine {
    /// Only once it has been placed.
    words: String,
    glyphs: Vec<(GlyphLayer, Vec2)>,
    width: f64,
}

/// The heights of the present font at its size.
struct Heights {
    ascent: f64,
    descent: f64,
    top: f64,
    /// Only that of a font from a file, which p5 2 centres by its capitals.
    cap_height: Option<f64>,
}

/// A measure of some text, unless no font has one of its characters.
type Measured<T> = Result<T, Diagnostic>;

/// Cuts a text between any two characters that do not belong together.
fn pieces(mut text: &str, belong_together: impl Fn(char, char) -> bool) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let mut pairs = text.chars().zip(text.char_indices().skip(1));
        let end = pairs.find(|(a, (_, b))| !belong_together(*a, *b)).map_or(text.len(), |(_, (at, _))| at);
        let piece;
        (piece, text) = text.split_at(end);
        Some(piece).filter(|piece| !piece.is_empty())
    })
}

impl Graphics {
    fn heights(&self) -> Heights {
        let metrics = self.shared.fonts.borrow().face(&self.state.text).metrics();
        let size = self.state.text.size;
        Heights {
            ascent: (metrics.ascent * size).round(),
            descent: (metrics.descent * size).round(),
            top: metrics.top * size,
            cap_height: metrics
                .cap_height
                .filter(|_| matches!(self.state.text.family, Family::File(_)))
                .map(|ems| ems * size),
        }
    }

    fn set_line(&self, text: &str) -> Measured<SetLine> {
        let settings = &*self.state.text;
        let marked = settings.is_right_to_left.then(|| format!("{RIGHT_TO_LEFT_MARK}{text}"));
        let text = marked.as_deref().unwrap_or(text);
        let mut shelf = self.shared.fonts.borrow_mut();
        let face = shelf.face(settings);
        let (fonts, typesetter) = shelf.for_text(&face, text)?;
        let style = FontStyle { is_bold: settings.is_bold(), ..FontStyle::PLAIN };
        let lettering = Lettering { fonts, size: settings.size, style, align: Align::Left };
        let mut line = SetLine { words: String::new(), glyphs: Vec::with_capacity(text.len()), width: 0.0 };
        let is_spaced = settings.letter_spacing != 0.0 || settings.word_spacing != 0.0;
        // A browser shapes word by word, so nothing is kerned against a space. Only whole lines can run right to left.
        let is_left_to_right = text.chars().all(|letter| letter < FIRST_RIGHT_TO_LEFT);
        let is_one_piece = |a: char, b: char| !is_spaced && (!is_left_to_right || (a != ' ' && b != ' '));
        for piece in pieces(text, is_one_piece) {
            let keep = |layer: &GlyphLayer, at| line.glyphs.push((layer.clone(), at));
            line.width += typesetter.lay_out(piece, vec2(line.width, 0.0), &lettering, keep) + settings.letter_spacing;
            line.width += if piece == " " { settings.word_spacing } else { 0.0 };
        }
        Ok(line)
    }

    fn extent_of(&self, line: &SetLine, extent: TextExtent) -> Bounds {
        if extent == TextExtent::Font {
            let Heights { ascent, descent, .. } = self.heights();
            return Bounds { low: vec2(0.0, -ascent), high: vec2(line.width, descent) };
        }
        let size = self.state.text.size;
        // A browser measures each letter in whole pixels.
        let corners = line.glyphs.iter().flat_map(|(layer, at)| {
            let ink = layer.outline.path.bounds();
            let [left, top, right, bottom] =
                [ink.left(), ink.top(), ink.right(), ink.bottom()].map(|ems| f64::from(ems) * size);
            [*at + vec2(left.floor(), top.floor()), *at + vec2(right.ceil(), bottom.ceil())]
        });
        if line.glyphs.is_empty() { Bounds::at(Vec2::ZERO, Vec2::ZERO) } else { Bounds::around(corners) }
    }

    /// Each line, with the left end of its baseline.
    fn place_lines(&self, text: &str, mut place: TextBox) -> Measured<Vec<(SetLine, Vec2)>> {
        if text.len() > MOST_BYTES {
            let message = format!("this text is past the limit of {} bytes", limits::grouped(MOST_BYTES));
            return Err(Diagnostic::new(message).hint("draw only the part that is on the canvas"));
        }
        let settings = &*self.state.text;
        let mut baseline = settings.baseline;
        let text = text.replace('\t', "  ").replace('\r', "");
        let mut lines: Vec<_> = text.split('\n').map(String::from).collect();
        if let Some(width) = place.width {
            place = self.as_corner(place, width);
            baseline = if baseline == Baseline::Alphabetic { Baseline::Top } else { baseline };
            let wrap = |line: &String| self.wrapped(line, place.width.unwrap_or(width));
            lines = lines.iter().map(wrap).collect::<Measured<Vec<_>>>()?.concat();
        }
        let heights = self.heights();
        if let Some(height) = place.height {
            // p5 1 keeps a line that starts in the box, and p5 2 only one that ends in it.
            let last_height = if self.shared.is_version_1.get() { heights.ascent } else { settings.leading };
            let room = ((height - last_height) / settings.leading + 1.0) as usize;
            lines.truncate(room);
        }
        let spare = place.height.unwrap_or(0.0) - settings.leading * (lines.len() as f64 - 1.0);
        let middle = heights.top - settings.size / 2.0;
        let first = match baseline {
            Baseline::Alphabetic => 0.0,
            Baseline::Top => heights.top,
            Baseline::Center if self.shared.is_version_1.get() => spare / 2.0 + middle,
            Baseline::Center => (spare + heights.cap_height.unwrap_or(heights.ascent - middle)) / 2.0,
            Baseline::Bottom => spare + heights.top - settings.size,
        };
        let placed = |(number, words): (usize, String)| {
            let set = self.set_line(&words)?;
            let line = SetLine { words, ..set };
            let left = (place.width.unwrap_or(0.0) - line.width) * settings.align.share();
            Ok((line, place.pos + vec2(left, first + number as f64 * settings.leading)))
        };
        lines.into_iter().enumerate().map(placed).collect()
    }

    /// A box that was given in the present `rectMode`, by its top left corner.
    fn as_corner(&self, place: TextBox, width: f64) -> TextBox {
        let mode = self.state.rect_mode;
        let no_height = if mode == BoxMode::Corners { place.pos.y } else { 0.0 };
        let bounds = mode.bounds(place.pos, vec2(width, place.height.unwrap_or(no_height)));
        TextBox { pos: bounds.low, width: Some(bounds.size().x), height: place.height.map(|_| bounds.size().y) }
    }

    fn wrapped(&self, text: &str, width: f64) -> Measured<Vec<String>> {
        let by_word = self.state.text.wrap == TextWrap::Word;
        let mut lines = vec![String::new()];
        for piece in text.split_inclusive(|letter| !by_word || letter == ' ') {
            let last = lines.len() - 1;
            let longer = lines[last].clone() + piece;
            // p5 1 counts a space after the last word.
            let ending = if by_word && self.shared.is_version_1.get() { " " } else { "" };
            if !lines[last].is_empty() && self.set_line(&[longer.trim_end(), ending].concat())?.width > width {
                lines.push(piece.into());
            } else {
                lines[last] = longer;
            }
        }
        Ok(lines.iter().map(|line| line.trim().into()).collect())
    }

    /// The box of a text as it would be written.
    pub fn text_bounds(&self, text: &str, place: TextBox, extent: TextExtent) -> Measured<Bounds> {
        let lines = self.place_lines(text, place)?;
        let corners = lines.iter().flat_map(|(line, origin)| {
            let bounds = self.extent_of(line, extent);
            [*origin + bounds.low, *origin + bounds.high]
        });
        Ok(if lines.is_empty() { Bounds::at(place.pos, Vec2::ZERO) } else { Bounds::around(corners) })
    }

    /// The box of each line of a text, from the left end of its baseline.
    pub fn line_bounds(&self, text: &str, extent: TextExtent) -> Measured<Vec<Bounds>> {
        let lines = self.place_lines(text, TextBox { pos: Vec2::ZERO, width: None, height: None })?;
        Ok(lines.iter().map(|(line, _)| self.extent_of(line, extent)).collect())
    }

    /// The outline of each letter.
    pub fn text_outlines(&self, text: &str, place: TextBox) -> Measured<Vec<Curves>> {
        let size = self.state.text.size;
        let lines = self.place_lines(text, place)?;
        let glyphs =
            lines.iter().flat_map(|(line, origin)| line.glyphs.iter().map(|(layer, at)| (layer, *origin + *at)));
        Ok(glyphs.map(|(layer, at)| Curves::from_path(&layer.outline.path, |point| at + point * size)).collect())
    }

    pub fn text(&mut self, text: &str, place: TextBox) -> Measured<()> {
        if self.is_clipping() || self.state.text.size <= 0.0 {
            return Ok(());
        }
        let needs_slant = self.state.text.is_italic && !self.shared.fonts.borrow().face(&self.state.text).is_italic();
        let down = vec2(if needs_slant { -SLANT } else { 0.0 }, 1.0);
        let lines = self.place_lines(text, place)?;
        let words = || lines.iter().map(|(line, _)| line.words.as_str()).collect::<Vec<_>>().join(" ");
        let whole = self.shared.keeps_words.get().then(|| WrittenText::new(&words(), TextWriter::Sketch));
        for (line, origin) in lines {
            let transform = self.state.transform;
            self.pen.set_transform(transform.after(&Affine {
                origin: self.on_whole_pixel(origin),
                down,
                ..Affine::IDENTITY
            }));
            self.write_line(&line, whole.as_ref());
            self.pen.set_transform(transform);
        }
        Ok(())
    }

    /// Chromium puts the baseline of upright text there.
    fn on_whole_pixel(&self, origin: Vec2) -> Vec2 {
        let Affine { across, down, .. } = self.state.transform;
        if across.y != 0.0 || down.y == 0.0 {
            return origin;
        }
        let row = self.pen.pixel(origin).y;
        origin + vec2(0.0, ((row + 0.5).floor() - row) / (down.y * self.size().density))
    }

    /// The outline goes behind the letters.
    fn write_line(&mut self, line: &SetLine, whole: Option<&Arc<WrittenText>>) {
        let size = self.state.text.size;
        if self.state.stroke.is_on && self.state.stroke.is_chosen {
            let edge = Stroke { weight: self.state.weight.min(100.0 * size), ..self.state.line() };
            self.paint(ShapePart::Stroke, |pen, ink| {
                pen.as_part_of(whole, |pen| {
                    for (layer, at) in &line.glyphs {
                        pen.stroke_outline(&layer.outline, *at, size, &Stroke { ink, ..edge });
                    }
                });
            });
        }
        if !self.state.fill.is_on {
            return;
        }
        let own = (!self.state.fill.is_chosen)
            .then(|| std::mem::replace(&mut self.state.fill.paint, PaintStyle::Colour(Rgba::BLACK)));
        self.paint(ShapePart::Fill, |pen, ink| {
            pen.as_part_of(whole, |pen| {
                for (layer, at) in &line.glyphs {
                    pen.fill_outline(&layer.outline, *at, size, layer.tint.map_or(ink, |tint| tint.apply(ink)));
                }
            });
        });
        if let Some(own) = own {
            self.state.fill.paint = own;
        }
    }
}
