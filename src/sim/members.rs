//! The bodies of one group, as rows of numbers, oldest first.

use std::cell::Cell;
use std::ops::Range;

use crate::formula::{Slot, Value};
use crate::scene::row;
use crate::vector::{Vec2, vec2};

/// The rows of one group's bodies.
#[derive(Clone, Default)]
pub struct Members {
    stride: usize,
    rows: Vec<f64>,
    /// Where the first row starts. The oldest usually die first, and so leave without moving the rest.
    start: usize,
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

/// One body's numbers, to change.
pub struct Row<'a>(&'a mut [f64]);

impl Row<'_> {
    #[inline]
    pub fn number(&self, slot: Slot) -> f64 {
        self.0[slot.offset]
    }

    #[inline]
    pub fn vector(&self, slot: Slot) -> Vec2 {
        vec2(self.0[slot.offset], self.0[slot.offset + 1])
    }

    #[inline]
    pub fn set(&mut self, slot: Slot, value: impl Into<Value>) {
        let Value(lanes) = value.into();
        match &mut self.0[slot.offset..slot.offset + slot.width] {
            [number] => *number = lanes[0],
            [x, y] => [*x, *y] = [lanes[0], lanes[1]],
            colour => colour.copy_from_slice(&lanes),
        }
    }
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
        Self { stride, ..Self::default() }
    }

    pub fn keep_short_lived(&mut self) {
        self.short_lived = Some(ShortLived::default());
    }

    /// Puts the step's short-lived members in hidden rows, where their own values can be read.
    pub fn end_step(&mut self) {
        let Some(ShortLived { ids, rows, .. }) = &mut self.short_lived else { return };
        self.ids.append(ids);
        self.rows.append(rows);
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
        self.rows.truncate(self.start + self.shown * self.stride);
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

    #[inline]
    fn start_of(&self, index: usize) -> usize {
        self.start + index * self.stride
    }

    #[inline]
    pub fn get(&self, index: usize, slot: Slot) -> Value {
        let start = self.start_of(index) + slot.offset;
        Value(match self.rows[start..start + slot.width] {
            [number] => [number, 0.0, 0.0, 0.0],
            [x, y] => [x, y, 0.0, 0.0],
            [r, g, b, alpha] => [r, g, b, alpha],
            _ => unreachable!("a slot is 1, 2 or 4 wide"),
        })
    }

    #[inline]
    pub fn vector(&self, index: usize, slot: Slot) -> Vec2 {
        let start = self.start_of(index) + slot.offset;
        vec2(self.rows[start], self.rows[start + 1])
    }

    #[inline]
    pub fn set(&mut self, index: usize, slot: Slot, value: Value) {
        let start = self.start_of(index);
        Row(&mut self.rows[start..]).set(slot, value);
        self.layout += u64::from(slot.offset < row::POS.width);
    }

    /// Whoever changes a position through these must call [`Members::note_moves`].
    #[inline]
    pub fn rows_mut(&mut self, indices: Range<usize>) -> impl Iterator<Item = Row<'_>> {
        let numbers = self.start_of(indices.start)..self.start_of(indices.end);
        self.rows[numbers].chunks_exact_mut(self.stride).map(Row)
    }

    pub fn note_moves(&mut self) {
        self.layout += 1;
    }

    /// Adds a row of zeros, which stays hidden until [`Members::reveal`].
    pub fn push(&mut self) -> usize {
        self.rows.resize(self.rows.len() + self.stride, 0.0);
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
                kept.rows.extend(&self.rows[self.start + index * self.stride..][..self.stride]);
            }
        }
    }

    /// Removes those whose life has run out.
    pub fn remove_dead(&mut self) {
        for index in 0..self.shown {
            if self.rows[self.start_of(index) + row::LIFE.offset] < 0.0 {
                self.remove(index);
            }
        }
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
        let first_living = self.is_gone.iter().take_while(|is_gone| **is_gone).count();
        let skipped = self.start_of(first_living);
        // The room before the first row is taken back once it is a fifth of the whole.
        let start = if 5 * skipped < self.rows.len() { skipped } else { 0 };
        let mut read = 0;
        let mut kept = 0;
        for run in self.is_gone.chunk_by(|a, b| a == b) {
            if !run[0] {
                let from = self.start_of(read)..self.start_of(read + run.len());
                let to = start + kept * self.stride;
                if from.start != to {
                    self.rows.copy_within(from, to);
                }
                self.ids.copy_within(read..read + run.len(), kept);
                kept += run.len();
            }
            read += run.len();
        }
        self.start = start;
        self.rows.truncate(self.start_of(kept));
        self.ids.truncate(kept);
        self.is_gone.truncate(kept);
        self.is_gone.fill(false);
        self.bookmark = Cell::default();
        self.shown -= std::mem::take(&mut self.gone);
        self.layout += 1;
    }
}
