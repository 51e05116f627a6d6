//! A text that has been set: where its glyphs stand, how much room it takes, and the writing of it.

use std::sync::Arc;

use super::colour_glyph::Tint;
use super::glyph::GlyphLayer;
use super::prose::Prose;
use super::shaper::ShapedRun;
use crate::pen::{Affine, Bounds, Ink, Pen, Style};
use crate::vector::{Vec2, vec2};
use crate::words::word_enum;

/// From baseline to baseline, in ems: p5's leading.
const LINE_HEIGHT: f64 = 1.25;
/// The height of capitals and digits, in ems.
pub const CAP_HEIGHT: f64 = 0.72;
/// How far letters reach below their baseline, in ems.
const DESCENT: f64 = 0.2;
/// The least space between two lines, in ems. Tall maths moves them apart to keep it.
const LINE_GAP: f64 = 0.25;
/// How far upright letters lean to pass for italic ones, for each unit of height. It suits the built-in italic.
const SLANT: f64 = 0.2;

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

word_enum! {
    /// Which height of a text stands at its position.
    pub enum VerticalAlign {
        /// That of its first line.
        Baseline = "baseline",
        Top = "top",
        Middle = "middle",
        Bottom = "bottom",
    }
}

/// Shaped glyphs at a place in a text, in its ems.
#[derive(Clone)]
pub(super) struct PlacedRun {
    pub run: Arc<ShapedRun>,
    pub at: Vec2,
    pub scale: f64,
    /// Without one, it has the text's colour.
    pub tint: Option<Tint>,
    pub is_slanted: bool,
}

impl PlacedRun {
    pub fn new(run: Arc<ShapedRun>) -> Self {
        Self { run, at: Vec2::ZERO, scale: 1.0, tint: None, is_slanted: false }
    }
}

/// How far a line, or a part of one, reaches from the left end of its baseline, in ems.
#[derive(Clone, Copy)]
pub(super) struct LineExtent {
    pub width: f64,
    pub ascent: f64,
    pub descent: f64,
}

impl LineExtent {
    pub const EMPTY: Self = Self { width: 0.0, ascent: CAP_HEIGHT, descent: DESCENT };
}

/// Lines that are ready to write. Its position is a point on the first baseline, which the alignment chooses.
pub struct TextBlock {
    prose: Prose,
    pub(super) runs: Vec<PlacedRun>,
    size: f64,
    align: Align,
    /// The width of the longest line, the ascent of the first and the descent of the last.
    extent: LineExtent,
    /// Below the first, in ems.
    last_baseline: f64,
}

/// Puts runs side by side, and lines one under another.
pub(super) struct BlockBuilder {
    runs: Vec<PlacedRun>,
    align: Align,
    /// Of the finished lines, if there are any.
    extent: Option<LineExtent>,
    baseline: f64,
    line: LineExtent,
    /// The first run of the unfinished line.
    line_start: usize,
}

impl BlockBuilder {
    pub const fn new(align: Align) -> Self {
        Self { runs: Vec::new(), align, extent: None, baseline: 0.0, line: LineExtent::EMPTY, line_start: 0 }
    }

    /// Adds runs at the end of the line, which they make longer by the width of `extent`.
    pub fn add(&mut self, runs: impl IntoIterator<Item = PlacedRun>, extent: LineExtent) {
        let shift = vec2(self.line.width, 0.0);
        self.runs.extend(runs.into_iter().map(|run| PlacedRun { at: run.at + shift, ..run }));
        self.line.width += extent.width;
        self.line.ascent = self.line.ascent.max(extent.ascent);
        self.line.descent = self.line.descent.max(extent.descent);
    }

    pub fn end_line(&mut self) {
        let line = std::mem::replace(&mut self.line, LineExtent::EMPTY);
        if let Some(above) = self.extent {
            self.baseline += LINE_HEIGHT.max(above.descent + LINE_GAP + line.ascent);
        }
        let above = self.extent.unwrap_or(line);
        self.extent = Some(LineExtent { width: above.width.max(line.width), ascent: above.ascent, ..line });
        let shift = vec2(-line.width * self.align.share(), self.baseline);
        self.runs[self.line_start..].iter_mut().for_each(|run| run.at += shift);
        self.line_start = self.runs.len();
    }

    pub fn finish(self, prose: Prose, size: f64) -> TextBlock {
        let extent = self.extent.unwrap_or(LineExtent::EMPTY);
        TextBlock { prose, runs: self.runs, size, align: self.align, extent, last_baseline: self.baseline }
    }
}

impl TextBlock {
    /// The height of an em.
    pub fn size(&self) -> f64 {
        self.size
    }

    pub fn width(&self) -> f64 {
        self.extent.width * self.size
    }

    /// From the first baseline up to the top of capitals, or of taller maths.
    pub fn ascent(&self) -> f64 {
        self.extent.ascent * self.size
    }

    /// From its top to the foot of its last line's descenders.
    pub fn height(&self) -> f64 {
        (self.extent.ascent + self.last_baseline + self.extent.descent) * self.size
    }

    /// About where its letters would be at `pos`.
    pub fn bounds(&self, pos: Vec2) -> Bounds {
        Bounds::at(pos - vec2(self.width() * self.align.share(), self.ascent()), vec2(self.width(), self.height()))
    }

    /// The position that brings this height of it to `point`.
    pub fn pos_for(&self, point: Vec2, valign: VerticalAlign) -> Vec2 {
        let drop = match valign {
            VerticalAlign::Baseline => 0.0,
            VerticalAlign::Top => self.ascent(),
            // The eye takes a line to end at its baseline.
            VerticalAlign::Middle => self.ascent() - (self.height() - DESCENT * self.size) / 2.0,
            VerticalAlign::Bottom => self.ascent() - self.height(),
        };
        point + vec2(0.0, drop)
    }

    /// Each outline, with the run that it is in and its origin in ems.
    pub(super) fn layers(&self) -> impl Iterator<Item = (&PlacedRun, &GlyphLayer, Vec2)> {
        self.runs.iter().flat_map(|placed| {
            placed.run.layers.iter().map(move |(layer, offset)| (placed, layer, placed.at + *offset * placed.scale))
        })
    }

    pub fn write(&self, pen: &mut Pen, pos: Vec2, style: &Style) {
        if self.size > 0.0 && pen.has_room(self.prose.text.len() as f64) {
            pen.in_text(self.size, || self.prose.reading(), |pen| self.paint(pen, pos, style));
        }
    }

    /// An outline goes behind the letters, so that it sets them off and does not clog them.
    fn paint(&self, pen: &mut Pen, pos: Vec2, style: &Style) {
        if let Some(edge) = style.stroke.map(|stroke| stroke.as_edge(self.size)) {
            self.trace(pen, pos, |pen, layer, _, origin, unit| pen.stroke_outline(&layer.outline, origin, unit, &edge));
        }
        if let Some(fill) = style.fill {
            self.trace(pen, pos, |pen, layer, tint, origin, unit| {
                let ink = [tint, layer.tint].into_iter().flatten().fold(fill, |ink: Ink, tint| tint.apply(ink));
                pen.fill_outline(&layer.outline, origin, unit, ink);
            });
        }
    }

    /// Gives `draw` each outline, with its run's tint, its origin and the length of its em.
    fn trace(&self, pen: &mut Pen, pos: Vec2, draw: impl Fn(&mut Pen, &GlyphLayer, Option<Tint>, Vec2, f64)) {
        let upright = pen.transform();
        for (run, layer, at) in self.layers() {
            let origin = pos + at * self.size;
            let unit = run.scale * self.size;
            if run.is_slanted {
                pen.set_transform(upright.after(&Affine { origin, down: vec2(-SLANT, 1.0), ..Affine::IDENTITY }));
                draw(pen, layer, run.tint, Vec2::ZERO, unit);
                pen.set_transform(upright);
            } else {
                draw(pen, layer, run.tint, origin, unit);
            }
        }
    }
}
