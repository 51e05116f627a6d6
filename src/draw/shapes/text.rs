//! Draws a `text` shape, and reads a panel's caption.

use crate::diagnostic::Result;
use crate::draw::labels::obstacles::Obstacle;
use crate::draw::number_room::NumberRoom;
use crate::draw::pass::DrawPass;
use crate::draw::projection::Projection;
use crate::draw::reader::{self, ValueReader};
use crate::formula::Focus;
use crate::pen::Style;
use crate::scene::{CaptionFormulas, StyleFormulas, TextShape};
use crate::sim::StateView;
use crate::text::Caption;
use crate::vector::{Vec2, vec2};

/// Where a text stands on the canvas.
pub fn place(read: &mut ValueReader, shape: &TextShape, projection: Projection) -> Vec2 {
    let pos = projection.read_point(read, &shape.pos);
    // High enough to clear a chick's tuft or a cat's ears.
    shape.above.as_ref().map_or(pos, |size| pos - vec2(0.0, 0.7 * read.number(size) * projection.zoom() + 4.0))
}

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, shape: &TextShape, style: &StyleFormulas) {
    let fill = read.ink_or(style, style.fill.as_ref(), pass.context.theme.ink);
    let style = Style { fill: Some(fill), ..read.style(style) };
    let mut words = pass.words(read, &shape.text.template);
    let lettering = read.lettering(&shape.text);
    if let Some(width) = &shape.width {
        words = pass.typesetter.wrap(&words, &lettering, read.number(width));
    }
    let block = pass.typesetter.set(words, &lettering);
    let pos = block.pos_for(place(read, shape, pass.projection), read.value(&shape.valign).word());
    if pass.obstacles.are_wanted() {
        pass.obstacles.add(Obstacle::Writing(block.bounds(pos).mapped(&pass.pen.transform())));
    } else {
        block.write(pass.pen, pos, &style);
    }
}

/// The caption as it reads now. There is none while it needs a body which is not there.
pub fn caption<'m>(
    view: &mut StateView,
    caption: &'m CaptionFormulas,
    room: &NumberRoom,
) -> Result<Option<Caption<'m>>> {
    reader::unless_missing(view, Focus::WORLD, &caption.span, |read| Caption {
        words: room.words(read, &caption.text.template),
        lettering: read.lettering(&caption.text),
        colour: caption.fill.as_ref().map(|fill| read.value(fill).colour().to_bytes(255.0)),
    })
}
