//! Shapes each paragraph of one style once, whatever its digits are.

use std::collections::HashMap;
use std::sync::Arc;

use super::block::{BlockBuilder, LineExtent, PlacedRun};
use super::clusters::is_bare_digit;
use super::font_style::FontStyle;
use super::fonts::Fonts;
use super::runs::{FontChooser, RunRole, TextRun};
use super::shaper::{RunShaper, ShapedRun};
use crate::fingerprint::mix;

/// One place in a line.
enum LineSlot {
    Words(PlacedRun),
    /// For whichever digit is at this byte of the paragraph.
    Digit(usize),
}

/// A paragraph that is ready to write, whatever its digits are.
struct SetParagraph {
    /// Each from left to right.
    lines: Vec<Vec<LineSlot>>,
    /// 0 to 9, if it has any.
    digits: Vec<PlacedRun>,
}

impl SetParagraph {
    /// The runs of each line, with the digits of `text`. Each is still at the origin.
    fn lines<'a>(&'a self, text: &'a str) -> impl Iterator<Item = impl Iterator<Item = &'a PlacedRun>> {
        self.lines.iter().map(move |line| {
            line.iter().map(move |slot| match slot {
                LineSlot::Words(run) => run,
                LineSlot::Digit(at) => &self.digits[usize::from(text.as_bytes()[*at] - b'0')],
            })
        })
    }
}

/// The paragraphs that have been set.
///
/// Digits are set one by one. So a changing number needs no shaping, and no kerning shakes it.
#[derive(Default)]
pub struct ParagraphCache {
    /// By a fingerprint in which all digits are alike.
    paragraphs: HashMap<u64, SetParagraph>,
    /// How many lines and slots those have.
    load: usize,
    pub shaper: RunShaper,
    /// Whether it shapes digits as it does letters instead, as a browser does.
    pub kerns_digits: bool,
}

impl ParagraphCache {
    pub fn kerning_digits() -> Self {
        Self { kerns_digits: true, shaper: RunShaper::with_own_digits(), ..Self::default() }
    }

    /// How many runs and placed outlines it keeps.
    pub fn load(&self) -> usize {
        self.load + self.shaper.load
    }

    /// Adds a paragraph in one style to a block, and leaves its last line open.
    pub fn add(&mut self, block: &mut BlockBuilder, words: &str, fonts: &Fonts, style: FontStyle) {
        for (number, line) in self.set(words, fonts, style).lines(words).enumerate() {
            if number > 0 {
                block.end_line();
            }
            line.for_each(|run| block.add([run.clone()], LineExtent { width: run.run.width, ..LineExtent::EMPTY }));
        }
    }

    fn set(&mut self, paragraph: &str, fonts: &Fonts, style: FontStyle) -> &SetParagraph {
        let steadies_digits = !self.kerns_digits;
        let is_steady = |at: usize| steadies_digits && is_bare_digit(paragraph, at);
        let bytes = paragraph.bytes().enumerate().map(|(at, byte)| if is_steady(at) { b'0' } else { byte });
        let key = bytes.map(u64::from).fold(fonts.fingerprint(style), mix);
        self.paragraphs.entry(key).or_insert_with(|| {
            let fonts = &fonts.in_style(style);
            let chooser = FontChooser { fonts, is_bold: style.is_bold, steadies_digits };
            let set = set_afresh(paragraph, chooser, style.is_italic, &mut self.shaper);
            self.load += set.digits.len() + set.lines.iter().map(|line| 1 + line.len()).sum::<usize>();
            set
        })
    }
}

fn set_afresh(paragraph: &str, chooser: FontChooser, is_italic: bool, shaper: &mut RunShaper) -> SetParagraph {
    let mut shape = |run: &TextRun| PlacedRun {
        is_slanted: is_italic && !run.cut.is_italic(),
        ..PlacedRun::new(shaper.shape(run, chooser.fonts.language()))
    };
    let lines = chooser.lines(paragraph);
    let has_numbers = lines.iter().flatten().any(|run| run.role != RunRole::Words);
    let digits: Vec<_> = ('0'..='9').filter(|_| has_numbers).map(|digit| shape(&chooser.digit(digit))).collect();
    let mut slot = |run: &TextRun| match run.role {
        RunRole::Words => LineSlot::Words(shape(run)),
        RunRole::Digit(at) => LineSlot::Digit(at),
        RunRole::DigitWide => {
            let own = shape(run);
            let run = ShapedRun { width: digits[0].run.width, layers: own.run.layers.clone(), undrawable: None };
            LineSlot::Words(PlacedRun { run: Arc::new(run), ..own })
        }
        RunRole::PointSpace => {
            let blank = ShapedRun { width: shape(&chooser.digit('.')).run.width, ..ShapedRun::default() };
            LineSlot::Words(PlacedRun::new(Arc::new(blank)))
        }
    };
    SetParagraph { lines: lines.iter().map(|line| line.iter().map(&mut slot).collect()).collect(), digits }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_digits_need_no_more_layout() {
        let mut cache = ParagraphCache::default();
        for number in 100..1000 {
            for paragraph in [format!("v = {number}"), format!("מהירות {number}")] {
                cache.set(&paragraph, &Fonts::default(), FontStyle::PLAIN);
            }
        }
        assert_eq!(cache.paragraphs.len(), 2);
    }
}
