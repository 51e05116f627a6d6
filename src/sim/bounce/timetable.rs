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
    Edge {
        ball: u32,
        axis: u8,
    },
    Ball(Pair),
    /// The sweep keeps the segment.
    Wall {
        ball: u32,
    },
}

/// Of impacts at one time, the one that was foreseen first comes first.
#[derive(Default)]
pub struct Timetable {
    impacts: Vec<Impact>,
    /// The bits of each time, which sort as it does, above its place in `impacts`.
    order: BinaryHeap<Reverse<u64>>,
    /// In its place where there are walls: at a great speed, a rounded time could put a ball beyond one.
    exact_order: Option<BinaryHeap<Reverse<(u64, usize)>>>,
}

impl Timetable {
    pub fn new(is_exact: bool) -> Self {
        Self { exact_order: is_exact.then(BinaryHeap::new), ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, impact: Impact) {
        let place = self.impacts.len();
        match &mut self.exact_order {
            Some(order) => order.push(Reverse((impact.time.abs().to_bits(), place))),
            None => self.order.push(Reverse(u64::from((impact.time as f32).to_bits()) << 32 | place as u64)),
        }
        self.impacts.push(impact);
    }

    #[inline]
    pub fn take_next(&mut self) -> Option<Impact> {
        match &mut self.exact_order {
            Some(order) => order.pop().map(|Reverse((_, place))| self.impacts[place]),
            None => self.order.pop().map(|Reverse(key)| self.impacts[key as u32 as usize]),
        }
    }
}
