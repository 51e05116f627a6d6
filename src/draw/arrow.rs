//! The outline of an arrow.

use crate::pen::{Pen, Stroke, length};
use crate::vector::Vec2;

/// Half a head's width, for each unit of its length.
pub const HEAD_SPREAD: f64 = 0.4;
/// The most of an arrow's length that its head may take.
const MOST_HEAD: f64 = 0.6;
/// A head that must be seen shrinks no further than this, until its whole arrow is under a quarter as long.
const LEAST_VISIBLE_HEAD: f64 = 7.0;
/// A shorter arrow, in the model's units, is rounding error.
const SHORTEST: f64 = 0.05;

/// The size of an arrow's head.
#[derive(Clone, Copy)]
pub struct ArrowHead {
    pub length: f64,
    /// The share of its full length that this is. The shaft grows thinner with it.
    pub shrink: f64,
}

impl ArrowHead {
    /// A short arrow shrinks as a whole, and keeps its shape.
    pub fn in_proportion(full: f64, arrow_length: f64) -> Self {
        let shrink = (MOST_HEAD * arrow_length / full.max(0.0)).min(1.0);
        Self { length: full.max(0.0) * shrink, shrink }
    }

    /// A short arrow becomes all head, so that it can still be seen. Its tip stays where the vector ends.
    pub fn visible(full: f64, arrow_length: f64) -> Self {
        let least = LEAST_VISIBLE_HEAD * (4.0 * arrow_length / LEAST_VISIBLE_HEAD).sqrt().min(1.0);
        Self::in_proportion(full, arrow_length.max(least / MOST_HEAD))
    }
}

/// The length of a head that suits a shaft.
pub fn head_for(weight: f64) -> f64 {
    4.0 + 3.2 * weight
}

/// The unit vector from `from` to `to`, if they are far enough apart for an arrow.
pub fn direction(from: Vec2, to: Vec2) -> Option<Vec2> {
    let length = length(to - from);
    (length >= SHORTEST).then(|| (to - from) / length)
}

pub fn draw(pen: &mut Pen, from: Vec2, to: Vec2, head: ArrowHead, stroke: &Stroke) {
    let Some(along) = direction(from, to) else { return };
    let ArrowHead { length: head, shrink } = head;
    let weight = stroke.weight * shrink.sqrt();
    let barb = to - along * head;
    let neck = to - along * (0.82 * head);
    let wing = along.quarter_turn() * (HEAD_SPREAD * head).max(weight / 2.0);
    let edge = along.quarter_turn() * (weight / 2.0);

    let has_shaft = (neck - from).dot(along) > 0.0;
    if stroke.dash.is_some() || !has_shaft {
        if has_shaft {
            pen.line(&[from, neck], false, &Stroke { weight, ..*stroke });
        }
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
