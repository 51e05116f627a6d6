//! The `trail` shape: a body's path, as a line or as dots.

use crate::draw::pass::DrawPass;
use crate::draw::projection::Projection;
use crate::draw::reader::ValueReader;
use crate::pen::GrowingLine;
use crate::scene::{StyleFormulas, row};
use crate::vector::Vec2;

/// Labels keep off this many of a trail's newest steps.
const RECENT_STEPS: usize = 600;
/// A dot's diameter, for each unit of `weight`.
const DOT_SIZE: f64 = 2.5;

/// Draws a line, or a dot at `every` Nth step.
pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, id: usize, every: Option<u32>, style: &StyleFormulas) {
    let body = read.focus.own;
    let stroke = read.line(style, pass.context.theme.faint(if every.is_some() { 0.75 } else { 0.5 }));
    let Some((stroke, path)) = stroke.zip(pass.context.history.path(id, read.store().id(body))) else { return };
    let scenery = pass.projection.scenery();
    if pass.obstacles.are_wanted() {
        recent_runs(path, pass.projection).into_iter().for_each(|run| pass.avoid_line(run, Some(stroke)));
    } else if let Some(every) = every.map(|every| every as usize) {
        for dot in path.points.iter().skip((every - path.forgotten % every) % every).step_by(every) {
            pass.pen.disc(scenery.point(dot.pos), stroke.weight * DOT_SIZE / 2.0, 0.0, stroke.ink);
        }
    } else {
        // In slow motion the body is past its last step.
        let now = read.store().vector(body, row::POS);
        pass.pen.growing_line(path, read.focus.counter as u64, now, scenery.to_affine(), &stroke.rounded());
    }
}

/// The unbroken stretches of the newest part of a path, newest first.
fn recent_runs(path: &GrowingLine, projection: Projection) -> Vec<Vec<Vec2>> {
    let mut runs = vec![Vec::new()];
    for point in path.points.iter().rev().take(RECENT_STEPS) {
        runs.last_mut().into_iter().for_each(|run| run.push(projection.point(point.pos)));
        runs.extend(point.has_jumped.then(Vec::new));
    }
    runs
}
