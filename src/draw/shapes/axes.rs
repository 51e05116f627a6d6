//! The `axes` shape: two arrows from an origin in the world, with ticks, numerals and titles.

use super::axis::{Axis, GAP, TICK_REACH, beside};
use crate::draw::arrow;
use crate::draw::labels::obstacles::Obstacle;
use crate::draw::pass::{DrawContext, DrawPass};
use crate::draw::reader::ValueReader;
use crate::draw::scales::inscription::{Inscriber, Inscription, NUMERAL_SIZE};
use crate::draw::scales::ruler::{AxisRoom, Ruler};
use crate::draw::scales::ticks::{AxisRange, Scale};
use crate::pen::{Bounds, Pen, Stroke};
use crate::scene::{AxesFormulas, StyleFormulas};
use crate::text::Align;
use crate::vector::{Vec2, vec2};

/// How far the shaft goes on past the end of the range, before the head starts.
const LEAD: f64 = 7.0;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, keys: &AxesFormulas, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let Some(stroke) = read.line(style, theme.ink) else { return };
    let mut inscriber = Inscriber { typesetter: pass.typesetter, model };
    let letter_size = read.number(&keys.titles.size);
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
    let has_walls = !model.mechanics.walls.is_empty();
    let place_title = |index: usize, title| axes[index].place_title(title, sides[index], has_walls);
    let mut inscriptions: Vec<_> = (0..2).zip(titles).filter_map(|(index, title)| place_title(index, title?)).collect();
    if has_numerals {
        add_numerals(&mut inscriptions, &axes, rulers, sides);
    }

    if pass.obstacles.are_wanted() {
        let lines = axes.iter().map(|axis| Obstacle::Line { ends: axis.arrow(), half_width: TICK_REACH });
        let lettering = inscriptions.iter().map(|inscription| Obstacle::Writing(inscription.bounds()));
        return lines.chain(lettering).for_each(|obstacle| pass.obstacles.add(obstacle));
    }
    // The arrows grow first, and the rest fades in behind them.
    let [arrows, rest] = [pass.progress.during(0.0, 0.7), pass.progress.during(0.5, 1.0)];
    if let Some(grid) = grid {
        draw_grid(pass.pen, &axes, &ticks, &inscriptions, &Stroke { ink: rest.fade(grid.ink), ..grid });
    }
    for (axis, values) in axes.iter().zip(&ticks) {
        axis.draw(pass.pen, values, &axes[1 - axis.index], head, &stroke, arrows);
    }
    inscriptions.iter().for_each(|inscription| inscription.write(pass.pen, rest.fade(stroke.ink)));
}

fn draw_grid(pen: &mut Pen, axes: &[Axis; 2], ticks: &[Vec<f64>; 2], inscriptions: &[Inscription], stroke: &Stroke) {
    let lettering: Vec<_> = inscriptions.iter().map(|inscription| inscription.bounds().grown(2.0)).collect();
    for (axis, values) in axes.iter().zip(ticks) {
        let other = &axes[1 - axis.index];
        for value in values.iter().filter(|value| **value != 0.0) {
            let shift = axis.place(*value) - axis.origin;
            let ends = other.ends.map(|end| other.place(end) + shift);
            draw_grid_line(pen, ends, other.index, &lettering, stroke);
        }
    }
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
    if axes[0].canvas.holds(numeral.bounds()) && !is_crossed && !is_covered {
        written.push(numeral);
    }
}
