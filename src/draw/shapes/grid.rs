//! The `grid` shape: squared paper, and its coordinates.

use crate::draw::pass::DrawPass;
use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::draw::scales::inscription::{Inscriber, Inscription, TOP_LEFT};
use crate::draw::scales::ruler::{AxisRoom, Ruler};
use crate::draw::scales::ticks::{Numeral, Scale, round_step};
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Pen, Stroke, Style};
use crate::scene::Length;
use crate::vector::{Vec2, vec2};

/// From a line to its coordinate.
const GAP: f64 = 3.0;
/// Under a camera, the default step is the first round number that is at least this share of its usual pixels.
const LEAST_SHARE: f64 = 0.7;
/// A line that a camera puts on the edge of a pixel must not be rounded now to one side and now to the other.
const BIAS: f64 = 1e-6;

/// The lines of a grid that a canvas shows.
pub struct GridLines {
    /// In the world's units.
    step: Vec2,
    canvas: Vec2,
    projection: Projection,
}

impl GridLines {
    pub fn read(pass: &DrawPass, read: &mut ValueReader, step: &Length) -> Self {
        let projection = pass.projection.scenery();
        let step = match step {
            Length::World(step) => read.step(step),
            Length::Pixels(step) => vec2(1.0, 1.0) * round_step(LEAST_SHARE * read.step(step).x / projection.zoom()),
        };
        Self { step, canvas: pass.context.model.size, projection }
    }

    /// Where a value of x or of y lies along the canvas.
    fn place(&self, axis: usize, value: f64) -> f64 {
        self.projection.point(vec2(value, value))[axis]
    }

    /// Where the lines cross the canvas's x or y.
    fn places(&self, axis: usize) -> impl Iterator<Item = f64> {
        let Bounds { low, high } = self.projection.visible(self.canvas);
        let bias = if self.projection.has_camera() { BIAS } else { 0.0 };
        let most = (self.canvas[axis] / (self.step[axis] * self.projection.zoom())) as usize + 2;
        multiples(self.step[axis], low[axis], high[axis]).take(most).map(move |value| self.place(axis, value) + bias)
    }

    pub fn draw(&self, pen: &mut Pen, stroke: &Stroke) {
        let Self { canvas, projection, .. } = *self;
        let spacing = self.step * projection.zoom();
        if !pen.has_room(canvas.x / spacing.x + canvas.y / spacing.y) {
            return;
        }
        // Lines closer than a pixel leave no paper between them.
        if spacing.x.min(spacing.y) * pen.pixels_per_unit() <= 1.0 {
            return rect(pen, Bounds::at(Vec2::ZERO, canvas), 0.0, &Style::filled(stroke.ink));
        }
        // Dashes are counted from the world's origin, so that they move with it.
        let origin = projection.point(Vec2::ZERO);
        let start = |axis: usize| stroke.dash.map_or(0.0, |dash| -(-origin[axis]).rem_euclid(dash.x + dash.y));
        let upright = self.places(0).map(|x| [vec2(x, start(1)), vec2(x, canvas.y)]);
        let level = self.places(1).map(|y| [vec2(start(0), y), vec2(canvas.x, y)]);
        for [from, to] in upright.chain(level) {
            if stroke.dash.is_some() || stroke.weight.fract() != 0.0 {
                pen.line(&[from, to], false, stroke);
            } else if projection.is_zooming() {
                pen.gliding_rule(from, to, stroke.weight, stroke.ink);
            } else {
                pen.rule(from, to, stroke.weight, stroke.ink);
            }
        }
    }

    /// Writes along two edges, leaving out any numbers that would crowd.
    pub fn write_coordinates(&self, pass: &mut DrawPass, size: f64) {
        let model = pass.context.model;
        if !pass.pen.has_room(1.0 / (self.step.x.min(self.step.y) * self.projection.zoom())) || size < 1.0 {
            return;
        }
        let mut inscriber = Inscriber { typesetter: pass.typesetter, model };
        let numerals = if self.projection.has_camera() {
            self.world_numerals(&mut inscriber, size)
        } else {
            self.pixel_numerals(&mut inscriber, size)
        };
        numerals.iter().for_each(|numeral| numeral.write(pass.pen, pass.context.theme.faint(0.68).into()));
    }

    /// Along the top and the left.
    fn pixel_numerals(&self, inscriber: &mut Inscriber, size: f64) -> Vec<Inscription> {
        let across = multiples(round_multiple(self.step.x, 3.0 * size), 0.0, self.canvas.x - 2.2 * size);
        let down = multiples(round_multiple(self.step.y, 1.6 * size), 0.0, self.canvas.y - 1.2 * size);
        let inscribe = |(number, corner): (f64, Vec2)| {
            let numeral = Numeral { digits: ((number * 100.0).round() / 100.0).to_string(), exponent: None };
            inscriber.numeral(&numeral, size).at(corner + vec2(GAP, GAP), TOP_LEFT)
        };
        across.map(|x| (x, vec2(x, 0.0))).chain(down.map(|y| (y, vec2(0.0, y)))).map(inscribe).collect()
    }

    /// Along the two edges where x and y are lowest. One that is cut short could lose its sign, so it is left out.
    fn world_numerals(&self, inscriber: &mut Inscriber, size: f64) -> Vec<Inscription> {
        let is_y_up = self.projection.is_y_up();
        let (edge, inwards, held_by) =
            if is_y_up { (self.canvas.y, vec2(GAP, -GAP), vec2(0.0, 1.0)) } else { (0.0, vec2(GAP, GAP), TOP_LEFT) };
        let [across, mut down] = [0, 1].map(|axis| {
            let corner = |value| [vec2(self.place(0, value), edge), vec2(0.0, self.place(1, value))][axis];
            let numerals = self.ruler(axis, inscriber, size).into_iter().flat_map(|ruler| ruler.numerals);
            numerals.map(|(value, numeral)| numeral.at(corner(value) + inwards, held_by)).collect::<Vec<_>>()
        });
        // The corner is left to x.
        down.retain(|numeral| (numeral.bounds().centre().y - edge).abs() > size + 2.0 * GAP);
        let canvas = Bounds::at(Vec2::ZERO, self.canvas);
        across.into_iter().chain(down).filter(|numeral| canvas.holds(numeral.bounds())).collect()
    }

    fn ruler(&self, axis: usize, inscriber: &mut Inscriber, size: f64) -> Option<Ruler> {
        let Bounds { low, high } = self.projection.visible(self.canvas);
        let scale = Scale { ends: [low[axis], high[axis]], step: self.step[axis] };
        let room = AxisRoom { axis, length: self.canvas[axis], numeral_size: size };
        scale.steps().is_normal().then(|| Ruler::stepped(scale, room, inscriber))
    }
}

/// The multiples of `step` that lie between two values.
fn multiples(step: f64, low: f64, high: f64) -> impl Iterator<Item = f64> {
    let before = (low / step).floor();
    (1..).map(move |line| (before + f64::from(line)) * step).take_while(move |at| *at < high)
}

/// The first of 1, 2, 5, 10, 20, 30 ... times `step` that is at least `least`.
fn round_multiple(step: f64, least: f64) -> f64 {
    let few = [1.0, 2.0, 5.0].into_iter().find(|times| step * times >= least);
    step * few.unwrap_or_else(|| (least / step / 10.0).ceil() * 10.0)
}
