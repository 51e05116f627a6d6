//! Places, turns and flips a body's look.

use crate::vector::{Vec2, vec2};

/// Where a look's own axes lie in the model.
#[derive(Clone, Copy)]
pub struct Pose {
    pub origin: Vec2,
    pub across: Vec2,
    pub down: Vec2,
}

impl Pose {
    pub const NONE: Self = Self { origin: Vec2::ZERO, across: vec2(1.0, 0.0), down: vec2(0.0, 1.0) };

    #[inline]
    pub fn new(origin: Vec2, angle: f64, is_flipped: bool) -> Self {
        let across = if angle == 0.0 { Self::NONE.across } else { Vec2::from_angle(angle) };
        Self { origin, across: if is_flipped { -across } else { across }, down: across.quarter_turn() }
    }

    #[inline]
    pub fn place(&self, point: Vec2) -> Vec2 {
        self.origin + self.turn(point)
    }

    #[inline]
    pub fn turn(&self, vector: Vec2) -> Vec2 {
        self.across * vector.x + self.down * vector.y
    }
}
