//! Two-dimensional vectors, with p5's arithmetic down to the order of operations.

use std::ops::{Add, AddAssign, Div, Index, IndexMut, Mul, Neg, Sub};

/// A point or a vector, in pixels, with y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

pub const fn vec2(x: f64, y: f64) -> Vec2 {
    Vec2 { x, y }
}

impl Vec2 {
    pub const ZERO: Self = vec2(0.0, 0.0);

    pub fn from_angle(angle: f64) -> Self {
        let (sine, cosine) = libm::sincos(angle);
        vec2(cosine, sine)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn mag_squared(self) -> f64 {
        self.dot(self)
    }

    pub fn mag(self) -> f64 {
        self.mag_squared().sqrt()
    }

    pub fn dist(self, other: Self) -> f64 {
        (other - self).mag()
    }

    pub fn heading(self) -> f64 {
        // Adding zero turns -0 into 0, as p5 reads it.
        libm::atan2(self.y + 0.0, self.x + 0.0)
    }

    pub fn normalize(self) -> Self {
        let mag = self.mag();
        if mag == 0.0 { self } else { self * (1.0 / mag) }
    }

    pub fn set_mag(self, mag: f64) -> Self {
        self.normalize() * mag
    }

    pub fn limit(self, max: f64) -> Self {
        let squared = self.mag_squared();
        if squared > max * max { self / squared.sqrt() * max } else { self }
    }

    pub fn rotate(self, angle: f64) -> Self {
        Self::from_angle(self.heading() + angle) * self.mag()
    }

    /// Turned a quarter, clockwise on screen.
    pub fn quarter_turn(self) -> Self {
        vec2(-self.y, self.x)
    }

    pub fn lerp(self, to: Self, t: f64) -> Self {
        (to - self) * t + self
    }

    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

/// Axis 0 is x, and axis 1 is y.
impl Index<usize> for Vec2 {
    type Output = f64;

    fn index(&self, axis: usize) -> &f64 {
        [&self.x, &self.y][axis]
    }
}

impl IndexMut<usize> for Vec2 {
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        if axis == 0 { &mut self.x } else { &mut self.y }
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        vec2(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        vec2(-self.x, -self.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

impl Div<f64> for Vec2 {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        vec2(self.x / divisor, self.y / divisor)
    }
}
