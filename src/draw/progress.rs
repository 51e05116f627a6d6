//! How much of a shape has been revealed, and what that leaves of an arrow, a list or an ink.

use super::arrow::ArrowHead;
use crate::pen::{Ink, length};
use crate::vector::Vec2;

/// A growing arrow's head is full once the arrow is this many heads long.
const HEADS_TO_FULL_SIZE: f64 = 1.7;

/// From 0, when nothing of a shape is drawn, to 1, when all of it is. Then each method gives back exactly what it is given.
#[derive(Clone, Copy, PartialEq)]
pub struct RevealProgress(f64);

impl RevealProgress {
    pub const NOT_BEGUN: Self = Self(0.0);
    pub const COMPLETE: Self = Self(1.0);

    pub fn new(share: f64) -> Self {
        Self(share.clamp(0.0, 1.0))
    }

    pub fn share(self) -> f64 {
        self.0
    }

    /// That of a part which comes in between these two shares of the whole.
    pub fn during(self, start: f64, end: f64) -> Self {
        if self == Self::COMPLETE { self } else { Self::new((self.0 - start) / (end - start)) }
    }

    /// How far something has got on its way between two points.
    #[inline]
    pub fn front(self, from: Vec2, to: Vec2) -> Vec2 {
        if self == Self::COMPLETE { to } else { from.lerp(to, self.0) }
    }

    /// The tip and the head of an arrow that is growing.
    #[inline]
    pub fn arrow(self, from: Vec2, to: Vec2, head: ArrowHead) -> (Vec2, ArrowHead) {
        if self == Self::COMPLETE {
            return (to, head);
        }
        (self.front(from, to), self.head(head, length(to - from), HEADS_TO_FULL_SIZE))
    }

    /// A head that grows with a line of this `span`, until that is so many `heads` long or is complete.
    pub fn head(self, head: ArrowHead, span: f64, heads: f64) -> ArrowHead {
        let size = (self.0 * (span / (heads * head.length)).max(1.0)).min(1.0);
        ArrowHead { length: head.length * size, shrink: head.shrink * size }
    }

    /// The items that have come in, first to last.
    pub fn first_of<T>(self, items: &[T]) -> &[T] {
        &items[..(self.0 * items.len() as f64).ceil() as usize]
    }

    pub fn fade(self, ink: Ink) -> Ink {
        ink.faded(self.0)
    }
}
