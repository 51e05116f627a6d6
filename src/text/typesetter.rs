//! Sets a text: lines up its words and its maths, in the order of their directions, and wraps it.

use std::ops::Range;

use unicode_bidi::Level;

use super::bidi;
use super::block::{Align, BlockBuilder, TextBlock};
use super::clusters::{LINE_SEPARATOR, paragraphs, split_ranges};
use super::font_style::FontStyle;
use super::fonts::Fonts;
use super::glyph::GlyphLayer;
use super::maths::MathsCache;
use super::paragraphs::ParagraphCache;
use super::prose::{Prose, ProseSpan, SpanContent};
use super::wrap::wrap;
use crate::colour::Rgba;
use crate::pen::{Pen, Style};
use crate::vector::Vec2;

/// How many runs and placed outlines a typesetter keeps before it starts afresh.
const MOST_KEPT: usize = 1 << 18;
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';

/// The fonts, size, style and alignment of a text.
#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub fonts: &'a Fonts,
    pub size: f64,
    pub style: FontStyle,
    pub align: Align,
}

impl<'a> Lettering<'a> {
    pub const fn new(fonts: &'a Fonts, size: f64, align: Align) -> Self {
        Self { fonts, size, style: FontStyle::PLAIN, align }
    }
}

/// The words under a panel, as they read in one frame.
pub struct Caption<'a> {
    pub words: Prose,
    pub lettering: Lettering<'a>,
    /// By default, one that stands out against the page.
    pub colour: Option<Rgba>,
}

/// A stretch of a line that has one direction, and is in one span or in none.
struct LinePiece<'a> {
    range: Range<usize>,
    level: Level,
    span: Option<&'a ProseSpan>,
}

/// Sets texts, and keeps what it has shaped and laid out for the next frame.
#[derive(Default)]
pub struct Typesetter {
    paragraphs: ParagraphCache,
    maths: MathsCache,
}

impl Typesetter {
    /// One that sets digits as a browser does, though a changing number may then shake.
    pub fn kerning_digits() -> Self {
        Self { paragraphs: ParagraphCache::kerning_digits(), ..Self::default() }
    }

    pub fn set(&mut self, prose: impl Into<Prose>, lettering: &Lettering) -> TextBlock {
        if self.paragraphs.load() + self.maths.load > MOST_KEPT {
            *self = if self.paragraphs.kerns_digits { Self::kerning_digits() } else { Self::default() };
        }
        let prose = prose.into();
        let mut block = BlockBuilder::new(lettering.align);
        for paragraph in paragraphs(&prose.text) {
            if prose.spans_in(paragraph.clone()).is_empty() {
                self.paragraphs.add(&mut block, &prose.text[paragraph], lettering.fonts, lettering.style);
                block.end_line();
            } else {
                self.add_mixed(&mut block, &prose, paragraph, lettering);
            }
        }
        block.finish(prose, lettering.size)
    }

    /// The width of the longest line.
    pub fn width(&mut self, text: impl Into<Prose>, lettering: &Lettering) -> f64 {
        self.set(text, lettering).width()
    }

    /// Writes with the first baseline through `pos`.
    pub fn write(&mut self, pen: &mut Pen, text: impl Into<Prose>, pos: Vec2, lettering: &Lettering, style: &Style) {
        self.set(text, lettering).write(pen, pos, style);
    }

    /// The text with more line breaks, so that it fits `width` if each of its characters and formulas does.
    pub fn wrap(&mut self, prose: &Prose, lettering: &Lettering, width: f64) -> Prose {
        wrap(prose, width, &mut |piece| self.width(piece, lettering))
    }

    /// Visits each outline of plain, upright words, with its origin. It gives their width.
    pub fn lay_out(
        &mut self,
        words: &str,
        pos: Vec2,
        lettering: &Lettering,
        mut visit: impl FnMut(&GlyphLayer, Vec2),
    ) -> f64 {
        let block = self.set(words, lettering);
        block.layers().for_each(|(_, layer, at)| visit(layer, pos + at * lettering.size));
        block.width()
    }

    /// Adds the lines of a paragraph that has emphasis or maths.
    fn add_mixed(&mut self, block: &mut BlockBuilder, prose: &Prose, paragraph: Range<usize>, lettering: &Lettering) {
        let Lettering { fonts, style, .. } = *lettering;
        let levels = bidi::levels(&prose.text[paragraph.clone()]);
        for line in split_ranges(&prose.text, paragraph.clone(), &[LINE_SEPARATOR]) {
            let pieces = pieces_of(prose, line, |at| levels[at - paragraph.start]);
            for place in bidi::visual_order(&pieces.iter().map(|piece| piece.level).collect::<Vec<_>>()) {
                let LinePiece { range, level, span } = &pieces[place];
                let style = match span.map(|span| &span.content) {
                    None => style,
                    Some(SpanContent::Emphasis(emphasis)) => style | *emphasis,
                    Some(SpanContent::Maths(maths)) => {
                        self.maths.add(block, &mut self.paragraphs, maths, fonts);
                        continue;
                    }
                };
                // Alone, its spaces and brackets would not know their direction.
                let mark = level.is_rtl().then_some(RIGHT_TO_LEFT_MARK);
                let words = String::from_iter(mark) + &prose.text[range.clone()];
                self.paragraphs.add(block, &words, fonts, style);
            }
            block.end_line();
        }
    }
}

/// In reading order.
fn pieces_of(prose: &Prose, line: Range<usize>, level_at: impl Fn(usize) -> Level) -> Vec<LinePiece<'_>> {
    let mut pieces: Vec<LinePiece> = Vec::new();
    for (offset, letter) in prose.text[line.clone()].char_indices() {
        let range = line.start + offset..line.start + offset + letter.len_utf8();
        let level = level_at(range.start);
        let span = prose.spans_in(range.clone()).first();
        let place = |span: Option<&ProseSpan>| span.map(|span| span.range.start);
        match pieces.last_mut() {
            Some(last) if last.level == level && place(last.span) == place(span) => last.range.end = range.end,
            _ => pieces.push(LinePiece { range, level, span }),
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_kept_stays_bounded() {
        let fonts = Fonts::default();
        let mut typesetter = Typesetter::default();
        for number in 0..MOST_KEPT / 20 {
            let words = format!("{number:040b}").replace('0', "a").replace('1', "b");
            typesetter.width(words, &Lettering::new(&fonts, 12.0, Align::Left));
            assert!(typesetter.paragraphs.load() < MOST_KEPT + 100);
        }
    }
}
