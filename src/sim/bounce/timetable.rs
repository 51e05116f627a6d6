//! The impacts that have been foreseen, soonest first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::ball::Pair;

/// Something that will happen, unless one of its balls turns first.
#[derive(Clone, Copy)]
pub struct Impact {
    /// From 0 to 1.
    pub time: f64,
    pub against: Obstruction,
    /// How often each ball had turned when it was foreseen.
    pub turns: [u32; 2],
}

/// What a ball hits.
#[derive(Clone, Copy)]
pub enum Obstruction {
    Wall { ball: u32, axis: u8 },
    Ball(Pair),
}

/// Of impacts at one time, the one that was foreseen first comes first.
#[derive(Default)]
pub struct Timetable {
    impacts: Vec<Impact>,
    /// The bits of each time, which sort as it does, above its place in `impacts`.
    order: BinaryHeap<Reverse<u64>>,
}

impl Timetable {
    #[inline]
    pub fn add(&mut self, impact: Impact) {
        self.order.push(Reverse(u64::from((impact.time as f32).to_bits()) << 32 | self.impacts.len() as u64));
        self.impacts.push(impact);
    }

    #[inline]
    pub fn take_next(&mut self) -> Option<Impact> {
        self.order.pop().map(|Reverse(key)| self.impacts[key as u32 as usize])
    }
}
