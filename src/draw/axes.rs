//! The `axes` shape: two arrows from an origin in the world, with ticks, numerals and titles.

use super::arrow::{self, ArrowHead};
use super::inscription::{Inscriber, Inscription, NUMERAL_SIZE};
use super::obstacles::Obstacle;
use super::pass::DrawPass;
use super::progress::RevealProgress;
use super::projection::Projection;
use super::reader::ValueReader;
use super::ruler::{AxisRoom, Ruler};
use super::ticks::{AxisRange, Scale};
use crate::pen::{Bounds, Pen, Stroke};
use crate::scene::{AxesFormulas, StyleFormulas, YDirection};
use crate::text::Align;
use crate::vector::{Vec2, vec2};

/// How far a tick reaches on each side of its axis.
const TICK_REACH: f64 = 3.5;
/// From a tick or an arrowhead to its lettering.
const GAP: f64 = 4.0;
/// From the canvas's edge to an axis that has no range, or to its title.
const MARGIN: f64 = 6.0;
/// How far the shaft goes on past the end of the range, before the head starts.
const LEAD: f64 = 7.0;
/// An axis with no range stops short to leave room for a title of up to this share of the canvas.
const MOST_TITLE_ROOM: f64 = 0.15;

/// One of the two axes, as it lies on the canvas.
struct Axis {
    /// 0 for x, and 1 for y.
    index: usize,
    origin: Vec2,
    /// How far one unit goes along the canvas's own axis. It is negative if y grows upwards.
    unit: f64,
    /// The lowest and the highest value.
    ends: [f64; 2],
    /// From the highest value to the arrow's tip.
    overshoot: f64,
    canvas: Bounds,
}

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, keys: &AxesFormulas, style: &StyleFormulas) {
    let (model, theme) = (pass.context.model, pass.context.theme);
    let Some(stroke) = read.line(style, theme.ink) else { return };
    let mut inscriber = Inscriber { typesetter: pass.typesetter, model };
    let letter_size = read.number(&keys.titles.size) * model.typography.scale;
    let lettering = inscriber.lettering(letter_size, Align::Center);
    let titles = [&keys.titles.x, &keys.titles.y]
        .map(|title| Some(inscriber.words(&pass.context.number_room.words(read, title.as_ref()?), lettering)));
    let head = arrow::head_for(stroke.weight);
    let axes = [0, 1].map(|index| Axis::read(read, keys, pass.projection, index, LEAD + head, titles[index].as_ref()));
    let step = keys.step.as_ref().map(|step| read.step(step));
    let has_numerals = read.flag(&keys.numerals) && letter_size > 0.0;
    let grid = read.flag(&keys.grid).then(|| Stroke::solid(read.ink_or(style, None, theme.faint(0.15)), 1.0));

    let numeral_size = (NUMERAL_SIZE * letter_size).max(1.0);
    let rulers = rulers(&axes, step, numeral_size, pass.pen, &mut inscriber);
    let sides = [0, 1].map(|index| {
        let depth = rulers[index].as_ref().map_or(0.0, |ruler| ruler.largest(1 - index));
        axes[index].numeral_side(&axes[1 - index], depth)
    });
    let ticks = rulers.each_ref().map(|ruler| ruler.as_ref().map_or(Vec::new(), |ruler| ruler.scale.values()));
    let mut inscriptions: Vec<_> =
        (0..2).zip(titles).filter_map(|(index, title)| axes[index].place_title(title?, sides[index])).collect();
    if has_numerals {
        add_numerals(&mut inscriptions, &axes, rulers, sides);
    }

    if pass.obstacles.are_wanted() {
        inscriptions.iter().for_each(|inscription| pass.obstacles.add(Obstacle::Writing(inscription.bounds())));
        return axes
            .iter()
            .for_each(|axis| pass.obstacles.add(Obstacle::Line { ends: axis.arrow(), half_width: TICK_REACH }));
    }
    // The arrows grow first, and the rest fades in behind them.
    let [arrows, rest] = [pass.progress.during(0.0, 0.7), pass.progress.during(0.5, 1.0)];
    if let Some(grid) = grid.map(|grid| Stroke { ink: rest.fade(grid.ink), ..grid }) {
        let lettering: Vec<_> = inscriptions.iter().map(|inscription| inscription.bounds().grown(2.0)).collect();
        for (axis, values) in axes.iter().zip(&ticks) {
            let other = &axes[1 - axis.index];
            for shift in values.iter().filter(|value| **value != 0.0).map(|value| axis.place(*value) - axis.origin) {
                draw_grid_line(
                    pass.pen,
                    other.ends.map(|end| other.place(end) + shift),
                    other.index,
                    &lettering,
                    &grid,
                );
            }
        }
    }
    for (axis, values) in axes.iter().zip(&ticks) {
        axis.draw(pass.pen, values, &axes[1 - axis.index], head, &stroke, arrows);
    }
    inscriptions.iter().for_each(|inscription| inscription.write(pass.pen, rest.fade(stroke.ink)));
}

/// A line that runs along axis 0 or 1, and is left out where it would strike through lettering.
fn draw_grid_line(pen: &mut Pen, ends: [Vec2; 2], axis: usize, lettering: &[Bounds], stroke: &Stroke) {
    let Bounds { low: mut start, high: end } = Bounds::around(ends);
    let mut gaps: Vec<_> = lettering.iter().filter_map(|bounds| bounds.segment(start, end)).collect();
    gaps.sort_by(|a, b| a[0][axis].total_cmp(&b[0][axis]));
    for [from, to] in gaps.into_iter().chain([[end, end]]) {
        if start[axis] < from[axis] {
            pen.segment(start, from, stroke);
        }
        start[axis] = start[axis].max(to[axis]);
    }
}

/// The ticks of what shows of each axis. Axes with one unit take one step, so that their grid is square.
fn rulers(
    axes: &[Axis; 2],
    step: Option<Vec2>,
    numeral_size: f64,
    pen: &mut Pen,
    inscriber: &mut Inscriber,
) -> [Option<Ruler>; 2] {
    let room = |axis: &Axis, [low, high]: [f64; 2]| AxisRoom {
        axis: axis.index,
        length: (high - low) * axis.unit.abs(),
        numeral_size,
    };
    let step = step.unwrap_or_else(|| {
        let [x, y] = axes.each_ref().map(|axis| {
            // All that could show, so that the step stays the same while the origin moves.
            let length = (axis.ends[1] - axis.ends[0]).min(axis.canvas.size()[axis.index] / axis.unit.abs());
            let start = (-length / 2.0).min(axis.ends[1] - length).max(axis.ends[0]);
            let ends = [start, start + length];
            Ruler::fitted(AxisRange::exact(ends), room(axis, ends), inscriber).scale.step
        });
        if axes[0].unit.abs() == axes[1].unit.abs() { vec2(x.max(y), x.max(y)) } else { vec2(x, y) }
    });
    axes.each_ref().map(|axis| {
        let ends = axis.visible_ends().filter(|_| step[axis.index] > 0.0)?;
        let scale = Scale { ends, step: step[axis.index] };
        pen.has_room(scale.steps()).then(|| Ruler::stepped(scale, room(axis, ends), inscriber))
    })
}

/// `sides` says on which side of each axis its numerals stand.
fn add_numerals(written: &mut Vec<Inscription>, axes: &[Axis; 2], rulers: [Option<Ruler>; 2], sides: [f64; 2]) {
    let mut zero = None;
    for (axis, ruler) in axes.iter().zip(rulers) {
        let away = axis.across() * sides[axis.index];
        for (value, numeral) in ruler.into_iter().flat_map(|ruler| ruler.numerals) {
            if value == 0.0 && axes[1 - axis.index].holds_zero() {
                zero = Some(numeral);
            } else {
                add_if_clear(written, axes, beside(numeral, axis.place(value) + away * (TICK_REACH + GAP), away));
            }
        }
    }
    // One zero serves both axes, in the corner between their numerals.
    if let Some(zero) = zero {
        let corner = axes[0].origin + vec2(sides[1] * TICK_REACH * 1.5, sides[0] * (TICK_REACH + GAP));
        add_if_clear(written, axes, beside(zero, corner, vec2(sides[1], sides[0])));
    }
}

/// A numeral is left out unless it is wholly on the canvas, and clear of the axes and of all that is written already.
fn add_if_clear(written: &mut Vec<Inscription>, axes: &[Axis; 2], numeral: Inscription) {
    let room = numeral.bounds().grown(1.0);
    let is_crossed = axes.iter().map(Axis::arrow).any(|[from, to]| room.segment(from, to).is_some());
    let is_covered = written.iter().any(|earlier| earlier.bounds().overlaps(room));
    if axes[0].can_show(numeral.bounds()) && !is_crossed && !is_covered {
        written.push(numeral);
    }
}

/// Touching `place`, on the side that `away` points to. Each part of that is -1, 0 or 1.
fn beside(inscription: Inscription, place: Vec2, away: Vec2) -> Inscription {
    inscription.at(place, (vec2(1.0, 1.0) - away) / 2.0)
}

impl Axis {
    fn read(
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
    fn across(&self) -> Vec2 {
        [vec2(0.0, 1.0), vec2(1.0, 0.0)][self.index]
    }

    fn place(&self, value: f64) -> Vec2 {
        self.origin + self.along() * (value * self.unit.abs())
    }

    fn arrow(&self) -> [Vec2; 2] {
        [self.place(self.ends[0]), self.place(self.ends[1]) + self.along() * self.overshoot]
    }

    fn holds_zero(&self) -> bool {
        (self.ends[0]..=self.ends[1]).contains(&0.0)
    }

    fn can_show(&self, bounds: Bounds) -> bool {
        self.canvas.contains(bounds.low) && self.canvas.contains(bounds.high)
    }

    /// The part of its range that lies between the canvas's edges.
    fn visible_ends(&self) -> Option<[f64; 2]> {
        let [a, b] = [self.canvas.low, self.canvas.high].map(|edge| (edge - self.origin)[self.index] / self.unit);
        let ends = [self.ends[0].max(a.min(b)), self.ends[1].min(a.max(b))];
        (ends[0] < ends[1]).then_some(ends)
    }

    /// 1 if its numerals stand below it or to its right, and else -1. `depth` is the room that they take.
    fn numeral_side(&self, other: &Self, depth: f64) -> f64 {
        // They keep out of a lone quadrant, and else stand below x and left of y.
        let side = if other.ends[0] >= 0.0 { -other.unit.signum() } else { [1.0, -1.0][self.index] };
        let far_edge = self.origin[other.index] + side * (TICK_REACH + GAP + depth);
        if (0.0..=self.canvas.high[other.index]).contains(&far_edge) { side } else { -side }
    }

    /// Beyond the tip, or if the canvas ends there, beside it and across from the numerals. Nothing if the axis is unseen.
    fn place_title(&self, title: Inscription, numeral_side: f64) -> Option<Inscription> {
        let [from, tip] = self.arrow();
        let [_, end] = self.canvas.segment(from, tip)?;
        let room = self.canvas.grown(-2.0);
        let beyond = beside(title, end + self.along() * GAP, self.along());
        let Bounds { low, high } = beyond.bounds();
        if low[self.index] >= room.low[self.index] && high[self.index] <= room.high[self.index] {
            return Some(beyond.within(room));
        }
        let on_side = |title: Inscription, side: f64| {
            let away = self.across() * side;
            beside(title, end - self.along() * GAP + away * (TICK_REACH + GAP), away - self.along())
        };
        let opposite = on_side(beyond, -numeral_side);
        Some(if self.can_show(opposite.bounds()) { opposite } else { on_side(opposite, numeral_side).within(room) })
    }

    fn draw(&self, pen: &mut Pen, ticks: &[f64], other: &Self, head: f64, stroke: &Stroke, progress: RevealProgress) {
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
