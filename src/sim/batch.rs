//! A run of neighbouring members, which go through each part of a step together.

use std::ops::Range;

use crate::formula::{Body, GroupId};

/// So many rows stay in the nearest cache from one part of a step to the next.
const LONGEST: usize = 128;

/// Neighbouring members of one group.
#[derive(Clone)]
pub struct Batch {
    pub group: GroupId,
    pub indices: Range<usize>,
    /// Whether the youngest has its turn first.
    pub runs_backwards: bool,
}

impl Batch {
    pub fn of(body: Body) -> Self {
        Self { group: body.group, indices: body.index..body.index + 1, runs_backwards: false }
    }

    /// Cuts it into short batches, in the order of their turns. `one_by_one` gives each member its own.
    pub fn split(self, one_by_one: bool) -> impl Iterator<Item = Self> {
        let length = if one_by_one { 1 } else { LONGEST };
        let Range { start, end } = self.indices;
        (0..end - start).step_by(length).map(move |done| {
            let left = end - start - done;
            let length = length.min(left);
            let first = start + if self.runs_backwards { left - length } else { done };
            Self { indices: first..first + length, ..self }
        })
    }

    /// Oldest first, as their rows lie.
    pub fn bodies(&self) -> impl Iterator<Item = Body> + use<> {
        let group = self.group;
        self.indices.clone().map(move |index| Body { group, index })
    }

    pub fn in_turn(&self) -> impl ExactSizeIterator<Item = Body> + use<> {
        let Self { group, indices: Range { start, end }, runs_backwards } = *self;
        (0..end - start)
            .map(move |turn| Body { group, index: if runs_backwards { end - 1 - turn } else { start + turn } })
    }

    /// Where a member comes in [`Batch::bodies`].
    #[inline]
    pub fn place_of(&self, body: Body) -> usize {
        body.index - self.indices.start
    }
}
