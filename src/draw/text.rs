//! Sets text as letters' outlines.

use std::collections::HashMap;
use std::sync::Arc;

use super::pen::Pen;
use super::style::Style;
use crate::fingerprint::mix;
use crate::fonts::Fonts;
use crate::picture::Outline;
use crate::vector::{Vec2, vec2};

/// From baseline to baseline, in ems: p5's leading.
pub const LINE_HEIGHT: f64 = 1.25;
/// The height of capitals and digits, in ems.
pub const CAP_HEIGHT: f64 = 0.72;

pub const LEFT: f64 = 0.0;
pub const CENTRE: f64 = 0.5;
pub const RIGHT: f64 = 1.0;

#[derive(Clone, Copy)]
pub struct Lettering<'a> {
    pub fonts: &'a Fonts,
    pub size: f64,
    pub is_bold: bool,
    /// The share of each line that lies left of its position: [`LEFT`], [`CENTRE`] or [`RIGHT`].
    pub align: f64,
}

impl<'a> Lettering<'a> {
    pub const fn new(fonts: &'a Fonts, size: f64, align: f64) -> Self {
        Self { fonts, size, is_bold: false, align }
    }
}

/// Shaped words, in ems.
struct Run {
    letters: Vec<(Arc<Outline>, Vec2)>,
    width: f64,
}

/// Shapes each piece of text once.
///
/// Digits are set one by one. So a changing number needs no shaping, and no kerning shakes it.
#[derive(Default)]
pub struct Typesetter {
    runs: HashMap<u64, Arc<Run>>,
}

impl Typesetter {
    fn set(&mut self, line: &str, lettering: &Lettering) -> (Vec<Arc<Run>>, f64) {
        let faces = lettering.fonts.own.iter().map(|face| Arc::as_ptr(face).addr() as u64);
        let style = faces.fold(u64::from(lettering.is_bold), mix);
        let pieces = line.split_inclusive(|letter: char| letter.is_ascii_digit()).flat_map(|piece| {
            let (words, digit) = piece.split_at(piece.trim_end_matches(|letter: char| letter.is_ascii_digit()).len());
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
}

fn shape(text: &str, lettering: &Lettering) -> Run {
    let line = lettering.fonts.shape(text, lettering.is_bold);
    let letters = line
        .glyphs
        .iter()
        .filter_map(|glyph| Some((Outline::new(glyph.face.outline(glyph.id)?), vec2(glyph.x, glyph.y))));
    Run { letters: letters.collect(), width: line.width }
}

impl Pen {
    /// Writes with the first baseline through `pos`. An outline goes behind the letters, so that
    /// it sets them off and does not clog them.
    pub fn write(&mut self, text: &str, pos: Vec2, lettering: &Lettering, style: &Style) {
        let size = lettering.size;
        if size <= 0.0 || !self.has_room(text.len() as f64) {
            return;
        }
        let mut letters = Vec::new();
        for (number, line) in (0..).zip(text.lines()) {
            let (runs, width) = self.typesetter.set(line, lettering);
            let mut origin = pos + vec2(-width * lettering.align, f64::from(number) * LINE_HEIGHT * size);
            for run in runs {
                let width = run.width * size;
                letters.push((run, origin));
                origin.x += width;
            }
        }
        let letters = || {
            letters.iter().flat_map(|(run, origin)| {
                run.letters.iter().map(move |(outline, offset)| (outline, *origin + *offset * size))
            })
        };
        if let Some(stroke) = style.stroke {
            letters().for_each(|(outline, origin)| self.stamp_edge(outline, origin, size, &stroke));
        }
        if let Some(fill) = style.fill {
            letters().for_each(|(outline, origin)| self.stamp(outline, origin, size, fill));
        }
    }
}
