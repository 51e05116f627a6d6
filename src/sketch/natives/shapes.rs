//! The natives that draw shapes, and those that set how their lines look.

use rquickjs::Value;
use tiny_skia::{LineCap, LineJoin};

use super::call::{Call, NativeMethod, Reply, property};
use crate::pen::{Bounds, Curves};
use crate::sketch::graphics::{BoxMode, Graphics, OpenShape, ShapeKind, VertexKind};
use crate::vector::{Vec2, vec2};
use crate::words::AnyWord;

pub const CAPS: [(&str, LineCap); 3] =
    [("round", LineCap::Round), ("butt", LineCap::Butt), ("square", LineCap::Square)];
pub const JOINS: [(&str, LineJoin); 3] =
    [("miter", LineJoin::Miter), ("round", LineJoin::Round), ("bevel", LineJoin::Bevel)];
/// What p5 gives a canvas for a weight of 0, which it would ignore.
const THINNEST: f64 = 0.0001;

pub const SHAPES: &[NativeMethod] = &[
    ("circle", |graphics, call| ellipse(graphics, call, [call.number(2); 2])),
    ("ellipse", |graphics, call| ellipse(graphics, call, sides(call))),
    ("arc", |graphics, call| {
        let angles = [4, 5].map(|place| graphics.radians(call.number(place)));
        if let Some(bounds) = round_box(graphics, call, sides(call)).filter(|_| (angles[0] + angles[1]).is_finite()) {
            graphics.arc(bounds, angles, call.word(6))?;
        }
        call.done()
    }),
    ("rect", |graphics, call| rect(graphics, call, sides(call), 4)),
    ("square", |graphics, call| rect(graphics, call, [call.number(2); 2], 3)),
    ("point", |graphics, call| {
        let pos = call.point_or_vector();
        if pos.is_finite() {
            graphics.point(pos);
        }
        call.done()
    }),
    ("line", |graphics, call| {
        call.points().map_or(Ok(()), |[from, to]| graphics.line(from, to))?;
        call.done()
    }),
    ("triangle", polygon::<3>),
    ("quad", polygon::<4>),
    ("bezier", |graphics, call| four_points(graphics, call, VertexKind::Cubic)),
    ("spline", |graphics, call| four_points(graphics, call, VertexKind::Spline)),
    ("curve", |graphics, call| four_points(graphics, call, VertexKind::Curve)),
    ("rectMode", |graphics, call| box_mode(call, &mut graphics.state.rect_mode)),
    ("ellipseMode", |graphics, call| box_mode(call, &mut graphics.state.ellipse_mode)),
    ("strokeWeight", |graphics, call| {
        let weight =
            call.finite(0).filter(|weight| *weight >= 0.0).map(|weight| if weight == 0.0 { THINNEST } else { weight });
        let old = graphics.state.weight;
        call.setting(&mut graphics.state.weight, weight, old)
    }),
    ("strokeCap", |graphics, call| named_setting(call, &mut graphics.state.cap, &CAPS)),
    ("strokeJoin", |graphics, call| named_setting(call, &mut graphics.state.join, &JOINS)),
];

pub const VERTICES: &[NativeMethod] = &[
    ("beginShape", |graphics, call| {
        graphics.shape = OpenShape::new(shape_kind(call));
        call.done()
    }),
    ("endShape", |graphics, call| {
        graphics.end_shape(is_close(call))?;
        call.done()
    }),
    ("beginContour", |graphics, call| {
        graphics.begin_hole();
        call.done()
    }),
    ("endContour", |graphics, call| {
        graphics.shape.end_hole(is_close(call) || graphics.shared.is_version_1.get());
        call.done()
    }),
    ("vertex", |graphics, call| vertices::<1>(graphics, call, VertexKind::Corner)),
    ("splineVertex", |graphics, call| vertices::<1>(graphics, call, VertexKind::Spline)),
    ("curveVertex", |graphics, call| vertices::<1>(graphics, call, VertexKind::Curve)),
    ("quadraticVertex", |graphics, call| vertices::<2>(graphics, call, VertexKind::Quadratic)),
    ("bezierVertex", |graphics, call| match (call.count(), graphics.state.curves.is_quadratic) {
        (6.., _) => vertices::<3>(graphics, call, VertexKind::Cubic),
        (_, false) => vertices::<1>(graphics, call, VertexKind::Cubic),
        (_, true) => vertices::<1>(graphics, call, VertexKind::Quadratic),
    }),
    ("bezierOrder", |graphics, call| {
        let old = if graphics.state.curves.is_quadratic { 2 } else { 3 };
        call.setting(&mut graphics.state.curves.is_quadratic, call.finite(0).map(|order| order == 2.0), old)
    }),
    ("curveTightness", |graphics, call| {
        let old = graphics.state.curves.tightness;
        call.setting(&mut graphics.state.curves.tightness, call.finite(0), old)
    }),
    ("splineProperty", |graphics, call| {
        let curves = &mut graphics.state.curves;
        match (call.text(0).as_str(), call.count()) {
            ("tightness", 1) => return call.give(curves.tightness),
            ("tightness", _) => curves.tightness = call.finite(1).unwrap_or(curves.tightness),
            ("ends", 1) => return call.give(if curves.excludes_ends { "exclude" } else { "include" }),
            ("ends", _) => curves.excludes_ends = call.text(1) == "exclude",
            _ => return call.give(()),
        }
        call.done()
    }),
];

pub const CLIPS: &[NativeMethod] = &[
    ("beginClip", |graphics, call| {
        let invert = call.value(0).and_then(Value::into_object).and_then(|options| property(&options, "invert"));
        graphics.begin_clip(invert.and_then(|invert| invert.as_bool()).unwrap_or(false));
        call.done()
    }),
    ("endClip", |graphics, call| {
        graphics.end_clip()?;
        call.done()
    }),
];

/// The third and fourth arguments. Without the fourth, they are equal.
#[inline]
fn sides(call: &Call) -> [f64; 2] {
    let width = call.number(2);
    [width, call.optional(3).unwrap_or(width)]
}

/// An ellipse ignores the signs of its sides, unless they are a corner.
#[inline]
fn round_box(graphics: &Graphics, call: &Call, [width, height]: [f64; 2]) -> Option<Bounds> {
    let mode = graphics.state.ellipse_mode;
    let pos = call.point(0);
    let size = if mode == BoxMode::Corners { vec2(width, height) } else { vec2(width.abs(), height.abs()) };
    (pos.is_finite() && size.is_finite()).then(|| mode.bounds(pos, size))
}

#[inline]
fn ellipse<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, sides: [f64; 2]) -> Reply<'js> {
    round_box(graphics, call, sides).map_or(Ok(()), |bounds| graphics.ellipse(bounds))?;
    call.done()
}

/// The radii of its corners start at the argument `rounding`. Each one that is missing is as the one before.
#[inline]
fn rect<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, [width, height]: [f64; 2], rounding: usize) -> Reply<'js> {
    let pos = call.point(0);
    if !pos.is_finite() || !vec2(width, height).is_finite() {
        return call.done();
    }
    let bounds = graphics.state.rect_mode.bounds(pos, vec2(width, height));
    match call.optional(rounding) {
        None => graphics.rect(bounds)?,
        Some(mut radius) => {
            let most = bounds.size().x.min(bounds.size().y) / 2.0;
            let mut radii = std::array::from_fn(|corner| {
                radius = call.optional(rounding + corner).unwrap_or(radius);
                radius.max(0.0).min(most)
            });
            // The first radius stays with the corner that was given.
            if graphics.state.rect_mode == BoxMode::Corner && width < 0.0 {
                radii = [1, 0, 3, 2].map(|corner| radii[corner]);
            }
            if graphics.state.rect_mode == BoxMode::Corner && height < 0.0 {
                radii.reverse();
            }
            graphics.draw_path(&Curves::rounded_rect(bounds, radii))?;
        }
    }
    call.done()
}

fn polygon<'js, const N: usize>(graphics: &mut Graphics, call: &Call<'_, 'js>) -> Reply<'js> {
    call.points::<N>().map_or(Ok(()), |corners| graphics.draw_path(&Curves::polygon(&corners, true)))?;
    call.done()
}

fn four_points<'js>(graphics: &mut Graphics, call: &Call<'_, 'js>, kind: VertexKind) -> Reply<'js> {
    call.points::<4>().map_or(Ok(()), |points| graphics.draw_vertices(&points, kind))?;
    call.done()
}

#[inline]
fn vertices<'js, const N: usize>(graphics: &mut Graphics, call: &Call<'_, 'js>, kind: VertexKind) -> Reply<'js> {
    // One that is not finite still takes its turn among the points of a curve.
    let points = call.points::<N>().unwrap_or([Vec2::ZERO * f64::NAN; N]);
    points.into_iter().for_each(|point| graphics.vertex(point, kind));
    call.done()
}

fn is_close(call: &Call) -> bool {
    call.one_of(0, [("close", ())]).is_some()
}

/// Some of p5's constants for them are numbers, and some are words.
fn shape_kind(call: &Call) -> ShapeKind {
    let worded = || call.one_of(0, [("quads", ShapeKind::Quads), ("quad_strip", ShapeKind::QuadStrip)]);
    match call.value(0).and_then(|kind| kind.as_int()) {
        Some(0) => ShapeKind::Points,
        Some(1) => ShapeKind::Lines,
        Some(4) => ShapeKind::Triangles,
        Some(5) => ShapeKind::TriangleStrip,
        Some(6) => ShapeKind::TriangleFan,
        _ => worded().unwrap_or(ShapeKind::Path),
    }
}

pub fn box_mode<'js>(call: &Call<'_, 'js>, mode: &mut BoxMode) -> Reply<'js> {
    let old = mode.word();
    call.setting(mode, call.word(0), old)
}

/// A setting whose type is not ours, and so has no words of its own.
pub fn named_setting<'js, T: Copy + PartialEq>(
    call: &Call<'_, 'js>,
    slot: &mut T,
    names: &[(&'static str, T)],
) -> Reply<'js> {
    let old = names.iter().find(|named| named.1 == *slot).map(|named| named.0);
    call.setting(slot, call.one_of(0, names.iter().copied()), old)
}
