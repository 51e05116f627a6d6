//! Draws one body in its look.

use super::characters;
use super::obstacles::Obstacle;
use super::pass::DrawPass;
use super::reader::{self, ValueReader};
use super::repeats;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::pen::shapes::{circle, rect};
use crate::pen::{Affine, Bounds, Pen, Style};
use crate::scene::{Appearance, Group, Look, Shape, row};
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
    let pos = store.vector(body, row::POS);
    let built_in = |read: &mut ValueReader| draw_built_in(pass.pen, read, pos, group, appearance);
    if let Some(worn) = reader::require(view, Focus::on(body), &group.span, built_in)? {
        pass.pen.set_transform(worn.pose);
        let drawn = worn.shapes.iter().try_for_each(|shape| repeats::draw(pass, view, shape, body));
        pass.pen.set_transform(Affine::IDENTITY);
        drawn?;
    }
    pass.require_room(store, &group.span)
}

/// Draws the body if its look is built in. If not, it gives the shapes to draw.
#[inline(always)]
fn draw_built_in<'a>(
    pen: &mut Pen,
    read: &mut ValueReader,
    pos: Vec2,
    group: &Group,
    appearance: &'a Appearance,
) -> Option<WornShapes<'a>> {
    let radius = read.number(&group.size) / 2.0;
    let pose = |read: &mut ValueReader| Affine::rigid(pos, read.number(&appearance.angle), read.flag(&appearance.flip));
    let draw: fn(&mut Pen, f64, &Style) = match &appearance.looks[read.value(&appearance.look).index()] {
        Look::Circle => {
            circle(pen, pos, radius, &read.style(&appearance.style));
            return None;
        }
        _ if radius < 0.0 => return None,
        Look::Shapes(shapes) => return Some(WornShapes { shapes, pose: pose(read) }),
        Look::Square => square,
        Look::Chick => characters::chick,
        Look::Seed => characters::seed,
        Look::Cat => characters::cat,
    };
    pen.set_transform(pose(read));
    if radius > 0.0 {
        draw(pen, radius, &read.style(&appearance.style));
    }
    pen.set_transform(Affine::IDENTITY);
    None
}

fn square(pen: &mut Pen, radius: f64, style: &Style) {
    let half = vec2(radius, radius);
    rect(pen, Bounds::at(Vec2::ZERO - half, half * 2.0), 0.0, style);
}

/// Keeps labels off a body.
pub fn add_obstacle(pass: &mut DrawPass, view: &mut StateView, body: Body) {
    let reach = view.require(|evaluator| characters::reach_of(evaluator, body));
    if let Some(radius) = reach.ok().filter(|radius| *radius > 0.0) {
        pass.obstacles.add(Obstacle::Body { centre: view.store().vector(body, row::POS), radius });
    }
}
