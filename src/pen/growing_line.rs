//! A line that gains points at its head and loses them at its tail, and the places where it is cut into pieces.
//!
//! The cuts never move, so a piece that lies wholly between the two ends has settled: it is the same in every frame.

use std::collections::VecDeque;
use std::ops::Range;

use crate::vector::Vec2;

/// Steps from one cut to the next.
const SECTION_STEPS: usize = 12;

/// Points that are numbered from the first that it ever had.
pub struct GrowingLine {
    /// No other line that the pen is given has the same.
    pub id: u64,
    /// How many older points have been forgotten.
    pub forgotten: usize,
    pub points: VecDeque<LinePoint>,
}

/// One point of a growing line.
#[derive(Clone, Copy)]
pub struct LinePoint {
    pub pos: Vec2,
    /// Whether no line joins it to the point before.
    pub has_jumped: bool,
    /// The length of the line since it last jumped.
    pub travelled: f64,
}

/// The numbers of the points from one cut to the next. They start a step early, so that no joint shows.
pub(super) fn points_of_section(section: usize) -> Range<usize> {
    (section * SECTION_STEPS).saturating_sub(1)..(section + 1) * SECTION_STEPS + 1
}

/// The sections that hold any step between these points.
pub(super) fn sections_of(points: &Range<usize>) -> Range<usize> {
    points.start / SECTION_STEPS..points.end.saturating_sub(1).div_ceil(SECTION_STEPS)
}

impl GrowingLine {
    pub const fn new(id: u64) -> Self {
        Self { id, forgotten: 0, points: VecDeque::new() }
    }

    /// Adds a point, and forgets the oldest if there would be more than `most_steps`.
    pub fn push(&mut self, pos: Vec2, has_jumped: bool, most_steps: usize) {
        self.points.push_back(self.next_point(pos, has_jumped));
        if self.points.len() > most_steps + 1 {
            self.points.pop_front();
            self.forgotten += 1;
        }
    }

    pub(super) fn next_point(&self, pos: Vec2, has_jumped: bool) -> LinePoint {
        let last = self.points.back().filter(|_| !has_jumped);
        LinePoint { pos, has_jumped, travelled: last.map_or(0.0, |last| last.travelled + last.pos.dist(pos)) }
    }

    /// The sections that have all their points.
    pub(super) fn settled_sections(&self) -> Range<usize> {
        let first = if self.forgotten == 0 { 0 } else { self.forgotten / SECTION_STEPS + 1 };
        let end = (self.forgotten + self.points.len()).saturating_sub(1) / SECTION_STEPS;
        first..end.max(first)
    }
}
