//! Shapes that cover the canvas: squared paper, and a field of arrows.

use super::arrow::head_for;
use super::clip::Bounds;
use super::pen::Pen;
use super::style::{Stroke, Style};
use super::text::{CAP_HEIGHT, LEFT, Lettering};
use crate::fonts::Fonts;
use crate::picture::Ink;
use crate::vector::{Vec2, vec2};

const LABEL_SIZE: f64 = 10.0;

/// The multiples of `step` that lie inside `extent`.
fn multiples(step: f64, extent: f64) -> impl Iterator<Item = f64> {
    (1..).map(move |line| f64::from(line) * step).take_while(move |at| *at < extent)
}

impl Pen {
    pub fn grid(&mut self, canvas: Vec2, step: Vec2, stroke: &Stroke) {
        if !self.has_room(canvas.x / step.x + canvas.y / step.y) {
            return;
        }
        // Lines closer than a pixel leave no paper between them.
        if step.x.min(step.y) * self.scale <= 1.0 {
            return self.rect(Bounds::at(Vec2::ZERO, canvas), 0.0, &Style::filled(stroke.ink));
        }
        let upright = multiples(step.x, canvas.x).map(|x| [vec2(x, 0.0), vec2(x, canvas.y)]);
        for [from, to] in upright.chain(multiples(step.y, canvas.y).map(|y| [vec2(0.0, y), vec2(canvas.x, y)])) {
            if stroke.dash.is_some() || stroke.weight.fract() != 0.0 {
                self.line(&[from, to], false, stroke);
            } else {
                self.rule(from, to, stroke.weight, stroke.ink);
            }
        }
    }

    /// Writes a grid's coordinates along the top and the left, leaving out any that would crowd.
    pub fn grid_labels(&mut self, canvas: Vec2, step: Vec2, fonts: &Fonts, ink: Ink) {
        let lettering = Lettering::new(fonts, LABEL_SIZE, LEFT);
        let style = Style::filled(ink);
        let spaced = |step: f64, least: f64| {
            step * [1.0, 2.0, 5.0]
                .into_iter()
                .find(|times| step * times >= least)
                .unwrap_or_else(|| (least / step / 10.0).ceil() * 10.0)
        };
        let text = |at: f64| ((at * 100.0).round() / 100.0).to_string();
        for x in multiples(spaced(step.x, 30.0), canvas.x - 22.0) {
            self.write(&text(x), vec2(x + 3.0, 3.0 + LABEL_SIZE * CAP_HEIGHT), &lettering, &style);
        }
        for y in multiples(spaced(step.y, 18.0), canvas.y - 12.0) {
            self.write(&text(y), vec2(3.0, y + 3.0 + LABEL_SIZE * CAP_HEIGHT), &lettering, &style);
        }
    }

    /// The points where a field is sampled: the middles of a grid's cells.
    pub fn field_points(&mut self, canvas: Vec2, step: Vec2) -> Vec<Vec2> {
        let counts = vec2(canvas.x / step.x, canvas.y / step.y);
        let columns = counts.x.floor().max(1.0);
        let rows = counts.y.floor().max(1.0);
        if !self.has_room(columns * rows) {
            return Vec::new();
        }
        let first = (canvas - vec2(step.x * (columns - 1.0), step.y * (rows - 1.0))) / 2.0;
        let point = move |column: u32, row: u32| first + vec2(step.x * f64::from(column), step.y * f64::from(row));
        (0..rows as u32).flat_map(|row| (0..columns as u32).map(move |column| point(column, row))).collect()
    }

    /// Arrows centred on their points. Without a `scale`, all but the longest tenth fit their
    /// cells, and those are cut to fit, so that one pole does not shrink the rest to nothing.
    pub fn field(&mut self, samples: &[(Vec2, Vec2)], step: Vec2, scale: Option<f64>, stroke: &Stroke) {
        let room = 0.8 * step.x.min(step.y);
        let mut lengths: Vec<_> =
            samples.iter().map(|sample| sample.1.mag()).filter(|length| length.is_normal()).collect();
        if lengths.is_empty() {
            return;
        }
        let rank = lengths.len() * 9 / 10;
        let fitted = room / *lengths.select_nth_unstable_by(rank, f64::total_cmp).1;
        for (point, vector) in samples.iter().filter(|sample| sample.1.is_finite()) {
            let half = scale.map_or_else(|| (*vector * fitted).limit(room), |scale| *vector * scale) / 2.0;
            self.arrow(*point - half, *point + half, 0.8 * head_for(stroke.weight), stroke);
        }
    }
}
