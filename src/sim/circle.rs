//! A circle, which is how the searches for neighbours and contacts see a body.

use crate::vector::Vec2;

/// A body's place, and how far it reaches.
#[derive(Clone, Copy)]
pub struct Circle {
    pub centre: Vec2,
    pub radius: f64,
}

impl Circle {
    pub fn grown(self, margin: f64) -> Self {
        Self { radius: self.radius + margin, ..self }
    }
}

/// The root mean square of the radii: a circle of this size has the mean area.
pub fn typical_radius(circles: &[Circle]) -> f64 {
    let squares: f64 = circles.iter().map(|circle| circle.radius * circle.radius).sum();
    (squares / circles.len().max(1) as f64).sqrt()
}
