//! Sorts a frame's marks by their `z`.

use std::ops::Range;

use crate::picture::Mark;

/// From this `z` up, a shape leaves no trail.
pub const OVERLAY_Z: f64 = 50.0;

/// How high something lies. Ties in `z` go by the order of the file.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Depth {
    pub z: f64,
    pub layer: usize,
}

/// The depth of each mark of a list, as runs of marks that follow each other at one depth.
#[derive(Default)]
pub struct DepthOrder(Vec<(Depth, Range<usize>)>);

impl DepthOrder {
    pub fn mark_count(&self) -> usize {
        self.0.last().map_or(0, |(_, marks)| marks.end)
    }

    pub fn runs(&self) -> impl Iterator<Item = (Depth, Range<usize>)> {
        self.0.iter().cloned()
    }

    /// Notes the depth of the next `count` marks.
    #[inline]
    pub fn add(&mut self, depth: Depth, count: usize) {
        let start = self.mark_count();
        match self.0.last_mut() {
            Some((last, marks)) if *last == depth => marks.end += count,
            _ => self.0.push((depth, start..start + count)),
        }
    }

    pub fn append(&mut self, later: Self) {
        later.runs().for_each(|(depth, marks)| self.add(depth, marks.len()));
    }

    /// Sorts the marks, lowest first, and gives how many leave trails. Any after those that it knows stay on top.
    pub fn sort(mut self, marks: &mut Vec<Mark>) -> usize {
        let known = self.mark_count();
        if !self.0.is_sorted_by(|a, b| a.0 <= b.0) {
            self.0.sort_by(|(a, _), (b, _)| a.z.total_cmp(&b.z).then(a.layer.cmp(&b.layer)));
            let sorted = self.runs().flat_map(|(_, run)| &marks[run]);
            *marks = sorted.chain(&marks[known..]).cloned().collect();
        }
        self.runs().take_while(|(depth, _)| depth.z < OVERLAY_Z).map(|(_, run)| run.len()).sum()
    }
}
