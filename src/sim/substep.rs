//! One of the equal steps that a frame is taken in.

/// A step's place in its frame.
#[derive(Clone, Copy)]
pub struct Substep {
    /// From 0.
    pub number: u32,
    pub of: u32,
}

impl Substep {
    pub const ONLY: Self = Self { number: 0, of: 1 };

    pub fn all(of: u32) -> impl Iterator<Item = Self> {
        (0..of).map(move |number| Self { number, of })
    }

    pub const fn is_first(self) -> bool {
        self.number == 0
    }

    pub const fn is_last(self) -> bool {
        self.number + 1 == self.of
    }

    /// The share of the frame that is still to come after it.
    pub fn share_left(self) -> f64 {
        f64::from(self.of - self.number - 1) / f64::from(self.of)
    }

    /// What multiplies a velocity in each step, if `damping` does so over the frame.
    #[inline]
    pub fn share_of_damping(self, damping: f64) -> f64 {
        match self.of {
            _ if damping == 1.0 => 1.0,
            2.. if damping >= 0.0 => libm::pow(damping, 1.0 / f64::from(self.of)),
            _ if self.is_last() => damping,
            _ => 1.0,
        }
    }
}
