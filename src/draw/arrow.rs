//! Draws an arrow, and lists the spots where its label may stand.

use std::f64::consts::FRAC_PI_4;

use super::label::{LabelSite, LabelSpot};
use crate::colour::Rgba;
use crate::pen::{Bounds, Pen, Stroke, length};
use crate::vector::Vec2;

/// Half a head's width, for each unit of its length.
pub const HEAD_SPREAD: f64 = 0.4;
/// The most of an arrow's length that its head may take.
const MOST_HEAD: f64 = 0.6;
/// How much further from its arrow a label may stand, in the model's units.
const FURTHER_OFF: f64 = 12.0;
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

/// Where an arrow's label may stand. There is nowhere if none of the arrow shows.
///
/// The label of an arrow that points at something goes beside its middle, so as not to hide the
/// thing. Any other goes beyond the tip, clear of the body that the arrow starts from.
pub fn label_site(
    ends: [Vec2; 2],
    half_width: f64,
    body_reach: f64,
    points_at_something: bool,
    canvas: Vec2,
) -> Option<LabelSite> {
    let along = direction(ends[0], ends[1])?;
    let [from, to] = Bounds::at(Vec2::ZERO, canvas).segment(ends[0], ends[1])?;
    // A spot at some share of the way, turned from the arrow's direction by eighths of a circle.
    let spot = |share: f64, eighths: f64, gap: f64, drawback: f64| {
        let turn = Vec2::from_angle(eighths * FRAC_PI_4);
        let away = along * turn.x + along.quarter_turn() * turn.y;
        let gap = gap + 3.0 + (half_width - 1.5) * turn.y.abs();
        let start = from.lerp(to, share);
        LabelSpot { anchor: start + away * gap.max(way_out(start - ends[0], away, body_reach + 3.0)), away, drawback }
    };

    let (pivot, at_tip, at_middle) = if points_at_something { (from.lerp(to, 0.5), 0.4, 0.0) } else { (to, 0.0, 0.38) };
    let mut spots = Vec::new();
    let mut on_both_sides = |share, eighths: f64, gap, drawback| {
        spots.extend([-eighths, eighths].map(|turn| spot(share, turn, gap, drawback)))
    };
    on_both_sides(0.5, 2.0, 0.0, at_middle);
    for (share, eighths, drawback) in [
        (1.0, 1.0, 0.3),
        (1.0, 2.0, 0.32),
        (0.75, 2.0, 0.34),
        (0.25, 2.0, 0.4),
        (1.0, 3.0, 0.44),
        (0.0, 2.0, 0.5),
        (0.0, 3.0, 0.6),
    ] {
        on_both_sides(share, eighths, 0.0, drawback + if share == 1.0 { at_tip / 4.0 } else { 0.0 });
    }
    // Further off, a label can stand beyond a line that runs beside its arrow.
    for (share, eighths) in [(1.0, 1.0), (1.0, 2.0), (0.5, 2.0)] {
        on_both_sides(share, eighths, FURTHER_OFF, 0.55);
    }
    spots.extend([spot(1.0, 0.0, 0.0, at_tip), spot(1.0, 0.0, FURTHER_OFF, 0.5)]);
    spots.sort_by(|a, b| a.drawback.total_cmp(&b.drawback));
    Some(LabelSite { pivot, arrow: Some(ends), spots })
}

/// How far it is along the unit vector `away` from a point to the rim of a circle around (0, 0), if it is inside.
fn way_out(point: Vec2, away: Vec2, radius: f64) -> f64 {
    let inside = radius * radius - point.mag_squared();
    if inside > 0.0 { (point.dot(away) * point.dot(away) + inside).sqrt() - point.dot(away) } else { 0.0 }
}
