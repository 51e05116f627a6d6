//! Draws each type of shape, from circle to plot: reads its keys, and hands them to the code for that type.

mod arc;
mod axes;
mod axis;
mod chart;
mod code;
mod curve;
pub mod field;
mod grid;
mod links;
mod measures;
mod spring;
pub mod sprite;
pub mod text;
mod trail;
mod vectors;

use std::f64::consts::TAU;

use super::pass::{DrawContext, DrawPass};
use super::reader::ValueReader;
use crate::pen::shapes::{circle, polygon, rect, soft_fill};
use crate::pen::{Affine, Bounds};
use crate::scene::{Form, Shape, StyleFormulas};
use crate::vector::vec2;
use curve::Curve;
use grid::GridLines;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape) {
    let Some((angle, pivot)) = shape.angle.as_ref().zip(shape.form.pivot()) else {
        return draw_shaded(pass, read, shape);
    };
    let pivot = match &shape.form {
        Form::Text(text) => text::place(read, text, pass.projection),
        _ => pass.projection.read_point(read, pivot),
    };
    let turn = Affine::rigid(pivot, pass.projection.angle(read.number(angle)), false)
        .after(&Affine { origin: -pivot, ..Affine::IDENTITY });
    let unturned = pass.pen.transform();
    pass.pen.set_transform(unturned.after(&turn));
    draw_shaded(pass, read, shape);
    pass.pen.set_transform(unturned);
}

/// Draws it with its gradient, if it has one.
#[inline]
fn draw_shaded(pass: &mut DrawPass, read: &mut ValueReader, shape: &Shape) {
    let gradient = read.gradient(&shape.style).map(|gradient| (pass.pen.start_gradient(), gradient));
    draw_form(pass, read, &shape.form, &shape.style);
    if let Some((start, gradient)) = gradient {
        pass.pen.finish_gradient(start, &pass.projection.gradient(gradient), None);
    }
}

fn draw_form(pass: &mut DrawPass, read: &mut ValueReader, form: &Form, style: &StyleFormulas) {
    let projection = pass.projection;
    let pen = &mut *pass.pen;
    let DrawContext { model, theme, .. } = pass.context;
    match form {
        Form::Circle { pos, size } => {
            let centre = projection.read_point(read, pos);
            let radii = projection.read_extent(read, size) / 2.0;
            let style = match (read.area(style, theme.ink), &style.soft) {
                (style, Some(soft)) => soft_fill(pen, centre, radii, read.number(soft), style),
                (style, None) => style,
            };
            if radii.x == radii.y {
                circle(pen, centre, radii.x, &style);
            } else if radii.x > 0.0 && radii.y > 0.0 {
                polygon(pen, &pen.arc_points(centre, radii, 0.0, TAU)[1..], true, &style);
            }
            if pass.obstacles.are_wanted() && radii.x > 0.0 && radii.y > 0.0 {
                pass.avoid_edge(&pass.pen.arc_points(centre, radii, 0.0, TAU), style.stroke);
            }
        }
        Form::Rect { pos, size, round } => {
            let size = projection.read_extent(read, size);
            let corner = projection.top_left(projection.read_point(read, pos), size);
            let low = corner + vec2(size.x.min(0.0), size.y.min(0.0));
            let bounds = Bounds::at(low, vec2(size.x.abs(), size.y.abs()));
            let style = read.area(style, theme.ink);
            rect(pen, bounds, read.number(round) * projection.zoom(), &style);
            pass.avoid_edge(&bounds.corners(), style.stroke);
        }
        Form::Line { from, to, label } => measures::line(pass, read, [from, to], label.as_ref(), style),
        Form::Brace { measure, width } => measures::brace(pass, read, measure, width, style),
        Form::Dimension(measure) => measures::dimension(pass, read, measure, style),
        Form::Spring { from, to, coils, width } => {
            let [from, to] = [from, to].map(|end| projection.read_point(read, end));
            let coil = spring::coil(from, to, *coils, projection.read_length(read, width).abs() / 2.0);
            if let Some(stroke) = read.line(style, theme.ink) {
                pen.line(&coil, false, &stroke.rounded());
                pass.avoid_line(coil, Some(stroke));
            }
        }
        Form::Polygon { points, closed } => {
            let points: Vec<_> = points.iter().map(|point| projection.read_point(read, point)).collect();
            let is_closed = read.flag(closed);
            let style = read.area(style, theme.ink);
            polygon(pen, &points, is_closed, &style);
            pass.avoid_line(points.iter().chain(points.first().filter(|_| is_closed)).copied(), style.stroke);
        }
        Form::Curve { point, closed } => {
            let curve = Curve::read(read, point, projection);
            let style = read.area(style, theme.ink);
            curve.draw(pen, read.flag(closed), &style);
            curve.runs().into_iter().for_each(|run| pass.avoid_line(run.iter().copied(), style.stroke));
        }
        Form::Arc(arc) => arc::draw(pass, read, arc, style),
        Form::Arrow(arrow) => vectors::draw(pass, read, arrow, style),
        Form::Text(text) => text::draw(pass, read, text, style),
        Form::Trail { id, every, .. } => trail::draw(pass, read, *id, *every, style),
        // These cover the whole canvas, so no label could keep off them.
        Form::Grid { .. } | Form::Field { .. } if pass.obstacles.are_wanted() => {}
        Form::Grid { step, labels, label_size } => {
            let lines = GridLines::read(pass, read, step);
            if let Some(stroke) = read.line(style, theme.faint(0.13)) {
                lines.draw(pass.pen, &stroke);
            }
            if read.flag(labels) {
                lines.write_coordinates(pass, read.number(label_size));
            }
        }
        Form::Field { vector, step, scale } => {
            let step = field::read_step(read, step, projection);
            let scale = scale.as_ref().map(|scale| read.number(scale));
            let samples =
                field::sample(pen, model.size, step, projection.scenery(), |point| read.sampled(vector, point));
            if let Some(stroke) = read.line(style, theme.faint(0.42)) {
                field::draw(pen, &samples, step * projection.zoom(), scale, &stroke);
            }
        }
        Form::Links { linkage } => links::draw(pass, read, *linkage, style),
        Form::Axes(keys) => axes::draw(pass, read, keys, style),
        Form::Chart(keys) => chart::draw(pass, read, keys, style),
        Form::Code(keys) => code::draw(pass, read, keys, style),
        Form::Image { sprite, pos, size } => {
            let size = read.vector(size) * projection.zoom();
            let corner = projection.top_left(projection.read_point(read, pos), size);
            sprite::draw(pen, read, sprite, Bounds::at(corner, size), style, theme.ink);
            pass.avoid_edge(&Bounds::at(corner, size).corners(), None);
        }
    }
}
