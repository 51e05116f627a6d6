//! Writes outlines into a PDF's drawing commands, to be filled or to clip.

use pdf_writer::Content;
use tiny_skia::{Path, PathSegment, Point, Transform};

use crate::picture::{FillRule, Outline};

pub fn fill(content: &mut Content, outline: &Outline, at: &Transform) {
    trace(content, &outline.path, at);
    match outline.rule {
        FillRule::NonZero => content.fill_nonzero(),
        FillRule::EvenOdd => content.fill_even_odd(),
    };
}

pub fn clip(content: &mut Content, outline: &Outline, at: &Transform) {
    trace(content, &outline.path, at);
    match outline.rule {
        FillRule::NonZero => content.clip_nonzero().end_path(),
        FillRule::EvenOdd => content.clip_even_odd().end_path(),
    };
}

pub const fn matrix(at: &Transform) -> [f32; 6] {
    [at.sx, at.ky, at.kx, at.sy, at.tx, at.ty]
}

pub fn trace(content: &mut Content, path: &Path, at: &Transform) {
    let place = |mut point: Point| {
        at.map_point(&mut point);
        [point.x, point.y].map(|number| ((f64::from(number) * 1000.0).round() / 1000.0) as f32)
    };
    let mut last = Point::zero();
    for segment in path.segments() {
        let two_thirds =
            |from: Point, to: Point| Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0);
        let points = match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => [to; 3],
            PathSegment::QuadTo(control, to) => [two_thirds(last, control), two_thirds(to, control), to],
            PathSegment::CubicTo(first, second, to) => [first, second, to],
            PathSegment::Close => [last; 3],
        };
        last = points[2];
        let [[x1, y1], [x2, y2], [x, y]] = points.map(place);
        match segment {
            PathSegment::MoveTo(_) => content.move_to(x, y),
            PathSegment::LineTo(_) => content.line_to(x, y),
            PathSegment::Close => content.close_path(),
            _ => content.cubic_to(x1, y1, x2, y2, x, y),
        };
    }
}
