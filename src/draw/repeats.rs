//! Draws each repeat of a shape whose `when` holds, within the limit on shapes in a frame.

use super::labels::obstacles::CROWD;
use super::pass::DrawPass;
use super::{reader, reveal, shapes};
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::scene::Shape;
use crate::sim::StateView;

/// A repeat that reads a body which is not there is left out.
pub fn draw(pass: &mut DrawPass, view: &mut StateView, shape: &Shape, body: Body) -> Result<()> {
    pass.through(pass.projection.for_shape(shape, view.store(), body), |pass| draw_each(pass, view, shape, body))
}

#[inline]
fn draw_each(pass: &mut DrawPass, view: &mut StateView, shape: &Shape, body: Body) -> Result<()> {
    let count = reader::unless_missing(view, Focus::on(body), &shape.span, |read| read.number(&shape.count).floor())?;
    let count = count.filter(|count| pass.pen.has_room(*count)).map_or(0, |count| count as usize);
    if count > CROWD && pass.obstacles.are_wanted() {
        return Ok(());
    }
    for repeat in 0..count {
        let before = pass.checkpoint();
        let focus = Focus { counter: repeat as f64, ..Focus::on(body) };
        let drawn = reader::unless_missing(view, focus, &shape.span, |read| {
            if read.flag(&shape.when) {
                match &shape.reveal {
                    None => shapes::draw(pass, read, shape),
                    Some(reveal) => reveal::draw(pass, read, shape, &reveal.share),
                }
            }
        })?;
        if drawn.is_none() {
            pass.undo_to(before);
        }
        // A repeat that leaves no mark still takes time.
        if pass.pen.marks().len() == before.marks {
            pass.pen.count_shapes(1.0);
        }
        pass.require_room(view.store(), &shape.span)?;
    }
    pass.require_room(view.store(), &shape.span)
}
