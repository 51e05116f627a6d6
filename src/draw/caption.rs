//! Measures and writes the words under a panel.

use super::pen::Pen;
use super::reader::Reader;
use super::style::Style;
use super::text::{CAP_HEIGHT, LEFT, LINE_HEIGHT, Lettering};
use super::theme::Theme;
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::formula::{Focus, TemplatePart};
use crate::picture::Area;
use crate::scene::Caption;
use crate::sim::State;
use crate::vector::vec2;

/// Above, below and beside a caption, in ems.
const MARGIN: f64 = 0.6;
/// From the top of a caption to its first baseline, in ems.
pub const BASELINE: f64 = MARGIN + CAP_HEIGHT;

pub fn height(lines: usize, size: f64) -> f64 {
    size * (2.0 * MARGIN + 0.9 + LINE_HEIGHT * (lines.max(1) - 1) as f64)
}

/// The height that a caption needs, with three digits standing in for each of its values.
pub fn room_for(caption: &Caption, width: f64, pen: &mut Pen) -> f64 {
    let text = &caption.text;
    let words =
        text.template.parts.iter().map(|part| if let TemplatePart::Words(words, _) = part { words } else { "000" });
    let size = text.size.as_constant().map_or(0.0, |size| size.number());
    let lettering = Lettering {
        is_bold: text.bold.as_constant().is_none_or(|bold| bold.is_true()),
        ..Lettering::new(&text.fonts, size, LEFT)
    };
    let wrapped = pen.typesetter.wrap(&words.collect::<String>(), &lettering, width - 2.0 * MARGIN * size);
    height(wrapped.lines().count(), size)
}

pub fn write(pen: &mut Pen, caption: &Caption, area: Area, paper: Rgba, state: &mut State) -> Result<()> {
    let mut read = Reader::new(state, Focus::WORLD);
    let words = read.words(&caption.text.template);
    let mut lettering = read.lettering(&caption.text);
    let colour = caption.fill.as_ref().map_or(Theme::on(paper).ink, |fill| read.value(fill).colour().to_bytes(255.0));
    if !state.found_all()? {
        return Ok(());
    }
    let margin = MARGIN * lettering.size;
    let room = vec2(f64::from(area.width) / pen.scale - 2.0 * margin, f64::from(area.height) / pen.scale);
    let words = pen.typesetter.wrap(&words, &lettering, room.x);
    // A word or a value that is longer than was allowed for makes the letters smaller.
    let needed = vec2(pen.typesetter.width(&words, &lettering), height(words.lines().count(), lettering.size));
    lettering.size *= (room.x / needed.x).min(room.y / needed.y).min(1.0);
    pen.write(
        &words,
        vec2(margin + room.x * lettering.align, BASELINE * lettering.size),
        &lettering,
        &Style::filled(colour),
    );
    Ok(())
}
