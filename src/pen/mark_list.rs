//! Gathers one frame's marks, and counts them against the limit on shapes.

use crate::limits;
use crate::picture::Mark;

/// The marks that a pen has made in this frame, bottom first.
#[derive(Default)]
pub struct MarkList {
    marks: Vec<Mark>,
    /// Shapes that count towards the limit without being marks, such as dashes.
    unmarked_shapes: f64,
    /// Whether anything has been refused for want of room.
    has_overflowed: bool,
}

impl MarkList {
    #[inline]
    pub fn push(&mut self, mark: Mark) {
        self.marks.push(mark);
    }

    #[inline]
    pub fn as_slice(&self) -> &[Mark] {
        &self.marks
    }

    /// All but the first `count`.
    pub fn since(&mut self, count: usize) -> &mut [Mark] {
        &mut self.marks[count..]
    }

    pub fn extend(&mut self, marks: &[Mark]) {
        self.marks.extend_from_slice(marks);
    }

    pub fn truncate(&mut self, count: usize) {
        self.marks.truncate(count);
    }

    /// Says whether `count` more shapes are within the limit. If not, the list stays full.
    #[inline]
    pub fn has_room(&mut self, count: f64) -> bool {
        let fits = self.marks.len() as f64 + self.unmarked_shapes + count <= limits::SHAPES as f64;
        self.has_overflowed |= !fits;
        !self.has_overflowed
    }

    /// Counts shapes that may leave no mark, and says whether they are within the limit.
    pub fn count_shapes(&mut self, count: f64) -> bool {
        self.unmarked_shapes += count;
        self.has_room(0.0)
    }

    /// Hands over the marks, and starts afresh with room for about as many.
    pub fn take(&mut self) -> Vec<Mark> {
        let marks = Vec::with_capacity(self.marks.len() + self.marks.len() / 16);
        std::mem::replace(self, Self { marks, ..Self::default() }).marks
    }
}
