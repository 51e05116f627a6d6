//! Measures, wraps and writes lines of text, as letters' outlines.

use std::collections::HashMap;
use std::sync::Arc;

use super::fonts::Fonts;
use crate::colour::Rgba;
use crate::fingerprint::mix;
use crate::pen::{Pen, Style};
use crate::picture::Outline;
use crate::vector::{Vec2, vec2};
use crate::words::word_enum;

/// From baseline to baseline, in ems: p5's leading.
pub const LINE_HEIGHT: f64 = 1.25;
/// The height of capitals and digits, in ems.
pub const CAP_HEIGHT: f64 = 0.72;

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

/// Shaped words, in ems.
struct ShapedRun {
    letters: Vec<(Arc<Outline>, Vec2)>,
    width: f64,
}

/// Shapes each piece of text once.
///
/// Digits are set one by one. So a changing number needs no shaping, and no kerning shakes it.
#[derive(Default)]
pub struct Typesetter {
    runs: HashMap<u64, Arc<ShapedRun>>,
}

impl Typesetter {
    fn set(&mut self, line: &str, lettering: &Lettering) -> (Vec<Arc<ShapedRun>>, f64) {
        let style = mix(lettering.fonts.fingerprint(), lettering.is_bold.into());
        let is_digit = |letter: char| letter.is_ascii_digit();
        let pieces = line.split_inclusive(is_digit).flat_map(|piece| {
            let (words, digit) = piece.split_at(piece.trim_end_matches(is_digit).len());
            [words, digit].into_iter().filter(|piece| !piece.is_empty())
        });
        let run = |piece: &str| {
            let key = piece.bytes().fold(style, |key, byte| mix(key, byte.into()));
            self.runs.entry(key).or_insert_with(|| Arc::new(shape(piece, lettering))).clone()
        };
        let runs: Vec<_> = pieces.map(run).collect();
        let width = runs.iter().map(|run| run.width).sum::<f64>() * lettering.size;
        (runs, width)
    }

    /// The width of the longest line.
    pub fn width(&mut self, text: &str, lettering: &Lettering) -> f64 {
        text.lines().map(|line| self.set(line, lettering).1).fold(0.0, f64::max)
    }

    /// The text with line breaks in place of spaces, so that it fits `width` if its words do.
    pub fn wrap(&mut self, text: &str, lettering: &Lettering, width: f64) -> String {
        let space = self.width(" ", lettering);
        let mut wrapped = String::new();
        for line in text.lines() {
            let mut used = None;
            for word in line.split(' ') {
                let own = self.width(word, lettering);
                let longer = used.map(|used| used + space + own).filter(|longer| *longer <= width);
                if !wrapped.is_empty() {
                    wrapped.push(if longer.is_some() { ' ' } else { '\n' });
                }
                wrapped.push_str(word);
                used = longer.or(Some(own));
            }
        }
        wrapped
    }

    /// Writes with the first baseline through `pos`. An outline goes behind the letters, so that
    /// it sets them off and does not clog them.
    pub fn write(&mut self, pen: &mut Pen, text: &str, pos: Vec2, lettering: &Lettering, style: &Style) {
        let size = lettering.size;
        if size <= 0.0 || !pen.has_room(text.len() as f64) {
            return;
        }
        let runs = self.lay_out(text, pos, lettering);
        let letters = || {
            runs.iter().flat_map(|(run, origin)| {
                run.letters.iter().map(move |(outline, offset)| (outline, *origin + *offset * size))
            })
        };
        if let Some(edge) = style.stroke.map(|stroke| stroke.as_edge(size)) {
            letters().for_each(|(outline, origin)| pen.stroke_outline(outline, origin, size, &edge));
        }
        if let Some(fill) = style.fill {
            letters().for_each(|(outline, origin)| pen.fill_outline(outline, origin, size, fill));
        }
    }

    /// Each run of a text, and where its baseline starts.
    fn lay_out(&mut self, text: &str, pos: Vec2, lettering: &Lettering) -> Vec<(Arc<ShapedRun>, Vec2)> {
        let mut placed = Vec::new();
        for (number, line) in (0..).zip(text.lines()) {
            let (runs, width) = self.set(line, lettering);
            let mut origin =
                pos + vec2(-width * lettering.align.share(), f64::from(number) * LINE_HEIGHT * lettering.size);
            for run in runs {
                let advance = run.width * lettering.size;
                placed.push((run, origin));
                origin.x += advance;
            }
        }
        placed
    }
}

fn shape(text: &str, lettering: &Lettering) -> ShapedRun {
    let line = lettering.fonts.shape(text, lettering.is_bold);
    let letters = line
        .glyphs
        .iter()
        .filter_map(|glyph| Some((Outline::new(glyph.face.outline(glyph.id)?), vec2(glyph.x, glyph.y))));
    ShapedRun { letters: letters.collect(), width: line.width }
}
