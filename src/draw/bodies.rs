//! Draws one body in its look.

use super::labels::obstacles::Obstacle;
use super::pass::DrawPass;
use super::projection::Projection;
use super::reader::{self, ValueReader};
use super::shapes::sprite;
use super::{characters, repeats};
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::pen::shapes::{circle, rect, soft_fill};
use crate::pen::{Affine, Bounds, Pen};
use crate::scene::{Appearance, Group, Look, Shape, StyleFormulas, row};
use crate::sim::StateView;
use crate::vector::{Vec2, vec2};

/// The shapes of a look that the scene makes, and where they go.
struct WornShapes<'a> {
    shapes: &'a [Shape],
    pose: Affine,
}

#[inline]
pub fn draw(pass: &mut DrawPass, view: &mut StateView, body: Body, appearance: &Appearance) -> Result<()> {
    let store = view.store();
    let group = &store.model().groups[body.group];
    let projection = pass.projection.for_body(store, body);
    let pos = projection.point(store.vector(body, row::POS));
    let projection = projection.for_look();
    let built_in = |read: &mut ValueReader| draw_built_in(pass.pen, read, pos, projection, group, appearance);
    if let Some(worn) = reader::require(view, Focus::on(body), &group.span, built_in)? {
        pass.pen.set_transform(worn.pose);
        let draw_all =
            |pass: &mut DrawPass| worn.shapes.iter().try_for_each(|shape| repeats::draw(pass, view, shape, body));
        let drawn = pass.through(projection, draw_all);
        pass.pen.set_transform(Affine::IDENTITY);
        drawn?;
    }
    pass.require_room(store, &group.span)
}

/// Draws the body at `pos` on the canvas, if its look is built in. If not, it gives the shapes to draw.
#[inline(always)]
fn draw_built_in<'a>(
    pen: &mut Pen,
    read: &mut ValueReader,
    pos: Vec2,
    projection: Projection,
    group: &Group,
    appearance: &'a Appearance,
) -> Option<WornShapes<'a>> {
    let radius = read.number(&group.size) / 2.0 * projection.zoom();
    let style = &appearance.style;
    match &appearance.looks[read.value(&appearance.look).index()] {
        Look::Circle if style.gradient.is_none() => disc(pen, read, pos, radius, style),
        _ if radius < 0.0 => {}
        Look::Shapes(shapes) => return Some(WornShapes { shapes, pose: pose_of(read, pos, projection, appearance) }),
        look => {
            pen.set_transform(pose_of(read, pos, projection, appearance));
            if radius > 0.0 {
                draw_posed(pen, read, look, radius, projection, style);
            }
            pen.set_transform(Affine::IDENTITY);
        }
    }
    None
}

#[inline(always)]
fn pose_of(read: &mut ValueReader, pos: Vec2, projection: Projection, appearance: &Appearance) -> Affine {
    Affine::rigid(pos, projection.angle(read.number(&appearance.angle)), read.flag(&appearance.flip))
}

/// Draws a look around (0, 0).
fn draw_posed(
    pen: &mut Pen,
    read: &mut ValueReader,
    look: &Look,
    radius: f64,
    projection: Projection,
    style: &StyleFormulas,
) {
    let square = Bounds::at(Vec2::ZERO, Vec2::ZERO).grown(radius);
    let gradient = read.gradient(style).map(|gradient| (pen.start_gradient(), projection.gradient(gradient)));
    match look {
        Look::Circle => disc(pen, read, Vec2::ZERO, radius, style),
        Look::Square => rect(pen, square, 0.0, &read.style(style)),
        Look::Chick => characters::chick(pen, radius, &read.style(style)),
        Look::Seed => characters::seed(pen, radius, &read.style(style)),
        Look::Cat => characters::cat(pen, radius, &read.style(style)),
        Look::File(file) => {
            let natural = file.cells.size();
            let half = natural * (radius / natural.x.max(natural.y));
            sprite::draw(pen, read, file, Bounds { low: -half, high: half }, style, Rgba::BLACK);
        }
        Look::Shapes(_) => unreachable!("each shape is read by itself"),
    }
    if let Some((start, gradient)) = gradient {
        pen.finish_gradient(start, &gradient, Some(square));
    }
}

#[inline(always)]
fn disc(pen: &mut Pen, read: &mut ValueReader, centre: Vec2, radius: f64, formulas: &StyleFormulas) {
    let mut style = read.style(formulas);
    if let Some(soft) = &formulas.soft {
        style = soft_fill(pen, centre, vec2(radius, radius), read.number(soft), style);
    }
    circle(pen, centre, radius, &style);
}

/// Keeps labels off a body.
pub fn add_obstacle(pass: &mut DrawPass, view: &mut StateView, body: Body) {
    let reach = view.require(|evaluator| characters::reach_of(evaluator, body));
    if let Some(radius) = reach.ok().filter(|radius| *radius > 0.0) {
        let centre = pass.projection.point(view.store().vector(body, row::POS));
        pass.obstacles.add(Obstacle::Body { centre, radius: radius * pass.projection.zoom() });
    }
}
