//! The fill and the stroke that the pen draws with.

use tiny_skia::{LineCap, LineJoin};

use crate::colour::Rgba;
use crate::picture::{Blend, Paint};
use crate::vector::Vec2;

/// p5's.
const MITER_LIMIT: f64 = 10.0;

/// A paint, and how it blends.
#[derive(Clone, Copy)]
pub struct Ink {
    pub paint: Paint,
    pub blend: Blend,
}

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub ink: Ink,
    pub weight: f64,
    /// The lengths of a dash and of a gap.
    pub dash: Option<Vec2>,
    /// How far into its dashes the line starts.
    pub dash_offset: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    /// The longest that a sharp join may be, in widths.
    pub miter_limit: f64,
}

/// How a shape with an inside is drawn.
#[derive(Clone, Copy)]
pub struct Style {
    pub fill: Option<Ink>,
    pub stroke: Option<Stroke>,
}

impl Ink {
    /// With this share of its alpha.
    pub fn faded(self, opacity: f64) -> Self {
        if opacity >= 1.0 {
            return self;
        }
        let colour = self.paint.colour().faded((opacity * 255.0).round() as u8);
        Self { paint: Paint::Solid { colour, is_computed: true }, ..self }
    }

    /// Whether it hides what is below it, so that a second coat changes nothing.
    pub fn covers(self) -> bool {
        self.paint.is_opaque() && self.blend == Blend::Over
    }
}

impl From<Rgba> for Ink {
    fn from(colour: Rgba) -> Self {
        Self { paint: colour.into(), blend: Blend::Over }
    }
}

impl Stroke {
    pub fn solid(ink: impl Into<Ink>, weight: f64) -> Self {
        Self {
            ink: ink.into(),
            weight,
            dash: None,
            dash_offset: 0.0,
            cap: LineCap::Round,
            join: LineJoin::Round,
            miter_limit: MITER_LIMIT,
        }
    }

    pub fn rounded(self) -> Self {
        Self { join: LineJoin::Round, ..self }
    }

    /// As it is drawn around a letter or a part of a character of this size: unbroken, and of a bounded width.
    pub fn as_edge(self, size: f64) -> Self {
        Self { weight: self.weight.min(4.0 * size), dash: None, cap: LineCap::Butt, ..self.rounded() }
    }
}

impl Style {
    pub fn filled(ink: impl Into<Ink>) -> Self {
        Self { fill: Some(ink.into()), stroke: None }
    }
}
