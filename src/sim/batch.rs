//! A run of neighbouring members, which go through each part of a step together.

use std::ops::Range;

use crate::formula::{Body, GroupId};

/// The numbers of so many bodies stay in the nearest cache from one part of a step to the next.
const LONGEST: usize = 256;

/// Neighbouring members of one group.
#[derive(Clone)]
pub struct BodyBatch {
    pub group: GroupId,
    pub indices: Range<usize>,
    /// Whether the youngest has its turn first.
    pub runs_backwards: bool,
}

/// How much the order of the members matters to some work.
#[derive(Clone, Copy, PartialEq)]
pub enum TurnOrder {
    Any,
    /// Each part of the work must take them in turn.
    InTurn,
    /// Each must finish all the parts before the next begins.
    OneByOne,
}

impl BodyBatch {
    pub fn of(body: Body) -> Self {
        Self { group: body.group, indices: body.index..body.index + 1, runs_backwards: false }
    }

    /// Cuts it into short batches.
    #[inline]
    pub fn split(self, order: TurnOrder) -> impl Iterator<Item = Self> {
        let longest = if order == TurnOrder::OneByOne { 1 } else { LONGEST };
        // Memory is quicker to read forwards.
        let runs_backwards = self.runs_backwards && order != TurnOrder::Any;
        let Self { group, indices: mut rest, .. } = self;
        std::iter::from_fn(move || {
            let length = longest.min(rest.len());
            let first = if runs_backwards { rest.end - length } else { rest.start };
            rest = if runs_backwards { rest.start..first } else { first + length..rest.end };
            (length > 0).then_some(Self { group, indices: first..first + length, runs_backwards })
        })
    }

    /// Oldest first, as their numbers lie.
    #[inline]
    pub fn bodies(&self) -> impl Iterator<Item = Body> + use<> {
        let group = self.group;
        self.indices.clone().map(move |index| Body { group, index })
    }

    #[inline]
    pub fn in_turn(&self) -> impl ExactSizeIterator<Item = Body> + use<> {
        let Self { group, indices: Range { start, end }, runs_backwards } = *self;
        (0..end - start)
            .map(move |turn| Body { group, index: if runs_backwards { end - 1 - turn } else { start + turn } })
    }

    pub fn body_at(&self, place: usize) -> Body {
        Body { group: self.group, index: self.indices.start + place }
    }

    /// Where a member comes in [`BodyBatch::bodies`].
    #[inline]
    pub fn place_of(&self, body: Body) -> usize {
        body.index - self.indices.start
    }
}
