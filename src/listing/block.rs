//! Lays lines of code out on a card, once, and writes them.

use super::colours::CodeColours;
use super::excerpt::CodeLine;
use super::syntax::CodeRole;
use crate::colour::Rgba;
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Ink, Pen, Style};
use crate::text::{Align, FontStyle, Fonts, Lettering, TextBlock, Typesetter};
use crate::vector::{Vec2, vec2};

// These are in ems.
const LINE_PITCH: f64 = 1.45;
/// From the top of a line to its baseline.
const BASELINE: f64 = 1.02;
/// Between the card's edge and its lines.
const PADDING: Vec2 = vec2(0.85, 0.55);
/// Between the line numbers and the code.
const GUTTER: f64 = 1.0;
const CORNER_RADIUS: f64 = 0.4;
/// The width of the bar that starts a highlight, which shows even where its tint is lost in print.
const BAR_WIDTH: f64 = 0.3;

/// Lines of code that are ready to write. Its places are from the top left corner of its card.
pub struct Listing {
    lines: Vec<ShapedLine>,
    first_number: usize,
    /// The height of its letters.
    em: f64,
    /// Where the line numbers end.
    numbers_edge: f64,
}

/// One line, once it has been shaped.
struct ShapedLine {
    numeral: Option<TextBlock>,
    text: String,
    /// Each with the x where it starts.
    pieces: Vec<(f64, TextBlock, CodeRole)>,
    end: f64,
}

/// What a block is painted with.
pub struct CodeInks {
    pub card: Style,
    pub colours: CodeColours,
    /// It has the alpha and the blend mode of the whole.
    pub white: Ink,
}

impl Listing {
    /// There is at least one line.
    pub fn new(lines: &[CodeLine], has_numbers: bool, fonts: &Fonts, em: f64) -> Self {
        let mut typesetter = Typesetter::default();
        let lettering = |style, align| Lettering { style: FontStyle::MONO | style, ..Lettering::new(fonts, em, align) };
        let column = typesetter.width("0", &lettering(FontStyle::PLAIN, Align::Left));
        let digits = lines[lines.len() - 1].number.to_string().len();
        let numbers_edge = PADDING.x * em + digits as f64 * column;
        let margin = if has_numbers { numbers_edge + GUTTER * em } else { PADDING.x * em };
        let set = |line: &CodeLine| {
            let mut end = margin + line.indent as f64 * column;
            let mut pieces = Vec::new();
            for (text, role) in &line.pieces {
                let block = typesetter.set(text.as_str(), &lettering(style_of(*role), Align::Left));
                let width = block.width();
                pieces.push((end, block, *role));
                end += width;
            }
            let numeral = has_numbers
                .then(|| typesetter.set(line.number.to_string(), &lettering(FontStyle::PLAIN, Align::Right)));
            ShapedLine { numeral, text: line.text(), pieces, end }
        };
        Self { first_number: lines[0].number, lines: lines.iter().map(set).collect(), em, numbers_edge }
    }

    /// That of its card.
    pub fn size(&self) -> Vec2 {
        vec2(self.width().ceil(), self.top_of(self.lines.len() as f64) + self.top_of(0.0))
    }

    fn width(&self) -> f64 {
        self.lines.iter().map(|line| line.end).fold(0.0, f64::max) + PADDING.x * self.em
    }

    /// With its letters this many times as large, or smaller, it fits in `room` however its lengths are rounded.
    pub fn scale_to_fit(&self, room: Vec2) -> f64 {
        let rows = self.lines.len() as f64;
        let height = (2.0 * PADDING.y + rows * LINE_PITCH) * self.em;
        (room.x.floor() / self.width()).min((room.y - (rows + 2.0) / 2.0) / height)
    }

    pub fn widest_line(&self) -> usize {
        let widest = (self.first_number..).zip(&self.lines).max_by(|a, b| a.1.end.total_cmp(&b.1.end));
        widest.map_or(self.first_number, |(number, _)| number)
    }

    /// The row of a line's number, from 0, if it is among these. A fraction lies between two rows.
    pub fn row_of(&self, number: f64) -> Option<f64> {
        let row = number - self.first_number as f64;
        (0.0..=(self.lines.len() - 1) as f64).contains(&row).then_some(row)
    }

    /// Lines are whole pixels apart, so that all are equally sharp.
    fn top_of(&self, row: f64) -> f64 {
        (PADDING.y * self.em).round() + row * (LINE_PITCH * self.em).round()
    }

    pub fn write(&self, pen: &mut Pen, corner: Vec2, highlighted_row: Option<f64>, inks: &CodeInks) {
        let card = Bounds::at(corner, self.size());
        rect(pen, card, CORNER_RADIUS * self.em, &Style { stroke: None, ..inks.card });
        if let Some(row) = highlighted_row {
            let [top, bottom] = [row, row + 1.0].map(|row| corner.y + self.top_of(row));
            for (width, colour) in [(card.size().x, inks.colours.band), (BAR_WIDTH * self.em, inks.colours.plain)] {
                pen.fill_rect(Bounds::at(vec2(corner.x, top), vec2(width, bottom - top)), inks.ink(colour));
            }
        }
        if let Some(border) = inks.card.stroke {
            let style = Style { fill: None, stroke: Some(border) };
            rect(pen, card.grown(-border.weight / 2.0), CORNER_RADIUS * self.em - border.weight / 2.0, &style);
        }
        let place = |x: f64, row: usize| corner + vec2(x, (self.top_of(row as f64) + BASELINE * self.em).round());
        // The numbers come first, so that the code can be copied from a PDF without them.
        for (row, numeral) in self.lines.iter().filter_map(|line| line.numeral.as_ref()).enumerate() {
            numeral.write(pen, place(self.numbers_edge, row), &Style::filled(inks.ink(inks.colours.comment)));
        }
        for (row, line) in self.lines.iter().enumerate() {
            let write_pieces = |pen: &mut Pen| {
                for (x, block, role) in &line.pieces {
                    block.write(pen, place(*x, row), &Style::filled(inks.ink(inks.colours.of(*role))));
                }
            };
            pen.in_text(self.em, || line.text.clone(), write_pieces);
        }
    }
}

impl CodeInks {
    fn ink(&self, colour: Rgba) -> Ink {
        Ink { paint: colour.with_alpha(self.white.paint.colour().alpha()).into(), ..self.white }
    }
}

/// These tell keywords and comments apart in gray.
fn style_of(role: CodeRole) -> FontStyle {
    match role {
        CodeRole::Keyword => FontStyle::BOLD,
        CodeRole::Comment => FontStyle::ITALIC,
        _ => FontStyle::PLAIN,
    }
}
