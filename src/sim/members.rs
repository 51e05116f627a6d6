//! The bodies of one group, oldest first: who they are, and which have come and gone.

use std::cell::Cell;
use std::ops::Range;

use super::numbers::{BodyNumbers, ColumnsMut, VectorColumn};
use crate::formula::{Slot, Value};
use crate::scene::row;
use crate::vector::Vec2;

/// One group's bodies.
#[derive(Clone, Default)]
pub struct Members {
    numbers: BodyNumbers,
    /// Numbers each body for life, in order of birth.
    ids: Vec<u64>,
    is_gone: Vec<bool>,
    gone: usize,
    /// Rows from here on are newborns that have not appeared yet.
    shown: usize,
    bookmark: Cell<Bookmark>,
    born: u64,
    layout: u64,
    /// For a probe, the index of the member at each place of its array.
    pub places: Vec<usize>,
    /// Only a group that a cumulative histogram counts has any.
    short_lived: Option<ShortLived>,
}

/// The members that were born and removed in the present step, so that no picture has them.
#[derive(Clone, Default)]
struct ShortLived {
    /// That of the step's first newborn.
    first_id: u64,
    ids: Vec<u64>,
    rows: Vec<f64>,
}

/// Where the last search by place ended, for the next to go on from.
#[derive(Clone, Copy, Default)]
struct Bookmark {
    index: usize,
    living_before: usize,
}

impl Members {
    pub fn new(stride: usize) -> Self {
        Self { numbers: BodyNumbers::new(stride), ..Self::default() }
    }

    pub fn keep_short_lived(&mut self) {
        self.short_lived = Some(ShortLived::default());
    }

    /// Puts the step's short-lived members in hidden rows, where their own values can be read.
    pub fn end_step(&mut self) {
        let Some(ShortLived { ids, rows, .. }) = &mut self.short_lived else { return };
        let mut numbers = rows.drain(..);
        ids.iter().for_each(|_| self.numbers.push(&mut numbers));
        self.ids.append(ids);
        self.is_gone.resize(self.ids.len(), false);
    }

    /// The indices of the rows that have not appeared. Between steps, those are the short-lived members.
    pub fn hidden(&self) -> Range<usize> {
        self.shown..self.ids.len()
    }

    /// Forgets the last step's short-lived members.
    pub fn begin_step(&mut self) {
        let Some(short_lived) = &mut self.short_lived else { return };
        short_lived.first_id = self.born;
        self.ids.truncate(self.shown);
        self.numbers.truncate(self.shown);
        self.is_gone.truncate(self.shown);
    }

    /// Differs whenever a position or an index may have changed.
    pub fn layout(&self) -> u64 {
        self.layout
    }

    /// One past the last index, counting bodies that have been removed but not yet swept away.
    #[inline]
    pub fn len(&self) -> usize {
        self.shown
    }

    pub fn living(&self) -> usize {
        self.shown - self.gone
    }

    /// How many it has ever had.
    pub fn born(&self) -> u64 {
        self.born
    }

    /// How many it holds, with the newborns that have not appeared.
    pub fn held(&self) -> usize {
        self.ids.len() - self.gone
    }

    #[inline]
    pub fn is_alive(&self, index: usize) -> bool {
        !self.is_gone[index]
    }

    /// The index of the living member that has this id.
    pub fn find(&self, id: u64) -> Option<usize> {
        let ids = &self.ids[..self.shown];
        // Until a member is lost, each id is its index.
        let index = if ids.get(id as usize) == Some(&id) { id as usize } else { ids.binary_search(&id).ok()? };
        self.is_alive(index).then_some(index)
    }

    pub fn id(&self, index: usize) -> u64 {
        self.ids[index]
    }

    #[inline(always)]
    pub fn get(&self, index: usize, slot: Slot) -> Value {
        self.numbers.get(index, slot)
    }

    #[inline(always)]
    pub fn vector(&self, index: usize, slot: Slot) -> Vec2 {
        self.numbers.get(index, Slot { width: 2, ..slot }).vector()
    }

    /// One vector of each member up to [`Members::len`].
    #[inline]
    pub fn vectors(&self, slot: Slot) -> VectorColumn<&[f64]> {
        self.numbers.vectors(slot, 0..self.shown)
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, slot: Slot, value: Value) {
        self.numbers.set(index, slot, value);
        self.layout += u64::from(slot.offset < row::POS.width);
    }

    /// Whoever changes a position through these must call [`Members::note_moves`].
    #[inline]
    pub fn columns_mut(&mut self, indices: Range<usize>) -> ColumnsMut<'_> {
        self.numbers.columns_mut(indices)
    }

    pub fn note_moves(&mut self) {
        self.layout += 1;
    }

    /// Adds a row of zeros, which stays hidden until [`Members::reveal`].
    pub fn push(&mut self) -> usize {
        self.numbers.push(std::iter::repeat(0.0));
        self.ids.push(self.born);
        self.is_gone.push(false);
        self.born += 1;
        self.ids.len() - 1
    }

    pub fn reveal(&mut self) {
        self.layout += u64::from(self.shown < self.ids.len());
        self.shown = self.ids.len();
    }

    pub fn remove(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_gone[index], true) {
            self.gone += 1;
            let bookmark = self.bookmark.get_mut();
            bookmark.living_before -= usize::from(index < bookmark.index);
            if let Some(kept) = self.short_lived.as_mut().filter(|kept| self.ids[index] >= kept.first_id) {
                kept.ids.push(self.ids[index]);
                kept.rows.extend(self.numbers.row(index));
            }
        }
    }

    /// Removes those whose life has run out.
    pub fn remove_dead(&mut self) {
        let lives = self.numbers.numbers(row::LIFE, 0..self.shown);
        let dead: Vec<_> = lives.iter().enumerate().filter(|(_, life)| **life < 0.0).map(|(index, _)| index).collect();
        dead.into_iter().for_each(|index| self.remove(index));
    }

    /// The index of the member with `place` living ones before it, and how many were passed over.
    pub fn nth_living(&self, place: usize) -> (Option<usize>, usize) {
        if place >= self.living() {
            return (None, 0);
        }
        let Bookmark { mut index, mut living_before } = self.bookmark.get();
        while living_before > place {
            index -= 1;
            living_before -= usize::from(self.is_alive(index));
        }
        while living_before < place || !self.is_alive(index) {
            living_before += usize::from(self.is_alive(index));
            index += 1;
        }
        let start = self.bookmark.replace(Bookmark { index, living_before });
        (Some(index), index.abs_diff(start.index))
    }

    /// Closes the gaps that removed bodies left.
    pub fn sweep(&mut self) {
        if self.gone == 0 {
            return;
        }
        let mut gaps: Vec<Range<usize>> = Vec::new();
        for (index, _) in self.is_gone.iter().enumerate().filter(|(_, is_gone)| **is_gone).take(self.gone) {
            match gaps.last_mut() {
                Some(gap) if gap.end == index => gap.end += 1,
                _ => gaps.push(index..index + 1),
            }
        }
        self.numbers.remove(&gaps);
        let mut kept = gaps[0].start;
        for (number, gap) in gaps.iter().enumerate() {
            let younger = gap.end..gaps.get(number + 1).map_or(self.ids.len(), |next| next.start);
            self.ids.copy_within(younger.clone(), kept);
            kept += younger.len();
        }
        self.ids.truncate(kept);
        self.is_gone.truncate(kept);
        self.is_gone.fill(false);
        self.bookmark = Cell::default();
        self.shown -= std::mem::take(&mut self.gone);
        self.layout += 1;
    }
}
