//! The rectangle in which a chart's data stands, and the place of each value in it.

use crate::draw::scales::ticks::Scale;
use crate::pen::Bounds;
use crate::vector::{Vec2, vec2};

/// A value further off than this many axes' lengths is brought in, so that a line to it can still be clipped.
const FURTHEST: f64 = 1e12;

/// A rectangle, and what its sides stand for.
pub struct PlotArea {
    pub bounds: Bounds,
    /// From left to right, and from bottom to top.
    pub scales: [Scale; 2],
}

impl PlotArea {
    /// The coordinate of a value, along axis 0 or 1.
    pub fn along(&self, axis: usize, value: f64) -> f64 {
        let share = self.scales[axis].share(value).clamp(-FURTHEST, FURTHEST);
        let distance = share * self.bounds.size()[axis];
        if axis == 0 { self.bounds.low.x + distance } else { self.bounds.high.y - distance }
    }

    pub fn place(&self, point: Vec2) -> Vec2 {
        vec2(self.along(0, point.x), self.along(1, point.y))
    }

    /// The ends of the line across it on which one axis has this value, from the side where that axis is drawn.
    pub fn line_at(&self, axis: usize, value: f64) -> [Vec2; 2] {
        let Bounds { low, high } = self.bounds;
        let at = self.along(axis, value);
        if axis == 0 { [vec2(at, high.y), vec2(at, low.y)] } else { [vec2(low.x, at), vec2(high.x, at)] }
    }
}

/// The middle of the pixel that a coordinate is in. A thin line there is crisp.
pub fn mid_pixel(coordinate: f64) -> f64 {
    coordinate.floor() + 0.5
}
