//! Measures, wraps and writes lines of text, as letters' outlines.

use std::collections::HashMap;
use std::sync::Arc;

use super::clusters::{is_bare_digit, paragraphs};
use super::fonts::Fonts;
use super::glyph::GlyphLayer;
use super::runs::{FontChooser, RunRole, TextRun};
use super::shaper::{RunShaper, ShapedRun};
use super::wrap::wrap;
use crate::colour::Rgba;
use crate::fingerprint::mix;
use crate::pen::{Bounds, Pen, Style};
use crate::vector::{Vec2, vec2};
use crate::words::word_enum;

/// From baseline to baseline, in ems: p5's leading.
pub const LINE_HEIGHT: f64 = 1.25;
/// The height of capitals and digits, in ems.
pub const CAP_HEIGHT: f64 = 0.72;
/// How many runs and placed outlines a typesetter keeps before it starts afresh.
const MOST_KEPT: usize = 1 << 18;

word_enum! {
    /// Which part of each line stands at a text's position.
    pub enum Align {
        Left = "left",
        Center = "center",
        Right = "right",
    }
}

impl Align {
    /// The share of a line that lies left of its position.
    pub const fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Center => 0.5,
            Self::Right => 1.0,
        }
    }
}

/// The fonts, size, weight and alignment of a text.
#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub fonts: &'a Fonts,
    pub size: f64,
    pub is_bold: bool,
    pub align: Align,
}

impl<'a> Lettering<'a> {
    pub const fn new(fonts: &'a Fonts, size: f64, align: Align) -> Self {
        Self { fonts, size, is_bold: false, align }
    }
}

/// The words under a panel, as they read in one frame.
pub struct Caption<'a> {
    pub words: String,
    pub lettering: Lettering<'a>,
    /// By default, one that stands out against the page.
    pub colour: Option<Rgba>,
}

/// One place in a line.
enum LineSlot {
    Words(Arc<ShapedRun>),
    /// For whichever digit is at this byte of the paragraph.
    Digit(usize),
}

/// A paragraph that is ready to write, whatever its digits are.
struct SetParagraph {
    /// Each from left to right.
    lines: Vec<Vec<LineSlot>>,
    /// 0 to 9, if it has any.
    digits: Vec<Arc<ShapedRun>>,
}

impl SetParagraph {
    /// The runs of each line, with the digits of `text`.
    fn lines<'a>(&'a self, text: &'a str) -> impl Iterator<Item = impl Iterator<Item = &'a ShapedRun> + Clone> {
        self.lines.iter().map(move |line| {
            line.iter().map(move |slot| match slot {
                LineSlot::Words(run) => &**run,
                LineSlot::Digit(at) => &*self.digits[usize::from(text.as_bytes()[*at] - b'0')],
            })
        })
    }
}

/// Lays out each paragraph once.
///
/// Digits are set one by one. So a changing number needs no shaping, and no kerning shakes it.
#[derive(Default)]
pub struct Typesetter {
    /// By a fingerprint in which all digits are alike.
    paragraphs: HashMap<u64, SetParagraph>,
    /// How many lines and slots those have.
    load: usize,
    shaper: RunShaper,
    /// Whether it shapes digits as it does letters instead, as a browser does.
    kerns_digits: bool,
}

impl Typesetter {
    /// One that sets digits as a browser does, though a changing number may then shake.
    pub fn kerning_digits() -> Self {
        Self { kerns_digits: true, shaper: RunShaper::with_own_digits(), ..Self::default() }
    }
    /// The width of the longest line.
    pub fn width(&mut self, text: &str, lettering: &Lettering) -> f64 {
        let mut widest = 0.0;
        paragraphs(text, |paragraph| {
            widest = self.set(paragraph, lettering).lines(paragraph).map(ems).fold(widest, f64::max);
        });
        widest * lettering.size
    }

    /// About where a text's letters would be, if its first baseline went through `pos`.
    pub fn bounds(&mut self, text: &str, pos: Vec2, lettering: &Lettering) -> Bounds {
        const DESCENT: f64 = 0.2;
        let width = self.width(text, lettering);
        let lines_below = text.lines().count().saturating_sub(1) as f64;
        let height = (CAP_HEIGHT + lines_below * LINE_HEIGHT + DESCENT) * lettering.size;
        Bounds::at(pos - vec2(width * lettering.align.share(), CAP_HEIGHT * lettering.size), vec2(width, height))
    }

    /// The text with more line breaks, so that it fits `width` if each of its characters does.
    pub fn wrap(&mut self, text: &str, lettering: &Lettering, width: f64) -> String {
        wrap(text, width, &mut |piece| self.width(piece, lettering))
    }

    /// Writes with the first baseline through `pos`. An outline goes behind the letters, so that
    /// it sets them off and does not clog them.
    pub fn write(&mut self, pen: &mut Pen, text: &str, pos: Vec2, lettering: &Lettering, style: &Style) {
        let size = lettering.size;
        if size <= 0.0 || !pen.has_room(text.len() as f64) {
            return;
        }
        pen.in_text(
            || text.into(),
            |pen| {
                if let Some(edge) = style.stroke.map(|stroke| stroke.as_edge(size)) {
                    self.lay_out(text, pos, lettering, |layer, origin| {
                        pen.stroke_outline(&layer.outline, origin, size, &edge)
                    });
                }
                if let Some(fill) = style.fill {
                    self.lay_out(text, pos, lettering, |layer, origin| {
                        pen.fill_outline(
                            &layer.outline,
                            origin,
                            size,
                            layer.tint.map_or(fill, |tint| tint.apply(fill)),
                        );
                    });
                }
            },
        );
    }

    /// Visits each outline of a text, with its origin.
    pub fn lay_out(&mut self, text: &str, pos: Vec2, lettering: &Lettering, mut visit: impl FnMut(&GlyphLayer, Vec2)) {
        let size = lettering.size;
        let mut lines_above = 0.0;
        paragraphs(text, |paragraph| {
            for runs in self.set(paragraph, lettering).lines(paragraph) {
                let width = ems(runs.clone()) * size;
                let mut origin = pos + vec2(-width * lettering.align.share(), lines_above * LINE_HEIGHT * size);
                for run in runs {
                    run.layers.iter().for_each(|(layer, offset)| visit(layer, origin + *offset * size));
                    origin.x += run.width * size;
                }
                lines_above += 1.0;
            }
        });
    }

    fn set(&mut self, paragraph: &str, lettering: &Lettering) -> &SetParagraph {
        if self.load + self.shaper.load > MOST_KEPT {
            *self = if self.kerns_digits { Self::kerning_digits() } else { Self::default() };
        }
        let Lettering { fonts, is_bold, .. } = *lettering;
        let steadies_digits = !self.kerns_digits;
        let is_steady = |at: usize| steadies_digits && is_bare_digit(paragraph, at);
        let bytes = paragraph.bytes().enumerate().map(|(at, byte)| if is_steady(at) { b'0' } else { byte });
        let key = bytes.map(u64::from).fold(fonts.fingerprint(is_bold), mix);
        self.paragraphs.entry(key).or_insert_with(|| {
            let set = set_afresh(paragraph, FontChooser { fonts, is_bold, steadies_digits }, &mut self.shaper);
            self.load += set.digits.len() + set.lines.iter().map(|line| 1 + line.len()).sum::<usize>();
            set
        })
    }
}

fn set_afresh(paragraph: &str, chooser: FontChooser, shaper: &mut RunShaper) -> SetParagraph {
    let mut shape = |run: &TextRun| shaper.shape(run, chooser.fonts.language());
    let lines = chooser.lines(paragraph);
    let has_numbers = lines.iter().flatten().any(|run| run.role != RunRole::Words);
    let digits: Vec<_> = ('0'..='9').filter(|_| has_numbers).map(|digit| shape(&chooser.digit(digit))).collect();
    let mut slot = |run: &TextRun| match run.role {
        RunRole::Words => LineSlot::Words(shape(run)),
        RunRole::Digit(at) => LineSlot::Digit(at),
        RunRole::DigitWide => LineSlot::Words(Arc::new(ShapedRun {
            width: digits[0].width,
            layers: shape(run).layers.clone(),
            undrawable: None,
        })),
        RunRole::PointSpace => {
            LineSlot::Words(Arc::new(ShapedRun { width: shape(&chooser.digit('.')).width, ..ShapedRun::default() }))
        }
    };
    SetParagraph { lines: lines.iter().map(|line| line.iter().map(&mut slot).collect()).collect(), digits }
}

fn ems<'a>(runs: impl Iterator<Item = &'a ShapedRun>) -> f64 {
    runs.map(|run| run.width).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changing_digits_need_no_more_layout() {
        let fonts = Fonts::default();
        let mut typesetter = Typesetter::default();
        for number in 100..1000 {
            typesetter.width(&format!("v = {number}\nמהירות {number}"), &Lettering::new(&fonts, 12.0, Align::Left));
        }
        assert_eq!(typesetter.paragraphs.len(), 2);
    }

    #[test]
    fn what_is_kept_stays_bounded() {
        let fonts = Fonts::default();
        let mut typesetter = Typesetter::default();
        for number in 0..MOST_KEPT / 20 {
            let words = format!("{number:040b}").replace('0', "a").replace('1', "b");
            typesetter.width(&words, &Lettering::new(&fonts, 12.0, Align::Left));
        }
        assert!(typesetter.paragraphs.len() < MOST_KEPT / 40);
    }
}
