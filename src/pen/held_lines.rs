//! The lines that a pen keeps back while a shape is being traced.

use super::affine::Affine;
use super::bounds::Bounds;
use super::style::Stroke;
use crate::vector::Vec2;

/// A line that the pen was asked for, and has not drawn yet.
pub struct HeldLine {
    /// If it is closed, the last is the first.
    pub points: Vec<Vec2>,
    pub stroke: Stroke,
    pub transform: Affine,
}

/// The lines of one shape, in the order that they are traced.
pub struct HeldLines(pub(super) Vec<HeldLine>);

impl HeldLine {
    pub fn new(points: &[Vec2], is_closed: bool, stroke: Stroke, transform: Affine) -> Self {
        let closing = points.first().filter(|_| is_closed && points.len() > 2);
        Self { points: points.iter().chain(closing).copied().collect(), stroke, transform }
    }
}

impl HeldLines {
    /// In the units that the pen was given.
    pub fn bounds(&self) -> Bounds {
        let corners = |line: &HeldLine| Bounds::around(line.points.iter().copied()).grown(line.stroke.weight / 2.0);
        Bounds::around(self.0.iter().filter(|line| !line.points.is_empty()).flat_map(|line| corners(line).corners()))
    }
}
