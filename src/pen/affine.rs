//! Affine maps of the plane: any mix of moving, turning, flipping, scaling and shearing.

use tiny_skia::Transform;

use crate::vector::{Vec2, vec2};

/// Lengths that differ by less than this share are equal. A turn's sine and cosine are rounded.
const ROUNDING: f64 = 1e-9;

/// A map, given by where it takes the origin and the unit vectors along x and y.
#[derive(Clone, Copy, Debug)]
pub struct Affine {
    pub origin: Vec2,
    pub across: Vec2,
    pub down: Vec2,
}

/// What a map does to lengths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stretch {
    /// The factor in the direction that grows most.
    pub most: f64,
    /// Whether all directions grow alike, so that a circle stays a circle.
    pub is_uniform: bool,
}

impl Affine {
    pub const IDENTITY: Self = Self { origin: Vec2::ZERO, across: vec2(1.0, 0.0), down: vec2(0.0, 1.0) };

    /// Takes the unit square to an upright rectangle.
    #[inline]
    pub const fn upright(origin: Vec2, size: Vec2) -> Self {
        Self { origin, across: vec2(size.x, 0.0), down: vec2(0.0, size.y) }
    }

    /// Mirrors x if it `is_flipped`, then turns by `angle`, then moves to `origin`.
    #[inline]
    pub fn rigid(origin: Vec2, angle: f64, is_flipped: bool) -> Self {
        let across = if angle == 0.0 { Self::IDENTITY.across } else { Vec2::from_angle(angle) };
        Self { origin, across: if is_flipped { -across } else { across }, down: across.quarter_turn() }
    }

    #[inline]
    pub fn map_point(&self, point: Vec2) -> Vec2 {
        self.origin + self.map_vector(point)
    }

    #[inline]
    pub fn map_vector(&self, vector: Vec2) -> Vec2 {
        self.across * vector.x + self.down * vector.y
    }

    /// The map that applies `inner` first, and then itself.
    #[inline]
    pub fn after(&self, inner: &Self) -> Self {
        Self {
            origin: self.map_point(inner.origin),
            across: self.map_vector(inner.across),
            down: self.map_vector(inner.down),
        }
    }

    pub fn is_finite(&self) -> bool {
        self.origin.is_finite() && self.across.is_finite() && self.down.is_finite()
    }

    /// The map that undoes it. One that flattens the plane has none.
    pub fn inverse(&self) -> Option<Self> {
        let area = self.across.quarter_turn().dot(self.down);
        let across = vec2(self.down.y, -self.across.y) / area;
        let down = vec2(-self.down.x, self.across.x) / area;
        let origin = -(across * self.origin.x + down * self.origin.y);
        (across.is_finite() && down.is_finite()).then_some(Self { origin, across, down })
    }

    #[inline]
    pub fn stretch(&self) -> Stretch {
        // The squares of the two singular values are `mean` plus and minus `spread`.
        let mean = (self.across.mag_squared() + self.down.mag_squared()) / 2.0;
        let spread = vec2(self.across.mag_squared() - mean, self.across.dot(self.down)).mag();
        let is_uniform = spread <= ROUNDING * mean;
        let is_rigid = is_uniform && (mean - 1.0).abs() <= ROUNDING;
        Stretch { most: if is_rigid { 1.0 } else { (mean + spread).sqrt() }, is_uniform }
    }

    /// The map as a mark holds it, unless it is too large for that.
    #[inline]
    pub fn to_transform(self) -> Option<Transform> {
        let Self { origin, across, down } = self;
        let [sx, ky, kx, sy, tx, ty] = [across.x, across.y, down.x, down.y, origin.x, origin.y].map(|part| part as f32);
        Some(Transform::from_row(sx, ky, kx, sy, tx, ty)).filter(Transform::is_finite)
    }
}
