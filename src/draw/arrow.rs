//! Draws an arrow, and lists the spots where its label may stand.

use super::label::LabelSpot;
use crate::colour::Rgba;
use crate::pen::{Bounds, Pen, Stroke, length};
use crate::vector::Vec2;

/// Half a head's width, for each unit of its length.
pub const HEAD_SPREAD: f64 = 0.4;
/// The most of an arrow's length that its head may take.
const MOST_HEAD: f64 = 0.6;
/// A shorter arrow, in the model's units, is rounding error.
const SHORTEST: f64 = 0.05;

/// The length of a head that suits a shaft.
pub fn head_for(weight: f64) -> f64 {
    4.0 + 3.2 * weight
}

/// The unit vector from `from` to `to`, if they are far enough apart for an arrow.
pub fn direction(from: Vec2, to: Vec2) -> Option<Vec2> {
    let length = length(to - from);
    (length >= SHORTEST).then(|| (to - from) / length)
}

pub fn draw(pen: &mut Pen, from: Vec2, to: Vec2, head: f64, stroke: &Stroke) {
    let Some(along) = direction(from, to) else { return };
    // A short arrow shrinks as a whole, and keeps its shape.
    let shrink = (MOST_HEAD * length(to - from) / head.max(0.0)).min(1.0);
    let head = head.max(0.0) * shrink;
    let weight = stroke.weight * shrink.sqrt();
    let barb = to - along * head;
    let neck = to - along * (0.82 * head);
    let wing = along.quarter_turn() * (HEAD_SPREAD * head).max(weight / 2.0);
    let edge = along.quarter_turn() * (weight / 2.0);

    if stroke.dash.is_some() {
        pen.line(&[from, neck], false, &Stroke { weight, ..*stroke });
        return pen.fill_polygon(&[to, barb + wing, neck, barb - wing], stroke.ink);
    }
    // One outline, so that a translucent arrow is no darker where its head meets its shaft.
    let back = along * (-weight / 2.0);
    let outline = [
        to,
        barb - wing,
        neck - edge,
        from - edge,
        from + back * 0.7 - edge * 0.7,
        from + back,
        from + back * 0.7 + edge * 0.7,
        from + edge,
        neck + edge,
        barb + wing,
    ];
    pen.fill_polygon(&outline, stroke.ink);
}

/// A slightly larger arrow, to go under a solid one and set it off from what is behind.
pub fn draw_casing(pen: &mut Pen, from: Vec2, to: Vec2, head: f64, stroke: &Stroke, colour: Rgba) {
    let is_solid = stroke.dash.is_none() && stroke.ink.covers();
    if let Some(along) = direction(from, to).filter(|_| is_solid) {
        draw(pen, from, to + along * 2.2, head + 3.4, &Stroke::solid(colour, stroke.weight + 1.6));
    }
}

/// Where an arrow's label may stand, best first. There is nowhere if none of the arrow shows.
///
/// The label of an arrow that points at something goes beside its middle, so as not to hide the
/// thing. Any other goes beyond the tip, clear of the body that the arrow starts from.
pub fn label_spots(
    ends: [Vec2; 2],
    half_width: f64,
    body_reach: f64,
    points_at_something: bool,
    canvas: Vec2,
) -> Vec<LabelSpot> {
    let shown = Bounds::at(Vec2::ZERO, canvas).segment(ends[0], ends[1]);
    let Some((along, [from, to])) = direction(ends[0], ends[1]).zip(shown) else { return Vec::new() };
    let tip = from + along * from.dist(to).max(body_reach);
    let beyond = LabelSpot { anchor: tip + along * 3.0, away: along, is_ideal: !points_at_something };
    let sides = |point: Vec2, gap: f64| {
        [-along.quarter_turn(), along.quarter_turn()].map(|away| LabelSpot {
            anchor: point + away * gap,
            away,
            is_ideal: false,
        })
    };
    let [early, middle, late, last] = [0.3, 0.5, 0.7, 1.0].map(|share| sides(from.lerp(tip, share), half_width + 1.5));
    let by_body = sides(from, body_reach.max(half_width) + 1.5);
    if points_at_something {
        [&middle.map(|spot| LabelSpot { is_ideal: true, ..spot })[..], &late, &early, &[beyond], &by_body].concat()
    } else {
        [&[beyond][..], &last, &late, &middle, &by_body].concat()
    }
}
