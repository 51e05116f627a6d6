//! One arrow of the `axes` shape: where its values lie on the canvas, and where its lettering may stand.

use crate::draw::arrow::{self, ArrowHead};
use crate::draw::progress::RevealProgress;
use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::draw::scales::inscription::Inscription;
use crate::pen::{Bounds, Pen, Stroke};
use crate::scene::{AxesFormulas, YDirection};
use crate::vector::{Vec2, vec2};

/// How far a tick reaches on each side of its axis.
pub const TICK_REACH: f64 = 3.5;
/// From a tick or an arrowhead to its lettering.
pub const GAP: f64 = 4.0;
/// From the canvas's edge to an axis that has no range, or to its title.
const MARGIN: f64 = 6.0;
/// An axis with no range stops short to leave room for a title of up to this share of the canvas.
const MOST_TITLE_ROOM: f64 = 0.15;

/// One of the two axes, as it lies on the canvas.
pub struct Axis {
    /// 0 for x, and 1 for y.
    pub index: usize,
    pub origin: Vec2,
    /// How far one unit goes along the canvas's own axis. It is negative if y grows upwards.
    pub unit: f64,
    /// The lowest and the highest value.
    pub ends: [f64; 2],
    /// From the highest value to the arrow's tip.
    overshoot: f64,
    pub canvas: Bounds,
}

/// Touching `place`, on the side that `away` points to. Each part of that is -1, 0 or 1.
pub fn beside(inscription: Inscription, place: Vec2, away: Vec2) -> Inscription {
    inscription.at(place, (vec2(1.0, 1.0) - away) / 2.0)
}

impl Axis {
    pub fn read(
        read: &mut ValueReader,
        keys: &AxesFormulas,
        projection: Projection,
        index: usize,
        overshoot: f64,
        title: Option<&Inscription>,
    ) -> Self {
        let size = read.store().model().size;
        let origin = projection.read_point(read, &keys.pos);
        let length = read.vector(&keys.unit)[index].abs() * projection.zoom();
        read.require_finite(length.is_normal());
        let length = if length.is_normal() { length } else { 1.0 };
        let unit = if index == 1 && keys.y_direction == YDirection::Up { -length } else { length };
        let ends = match &keys.ranges[index] {
            Some(range) => {
                let ends = read.vector(range);
                [ends.x.min(ends.y), ends.x.max(ends.y)]
            }
            None => {
                let title_room =
                    title.map(|title| title.size()[index] + GAP).filter(|room| *room <= MOST_TITLE_ROOM * size[index]);
                let [behind, ahead] = [origin[index], size[index] - origin[index]];
                let [behind, ahead] = if unit > 0.0 { [behind, ahead] } else { [ahead, behind] };
                let high = (ahead - MARGIN - overshoot - title_room.unwrap_or(0.0)).max(0.0);
                [-(behind - MARGIN).max(0.0) / length, high / length]
            }
        };
        let axis = Self { index, origin, unit, ends, overshoot, canvas: Bounds::at(Vec2::ZERO, size) };
        read.require_finite(axis.arrow().iter().all(|end| end.is_finite()));
        axis
    }

    /// The unit vector along which its values grow.
    fn along(&self) -> Vec2 {
        [vec2(1.0, 0.0), vec2(0.0, 1.0)][self.index] * self.unit.signum()
    }

    /// The canvas's own unit vector at right angles to it.
    pub fn across(&self) -> Vec2 {
        [vec2(0.0, 1.0), vec2(1.0, 0.0)][self.index]
    }

    pub fn place(&self, value: f64) -> Vec2 {
        self.origin + self.along() * (value * self.unit.abs())
    }

    pub fn arrow(&self) -> [Vec2; 2] {
        [self.place(self.ends[0]), self.place(self.ends[1]) + self.along() * self.overshoot]
    }

    pub fn holds_zero(&self) -> bool {
        (self.ends[0]..=self.ends[1]).contains(&0.0)
    }

    /// The part of its range that lies between the canvas's edges.
    pub fn visible_ends(&self) -> Option<[f64; 2]> {
        let [a, b] = [self.canvas.low, self.canvas.high].map(|edge| (edge - self.origin)[self.index] / self.unit);
        let ends = [self.ends[0].max(a.min(b)), self.ends[1].min(a.max(b))];
        (ends[0] < ends[1]).then_some(ends)
    }

    /// 1 if its numerals stand below it or to its right, and else -1. `depth` is the room that they take.
    pub fn numeral_side(&self, other: &Self, depth: f64) -> f64 {
        // They keep out of a lone quadrant, and else stand below x and left of y.
        let side = if other.ends[0] >= 0.0 { -other.unit.signum() } else { [1.0, -1.0][self.index] };
        let far_edge = self.origin[other.index] + side * (TICK_REACH + GAP + depth);
        if (0.0..=self.canvas.high[other.index]).contains(&far_edge) { side } else { -side }
    }

    /// Beyond the tip, or if the canvas ends there, beside it and across from the numerals. Nothing if the axis is unseen.
    /// A wall may run on along the axis, so in a scene that `has_walls`, the title stands in line with the numerals.
    pub fn place_title(&self, title: Inscription, numeral_side: f64, has_walls: bool) -> Option<Inscription> {
        let [from, tip] = self.arrow();
        let [_, end] = self.canvas.segment(from, tip)?;
        let room = self.canvas.grown(-2.0);
        let aside = if has_walls { self.across() * numeral_side } else { Vec2::ZERO };
        let beyond = beside(title, end + self.along() * GAP + aside * (TICK_REACH + GAP), self.along() + aside);
        let Bounds { low, high } = beyond.bounds();
        if low[self.index] >= room.low[self.index] && high[self.index] <= room.high[self.index] {
            return Some(beyond.within(room));
        }
        let on_side = |title: Inscription, side: f64| {
            let away = self.across() * side;
            beside(title, end - self.along() * GAP + away * (TICK_REACH + GAP), away - self.along())
        };
        let opposite = on_side(beyond, -numeral_side);
        Some(if self.canvas.holds(opposite.bounds()) { opposite } else { on_side(opposite, numeral_side).within(room) })
    }

    pub fn draw(
        &self,
        pen: &mut Pen,
        ticks: &[f64],
        other: &Self,
        head: f64,
        stroke: &Stroke,
        progress: RevealProgress,
    ) {
        let [from, tip] = self.arrow();
        let (tip, head) = progress.arrow(from, tip, ArrowHead::in_proportion(head, from.dist(tip)));
        arrow::draw(pen, from, tip, head, stroke);
        let is_passed = |value: &&f64| {
            progress == RevealProgress::COMPLETE || (tip - self.place(**value)).dot(self.along()) > head.length
        };
        let thin = Stroke { dash: None, weight: stroke.weight * 2.0 / 3.0, ..*stroke };
        let reach = self.across() * TICK_REACH;
        for value in ticks.iter().filter(is_passed).filter(|value| **value != 0.0 || !other.holds_zero()) {
            pen.segment(self.place(*value) - reach, self.place(*value) + reach, &thin);
        }
    }
}
