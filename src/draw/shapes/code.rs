//! Draws a `code` shape: a listing on a card, with one line highlighted.

use crate::colour::Rgba;
use crate::draw::labels::obstacles::Obstacle;
use crate::draw::pass::{DrawContext, DrawPass};
use crate::draw::reader::ValueReader;
use crate::listing::{CodeColours, CodeInks};
use crate::pen::{Bounds, Style};
use crate::scene::{CodeShape, StyleFormulas};
use crate::vector::Vec2;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, code: &CodeShape, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let size = code.block.size();
    let corner = Bounds::at(Vec2::ZERO, model.size - size).nearest_to(read.vector(&code.pos));
    if pass.obstacles.are_wanted() {
        return pass.obstacles.add(Obstacle::Writing(Bounds::at(corner, size)));
    }
    let fill = read.ink_or(style, style.fill.as_ref(), CodeColours::card_on(theme));
    let card = fill.paint.colour();
    let colours = CodeColours::on(theme.paper.mix(card, f64::from(card.alpha()) / 255.0));
    let border =
        read.ink_or(style, style.stroke.as_ref(), if card.alpha() == 0 { Rgba::CLEAR } else { colours.border });
    let card = Style { fill: Some(fill), stroke: read.stroke(style, border) };
    let inks = CodeInks { card, colours, white: read.ink_or(style, None, Rgba::WHITE) };
    let row = code.highlight.as_ref().and_then(|number| code.block.row_of(read.number(number)));
    code.block.write(pass.pen, corner, row, &inks);
}
