//! Joins the shapes of an SVG's clip path into one outline, and cuts parts to it.

use tiny_skia::{Path, PathBuilder, PathSegment, Point};

use super::drawing::{FilledPath, SvgPart, bounds_of};
use super::fault::{SIMPLIFY, SvgFault, SvgResult, XmlNode};
use super::unsupported::undrawable;
use crate::limits;
use crate::picture::FillRule;

/// Keeps only what lies in any of the shapes. `element` is what they clip.
pub fn cut(mut parts: Vec<SvgPart>, shapes: Vec<FilledPath>, element: XmlNode) -> SvgResult<Vec<SvgPart>> {
    let Some(region) = union(shapes, element)? else { return Ok(Vec::new()) };
    let bounds = bounds_of(&region.path);
    let is_rectangle = is_upright_rectangle(&region.path);
    let outline = region.into_outline();
    parts.retain(|part| part.bounds.overlaps(bounds));
    // Figma clips everything to its frame, which seldom cuts anything.
    for part in parts.iter_mut().filter(|part| !(is_rectangle && part.lies_within(bounds))) {
        if part.clip_count() == limits::SVG_CLIPS {
            let message = format!("this is past the limit of {} clip paths on one shape", limits::SVG_CLIPS);
            return Err(SvgFault::at(element, message, SIMPLIFY));
        }
        part.add_clip(outline.clone(), false);
    }
    Ok(parts)
}

fn union(mut shapes: Vec<FilledPath>, element: XmlNode) -> SvgResult<Option<FilledPath>> {
    if shapes.len() < 2 {
        return Ok(shapes.pop());
    }
    let mut joined = PathBuilder::new();
    for FilledPath { path, rule } in &shapes {
        let contours = contours_of(path).len();
        if *rule == FillRule::EvenOdd && contours > 1 {
            let cure = "merge the shapes of its clip path into one path";
            return Err(SvgFault::at(element, undrawable("a clip path of several shapes with even-odd holes"), cure));
        }
        // Shapes that run opposite ways would cancel where they overlap.
        if signed_area(path) < 0.0 { push_reversed(&mut joined, path) } else { joined.push_path(path) }
    }
    Ok(joined.finish().map(|path| FilledPath { path, rule: FillRule::NonZero }))
}

/// The steps of each contour, each step with its control points and its end.
fn contours_of(path: &Path) -> Vec<Vec<Vec<Point>>> {
    let mut contours = Vec::new();
    for segment in path.segments() {
        let step = match segment {
            PathSegment::MoveTo(to) => {
                contours.push(Vec::new());
                vec![to]
            }
            PathSegment::LineTo(to) => vec![to],
            PathSegment::QuadTo(control, to) => vec![control, to],
            PathSegment::CubicTo(first, second, to) => vec![first, second, to],
            PathSegment::Close => continue,
        };
        contours.last_mut().expect("a path starts with a move").push(step);
    }
    contours
}

/// Of the polygon through its control points. It is positive if that runs clockwise.
fn signed_area(path: &Path) -> f64 {
    let area_of = |steps: Vec<Vec<Point>>| {
        let points = steps.concat();
        let sides = points.iter().zip(points.iter().cycle().skip(1));
        sides.map(|(from, to)| f64::from(from.x - to.x) * f64::from(from.y + to.y) / 2.0).sum::<f64>()
    };
    contours_of(path).into_iter().map(area_of).sum()
}

fn push_reversed(target: &mut PathBuilder, path: &Path) {
    let end_of = |step: &[Point]| step[step.len() - 1];
    for steps in contours_of(path) {
        let last = end_of(&steps[steps.len() - 1]);
        target.move_to(last.x, last.y);
        for [before, step] in steps.array_windows().rev() {
            let to = end_of(before);
            match step[..] {
                [first, second, _] => target.cubic_to(second.x, second.y, first.x, first.y, to.x, to.y),
                [control, _] => target.quad_to(control.x, control.y, to.x, to.y),
                _ => target.line_to(to.x, to.y),
            }
        }
        target.close();
    }
}

fn is_upright_rectangle(path: &Path) -> bool {
    let is_straight =
        path.segments().all(|segment| !matches!(segment, PathSegment::QuadTo(..) | PathSegment::CubicTo(..)));
    let area = f64::from(path.bounds().width()) * f64::from(path.bounds().height());
    is_straight && path.points().len() <= 5 && signed_area(path).abs() >= 0.9999 * area
}
