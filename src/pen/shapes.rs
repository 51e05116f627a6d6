//! Circles, rectangles and polygons, each with a fill and a stroke.

use std::f64::consts::{PI, TAU};

use super::bounds::Bounds;
use super::primitives::Pen;
use super::style::Style;
use crate::vector::{Vec2, vec2};

#[inline]
pub fn circle(pen: &mut Pen, centre: Vec2, radius: f64, style: &Style) {
    if let Some(fill) = style.fill {
        pen.disc(centre, radius, 0.0, fill);
    }
    let Some(stroke) = style.stroke.filter(|_| radius > 0.0) else { return };
    if stroke.dash.is_some() || pen.held_lines.is_some() {
        pen.line(&pen.arc_points(centre, vec2(radius, radius), 0.0, TAU), false, &stroke);
    } else {
        let half = stroke.weight / 2.0;
        pen.disc(centre, radius + half, (radius - half).max(0.0), stroke.ink);
    }
}

/// Fills an ellipse softly, and gives the rest of the style, which is its stroke.
#[inline]
pub fn soft_fill(pen: &mut Pen, centre: Vec2, radii: Vec2, softness: f64, style: Style) -> Style {
    if let Some(fill) = style.fill {
        pen.soft_disc(centre, radii, softness, fill);
    }
    Style { fill: None, ..style }
}

/// `round` is the radius of its corners.
pub fn rect(pen: &mut Pen, Bounds { low, high }: Bounds, round: f64, style: &Style) {
    let round = round.min((high.x - low.x).min(high.y - low.y) / 2.0).max(0.0);
    let near = low + vec2(round, round);
    let far = high - vec2(round, round);
    let centres = [near, vec2(far.x, near.y), far, vec2(near.x, far.y)];
    if round == 0.0 {
        return polygon(pen, &centres, true, style);
    }
    let corner = |(quarters, centre): (u8, Vec2)| {
        pen.arc_points(centre, vec2(round, round), f64::from(quarters) * PI / 2.0, f64::from(quarters + 1) * PI / 2.0)
    };
    let points: Vec<_> = (2..).zip(centres).flat_map(corner).collect();
    if let Some(fill) = style.fill {
        pen.fill_polygon(&points, fill);
    }
    polygon(pen, &points, true, &Style { fill: None, ..*style });
}

pub fn polygon(pen: &mut Pen, points: &[Vec2], is_closed: bool, style: &Style) {
    if let Some(fill) = style.fill {
        pen.fill_tile(points, fill);
    }
    if let Some(stroke) = &style.stroke {
        pen.line(points, is_closed, stroke);
    }
}
