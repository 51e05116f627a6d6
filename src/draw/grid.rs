//! The `grid` shape: squared paper, and its coordinates.

use super::inscription::{Inscriber, TOP_LEFT};
use super::pass::DrawPass;
use super::ticks::Numeral;
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Pen, Stroke, Style};
use crate::vector::{Vec2, vec2};

/// From a line to its coordinate.
const GAP: f64 = 3.0;

/// The multiples of `step` that lie inside `extent`.
fn multiples(step: f64, extent: f64) -> impl Iterator<Item = f64> {
    (1..).map(move |line| f64::from(line) * step).take_while(move |at| *at < extent)
}

pub fn draw(pen: &mut Pen, canvas: Vec2, step: Vec2, stroke: &Stroke) {
    if !pen.has_room(canvas.x / step.x + canvas.y / step.y) {
        return;
    }
    // Lines closer than a pixel leave no paper between them.
    if step.x.min(step.y) * pen.pixels_per_unit() <= 1.0 {
        return rect(pen, Bounds::at(Vec2::ZERO, canvas), 0.0, &Style::filled(stroke.ink));
    }
    let upright = multiples(step.x, canvas.x).map(|x| [vec2(x, 0.0), vec2(x, canvas.y)]);
    let level = multiples(step.y, canvas.y).map(|y| [vec2(0.0, y), vec2(canvas.x, y)]);
    for [from, to] in upright.chain(level) {
        if stroke.dash.is_some() || stroke.weight.fract() != 0.0 {
            pen.line(&[from, to], false, stroke);
        } else {
            pen.rule(from, to, stroke.weight, stroke.ink);
        }
    }
}

/// Writes along the top and the left, leaving out any numbers that would crowd.
pub fn write_coordinates(pass: &mut DrawPass, step: Vec2, label_size: f64) {
    let model = pass.context.model;
    let size = label_size * model.typography.scale;
    if size < 1.0 {
        return;
    }
    let mut inscriber = Inscriber { typesetter: pass.typesetter, model };
    let mut write = |number: f64, corner: Vec2| {
        let numeral = Numeral { digits: ((number * 100.0).round() / 100.0).to_string(), exponent: None };
        let inscription = inscriber.numeral(&numeral, size).at(corner + vec2(GAP, GAP), TOP_LEFT);
        inscription.write(pass.pen, pass.context.theme.faint(0.68).into());
    };
    for x in multiples(round_multiple(step.x, 3.0 * size), model.size.x - 2.2 * size) {
        write(x, vec2(x, 0.0));
    }
    for y in multiples(round_multiple(step.y, 1.6 * size), model.size.y - 1.2 * size) {
        write(y, vec2(0.0, y));
    }
}

/// The first of 1, 2, 5, 10, 20, 30 ... times `step` that is at least `least`.
fn round_multiple(step: f64, least: f64) -> f64 {
    let few = [1.0, 2.0, 5.0].into_iter().find(|times| step * times >= least);
    step * few.unwrap_or_else(|| (least / step / 10.0).ceil() * 10.0)
}
