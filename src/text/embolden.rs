//! Thickens the letters of a font that has no bold.

use tiny_skia::{Path, PathBuilder, PathSegment, Point};

use crate::vector::{Vec2, vec2};

/// How far each edge moves out, in ems. Advances stay, so joined scripts stay joined.
const GROWTH: f64 = 0.02;
/// Keeps a sharp corner from growing into a spike.
const LEAST_BLUNTNESS: f64 = 0.5;

/// A closed path in ems, with every edge moved outwards.
pub fn embolden(path: &Path) -> Option<Path> {
    // Fonts differ in which way round their outer contours run.
    let growth = GROWTH.copysign(area(path));
    let contours = contours(path);
    let mut points = contours.iter().flat_map(|contour| (0..contour.len()).map(|at| grown(contour, at, growth)));
    let mut next = || points.next().map(|point| Point::from_xy(point.x as f32, point.y as f32));
    let mut bold = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(_) => next().map(|to| bold.move_to(to.x, to.y))?,
            PathSegment::LineTo(_) => next().map(|to| bold.line_to(to.x, to.y))?,
            PathSegment::QuadTo(..) => {
                let [a, to] = [next()?, next()?];
                bold.quad_to(a.x, a.y, to.x, to.y);
            }
            PathSegment::CubicTo(..) => {
                let [a, b, to] = [next()?, next()?, next()?];
                bold.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
            }
            PathSegment::Close => bold.close(),
        }
    }
    bold.finish()
}

/// The area within a path's control points. Its sign tells which way round they run.
pub fn area(path: &Path) -> f64 {
    let twice = |contour: &Vec<Vec2>| {
        let edges = contour.iter().zip(contour.iter().cycle().skip(1));
        edges.map(|(from, to)| from.x * to.y - from.y * to.x).sum::<f64>()
    };
    contours(path).iter().map(twice).sum::<f64>() / 2.0
}

/// The points of each contour, on the curve or off it.
fn contours(path: &Path) -> Vec<Vec<Vec2>> {
    let mut contours = Vec::new();
    for segment in path.segments() {
        let points: &[Point] = match segment {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => &[to],
            PathSegment::QuadTo(a, to) => &[a, to],
            PathSegment::CubicTo(a, b, to) => &[a, b, to],
            PathSegment::Close => &[],
        };
        if matches!(segment, PathSegment::MoveTo(_)) {
            contours.push(Vec::new());
        }
        if let Some(contour) = contours.last_mut() {
            contour.extend(points.iter().map(|point| vec2(point.x.into(), point.y.into())));
        }
    }
    contours
}

/// Where the two edges at a point meet, once both have moved out.
fn grown(contour: &[Vec2], at: usize, growth: f64) -> Vec2 {
    let point = contour[at];
    let others = contour[at..].iter().chain(&contour[..at]).filter(|other| **other != point);
    let Some((next, last)) = others.clone().next().zip(others.clone().next_back()) else { return point };
    let [a, b] = [point - *last, *next - point].map(|edge| vec2(edge.y, -edge.x) / edge.mag());
    let bluntness = (1.0 + a.dot(b)).max(LEAST_BLUNTNESS);
    point + (a + b) * (growth / bluntness)
}
