//! Draws an `arrow` shape: sets it off from the body that it starts in, and labels it.

use crate::draw::arrow::{self, ArrowHead};
use crate::draw::characters;
use crate::draw::labels::obstacles::Obstacle;
use crate::draw::labels::site::{LabelSite, LabelledLine};
use crate::draw::pass::{DrawContext, DrawPass};
use crate::draw::reader::ValueReader;
use crate::formula::{Body, Expr};
use crate::pen::{Pen, Stroke, length};
use crate::scene::{Arrow, Key, StyleFormulas, row};
use crate::vector::Vec2;

/// How much a casing shows on each side of an arrow's shaft.
const CASING: f64 = 1.0;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, arrow: &Arrow, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let projection = pass.projection;
    let from = projection.read_point(read, &arrow.from);
    let reach = if arrow.points_at_something {
        projection.read_point(read, &arrow.reach)
    } else {
        projection.vector(read.vector(&arrow.reach))
    };
    let scale = read.number(&arrow.scale);
    let to = match (arrow.points_at_something, scale == 1.0) {
        // Subtracting `from` and adding it again would round the target.
        (true, true) => reach,
        (true, false) => from + (reach - from) * scale,
        (false, _) => from + reach * scale,
    };
    let Some(stroke) = read.line(style, theme.tint(arrow.tint)) else { return };
    let full_head = arrow.head.as_ref().map_or(arrow::head_for(stroke.weight), |head| read.number(head));
    let (tip, head) = pass.progress.arrow(from, to, ArrowHead::visible(full_head, length(to - from)));
    let body = body_at(read, &arrow.from);
    let body_reach = body.map_or(0.0, |body| characters::reach_of(read.evaluator, body) * projection.zoom());
    if body_reach > 0.0 && stroke.dash.is_none() && stroke.ink.covers() {
        let casing = Stroke::solid(theme.card(), stroke.weight);
        draw_casing(pass.pen, [from, tip], head, body_reach, &casing);
    }
    arrow::draw(pass.pen, from, tip, head, &stroke);

    let ends = [from, to].map(|end| pass.pen.transform().map_point(end));
    let head_width = (arrow::HEAD_SPREAD * full_head).max(stroke.weight / 2.0);
    if arrow::direction(from, to).is_some() {
        pass.obstacles.add(Obstacle::Arrow { ends, half_width: stroke.weight / 2.0 + 1.0, head_width });
    }
    let Some(label) = &arrow.label else { return };
    let line = LabelledLine { ends, half_width: head_width, body_reach, prefers_tip: !arrow.points_at_something };
    if let Some(site) = LabelSite::beside_line(&line, label.at, model.size) {
        pass.add_label(read, label, stroke.ink, site);
    }
}

/// The body whose `pos` a formula is.
fn body_at(read: &mut ValueReader, point: &Expr) -> Option<Body> {
    match point {
        Expr::Own(row::POS) => Some(read.focus.own),
        Expr::Key(access) => {
            let (body, key) = access.find(read.evaluator, &read.focus)?;
            matches!(read.store().model().keys[key], Key::Stored(row::POS)).then_some(body)
        }
        _ => None,
    }
}

/// A rim in the colour of the paper, under as much of an arrow as lies on its body. `stroke` has the arrow's weight.
fn draw_casing(pen: &mut Pen, [from, to]: [Vec2; 2], head: ArrowHead, body_reach: f64, stroke: &Stroke) {
    let Some(along) = arrow::direction(from, to) else { return };
    let weight = stroke.weight * head.shrink.sqrt() + 2.0 * CASING;
    if length(to - from) - head.length > body_reach {
        // A beak reaches further than the body's round part, and the casing should not stick out of that.
        return pen.segment(from, from + along * (body_reach * 0.8), &Stroke { weight, ..*stroke });
    }
    // These put each side of the head about as far out as the sides of the shaft.
    let wider = ArrowHead { length: head.length + 4.2 * CASING, shrink: 1.0 };
    arrow::draw(pen, from, to + along * (2.7 * CASING), wider, &Stroke { weight, ..*stroke });
}
