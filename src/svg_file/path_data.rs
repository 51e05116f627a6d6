//! Follows the commands of an SVG path's `d`.
//!
//! svgtypes can do so too, but it never finishes a huge arc, and runs out of stack on many steps that draw nothing.

use std::f64::consts::TAU;

use svgtypes::{PathParser, PathSegment};

use super::css::Property;
use super::fault::SvgResult;
use crate::pen::{Affine, Curves};
use crate::vector::{Vec2, vec2};

/// The last control point of the step before, which a smooth curve of the same kind mirrors.
#[derive(Clone, Copy)]
enum LastControl {
    None,
    Quadratic(Vec2),
    Cubic(Vec2),
}

/// Which of the arcs between two points a command means.
struct ArcChoice {
    radii: Vec2,
    /// Of the ellipse's x axis, in radians.
    tilt: f64,
    is_large: bool,
    is_clockwise: bool,
}

pub fn curves_of_path(data: Property) -> SvgResult<Curves> {
    // In CSS, it is written `path("M 0 0 ...")`.
    let text = data.value.strip_prefix("path(").map_or(data.value, |call| call.trim_matches(['"', '\'', ')', ' ']));
    let mut curves = Curves::default();
    let mut control = LastControl::None;
    for segment in PathParser::from(text) {
        control = follow(segment.map_err(|_| data.unreadable())?, control, &mut curves);
    }
    Ok(curves)
}

fn follow(segment: PathSegment, before: LastControl, curves: &mut Curves) -> LastControl {
    let from = curves.end().unwrap_or_default();
    let point = |x, y| if segment.is_abs() { vec2(x, y) } else { from + vec2(x, y) };
    let mirrored = |control: Vec2| from * 2.0 - control;
    match segment {
        PathSegment::MoveTo { x, y, .. } => curves.move_to(point(x, y)),
        PathSegment::LineTo { x, y, .. } => curves.line_to(point(x, y)),
        PathSegment::HorizontalLineTo { x, .. } => curves.line_to(vec2(point(x, 0.0).x, from.y)),
        PathSegment::VerticalLineTo { y, .. } => curves.line_to(vec2(from.x, point(0.0, y).y)),
        PathSegment::CurveTo { x1, y1, x2, y2, x, y, .. } => {
            curves.cubic_to([point(x1, y1), point(x2, y2), point(x, y)]);
            return LastControl::Cubic(point(x2, y2));
        }
        PathSegment::SmoothCurveTo { x2, y2, x, y, .. } => {
            let first = if let LastControl::Cubic(control) = before { mirrored(control) } else { from };
            curves.cubic_to([first, point(x2, y2), point(x, y)]);
            return LastControl::Cubic(point(x2, y2));
        }
        PathSegment::Quadratic { x1, y1, x, y, .. } => {
            curves.quad_to(point(x1, y1), point(x, y));
            return LastControl::Quadratic(point(x1, y1));
        }
        PathSegment::SmoothQuadratic { x, y, .. } => {
            let control = if let LastControl::Quadratic(control) = before { mirrored(control) } else { from };
            curves.quad_to(control, point(x, y));
            return LastControl::Quadratic(control);
        }
        PathSegment::EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
            let radii = vec2(rx.abs(), ry.abs());
            let choice =
                ArcChoice { radii, tilt: x_axis_rotation.to_radians(), is_large: large_arc, is_clockwise: sweep };
            choice.follow(from, point(x, y), curves);
        }
        PathSegment::ClosePath { .. } => curves.close(),
    }
    LastControl::None
}

impl ArcChoice {
    /// An arc with no radius is a line.
    fn follow(&self, from: Vec2, to: Vec2, curves: &mut Curves) {
        let mut points = self.points(from, to).unwrap_or_default();
        let Some(last) = points.last_mut() else { return curves.line_to(to) };
        *last = to;
        points.as_chunks().0.iter().for_each(|three| curves.cubic_to(*three));
    }

    /// Three for each Bézier. It is worked out where the ellipse is a unit circle, and the chord's middle is the origin.
    fn points(&self, from: Vec2, to: Vec2) -> Option<Vec<Vec2>> {
        let placed =
            |radii| Affine::rigid(from.lerp(to, 0.5), self.tilt, false).after(&Affine::upright(Vec2::ZERO, radii));
        let half_chord = placed(self.radii).inverse()?.map_vector((from - to) / 2.0);
        // An ellipse that is too small to join the two points grows until it does.
        let growth = half_chord.mag().max(1.0);
        let start = half_chord / growth;
        let sine = start.mag().min(1.0);
        let side = if self.is_large == self.is_clockwise { 1.0 } else { -1.0 };
        let centre = start.normalize().quarter_turn() * (side * (1.0 - sine * sine).sqrt());
        let small = 2.0 * libm::asin(sine);
        let angle = if self.is_large && sine > 0.0 { TAU - small } else { small };
        let mut arc = Curves::default();
        arc.arc(centre, vec2(1.0, 1.0), (start - centre).heading(), if self.is_clockwise { angle } else { -angle });
        let to_shape = placed(self.radii * growth);
        Some(arc.points().skip(1).map(|point| to_shape.map_point(point)).collect())
    }
}
