//! Fits ticks and numerals to an axis of some length, so that no two numerals touch.

use super::inscription::{Inscriber, Inscription};
use super::ticks::{AxisRange, Scale, round_step};

/// However long an axis is, it has no more steps than about this.
const MOST_STEPS: f64 = 12.0;
/// Along x and along y, the least distance between ticks that are chosen for the author, in numerals' sizes.
const LEAST_SPACING: [f64; 2] = [1.8, 1.7];
/// Along x and along y, the least room between two numerals, in their sizes.
const LEAST_GAP: [f64; 2] = [1.2, 0.45];

/// The room that an axis has.
#[derive(Clone, Copy)]
pub struct AxisRoom {
    /// 0 for a level axis, and 1 for an upright one.
    pub axis: usize,
    pub length: f64,
    pub numeral_size: f64,
}

/// A scale, and the numerals of as many of its ticks as there is room for.
pub struct Ruler {
    pub scale: Scale,
    /// Each with its value.
    pub numerals: Vec<(f64, Inscription)>,
}

impl Ruler {
    /// With as many round steps as read easily.
    pub fn fitted(range: AxisRange, room: AxisRoom, inscriber: &mut Inscriber) -> Self {
        let most = (room.length / (LEAST_SPACING[room.axis] * room.numeral_size)).min(MOST_STEPS);
        let ruler = Self::with_all_numerals(Scale::new(range, most), room, inscriber);
        if ruler.crowding(room) <= 1.0 {
            return ruler;
        }
        Self::stepped(Scale::new(range, ruler.scale.steps() / ruler.crowding(room)), room, inscriber)
    }

    /// With the steps of `scale`. If its numerals would crowd, only every second, fifth or tenth tick has one.
    pub fn stepped(scale: Scale, room: AxisRoom, inscriber: &mut Inscriber) -> Self {
        let mut every = round_step((scale.steps() * room.numeral_size / room.length).max(1.0));
        loop {
            let ruler = Self::with_all_numerals(Scale { step: scale.step * every, ..scale }, room, inscriber);
            if ruler.numerals.len() < 2 || ruler.crowding(room) <= 1.0 || every > 1e300 {
                return Self { scale, ..ruler };
            }
            every = round_step(every * 1.5);
        }
    }

    fn with_all_numerals(scale: Scale, room: AxisRoom, inscriber: &mut Inscriber) -> Self {
        let ticks = scale.ticks().into_iter();
        Self {
            scale,
            numerals: ticks.map(|tick| (tick.value, inscriber.numeral(&tick.numeral, room.numeral_size))).collect(),
        }
    }

    /// The size of its largest numeral, along x or along y.
    pub fn largest(&self, axis: usize) -> f64 {
        self.numerals.iter().map(|(_, numeral)| numeral.size()[axis]).fold(0.0, f64::max)
    }

    /// How many steps of the axis one numeral needs.
    pub fn crowding(&self, room: AxisRoom) -> f64 {
        (self.largest(room.axis) + LEAST_GAP[room.axis] * room.numeral_size) * self.scale.steps() / room.length
    }
}
