//! The numbers of one group's bodies. Each body is a row, and they are stored column by column.
//!
//! So a step reads only the columns that it needs, in loops that the compiler can vectorise.

use std::ops::Range;

use crate::formula::{Slot, Value};
use crate::vector::{Vec2, vec2};

/// A table that grows at its end, and mostly shrinks at its start, since the oldest bodies usually die first.
#[derive(Clone, Default)]
pub struct BodyNumbers {
    columns: usize,
    /// The columns, end to end, each with room for `capacity` rows.
    numbers: Vec<f64>,
    capacity: usize,
    /// The part of each column that is in use.
    rows: Range<usize>,
}

/// The x and the y of a vector, for a run of bodies.
pub struct VectorColumn<N> {
    x: N,
    y: N,
}

impl<N: AsRef<[f64]>> VectorColumn<N> {
    #[inline(always)]
    pub fn get(&self, place: usize) -> Vec2 {
        vec2(self.x.as_ref()[place], self.y.as_ref()[place])
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Vec2> {
        self.x.as_ref().iter().zip(self.y.as_ref()).map(|(x, y)| vec2(*x, *y))
    }
}

impl VectorColumn<&mut [f64]> {
    #[inline(always)]
    pub fn set(&mut self, place: usize, vector: Vec2) {
        self.x[place] = vector.x;
        self.y[place] = vector.y;
    }

    #[inline(always)]
    pub fn fill_from(&mut self, vectors: impl IntoIterator<Item = Vec2>) {
        for ((x, y), vector) in self.x.iter_mut().zip(&mut *self.y).zip(vectors) {
            [*x, *y] = [vector.x, vector.y];
        }
    }
}

/// Hands out the columns of a run of bodies to change, in the order of their slots.
pub struct ColumnsMut<'a> {
    /// From the column at `offset` on.
    rest: &'a mut [f64],
    offset: usize,
    capacity: usize,
    rows: Range<usize>,
}

impl<'a> ColumnsMut<'a> {
    #[inline(always)]
    pub fn numbers(&mut self, slot: Slot) -> &'a mut [f64] {
        let skipped = (slot.offset - self.offset) * self.capacity;
        let (column, rest) = std::mem::take(&mut self.rest)[skipped..].split_at_mut(self.capacity);
        self.rest = rest;
        self.offset = slot.offset + 1;
        &mut column[self.rows.clone()]
    }

    #[inline(always)]
    pub fn vectors(&mut self, slot: Slot) -> VectorColumn<&'a mut [f64]> {
        VectorColumn { x: self.numbers(slot.part(0)), y: self.numbers(slot.part(1)) }
    }
}

impl BodyNumbers {
    pub fn new(columns: usize) -> Self {
        Self { columns, ..Self::default() }
    }

    /// Where one lane of a body's slot lies.
    #[inline(always)]
    fn place(&self, index: usize, slot: Slot, lane: usize) -> usize {
        (slot.offset + lane) * self.capacity + self.rows.start + index
    }

    #[inline(always)]
    pub fn get(&self, index: usize, slot: Slot) -> Value {
        let lane = |lane| self.numbers[self.place(index, slot, lane)];
        Value(match slot.width {
            1 => [lane(0), 0.0, 0.0, 0.0],
            2 => [lane(0), lane(1), 0.0, 0.0],
            _ => [lane(0), lane(1), lane(2), lane(3)],
        })
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, slot: Slot, value: Value) {
        for (lane, number) in value.0.into_iter().enumerate() {
            if lane < slot.width {
                let place = self.place(index, slot, lane);
                self.numbers[place] = number;
            }
        }
    }

    #[inline]
    pub fn numbers(&self, slot: Slot, indices: Range<usize>) -> &[f64] {
        &self.numbers[self.place(0, slot, 0)..][indices]
    }

    #[inline]
    pub fn vectors(&self, slot: Slot, indices: Range<usize>) -> VectorColumn<&[f64]> {
        VectorColumn { x: self.numbers(slot.part(0), indices.clone()), y: self.numbers(slot.part(1), indices) }
    }

    #[inline]
    pub fn columns_mut(&mut self, indices: Range<usize>) -> ColumnsMut<'_> {
        let rows = self.rows.start + indices.start..self.rows.start + indices.end;
        ColumnsMut { rest: &mut self.numbers, offset: 0, capacity: self.capacity, rows }
    }

    pub fn row(&self, index: usize) -> impl Iterator<Item = f64> {
        self.numbers[self.rows.start + index..].iter().step_by(self.capacity).copied()
    }

    /// Adds a row with the next of these numbers.
    pub fn push(&mut self, mut row: impl Iterator<Item = f64>) {
        if self.rows.end == self.capacity {
            self.make_room();
        }
        for (column, number) in (0..self.columns).zip(&mut row) {
            self.numbers[column * self.capacity + self.rows.end] = number;
        }
        self.rows.end += 1;
    }

    /// Moves the rows to the start of their columns, with room after them for a quarter as many again.
    fn make_room(&mut self) {
        let count = self.rows.len();
        let capacity = self.capacity.max(count + count / 4 + 1);
        self.numbers.resize(self.columns * capacity, 0.0);
        for column in (0..self.columns).rev() {
            let start = column * self.capacity + self.rows.start;
            self.numbers.copy_within(start..start + count, column * capacity);
        }
        self.capacity = capacity;
        self.rows = 0..count;
    }

    pub fn truncate(&mut self, count: usize) {
        self.rows.end = self.rows.start + count;
    }

    /// Takes out these runs of rows, which ascend. The older rows move up to close the gaps.
    pub fn remove(&mut self, gaps: &[Range<usize>]) {
        for column in self.numbers.chunks_mut(self.capacity) {
            let column = &mut column[self.rows.clone()];
            let mut shift = 0;
            for (number, gap) in gaps.iter().enumerate().rev() {
                let older = gaps[..number].last().map_or(0, |earlier| earlier.end)..gap.start;
                shift += gap.len();
                column.copy_within(older.clone(), older.start + shift);
            }
        }
        self.rows.start += gaps.iter().map(Range::len).sum::<usize>();
    }
}
