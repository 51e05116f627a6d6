//! Tells whether a path may cross or touch itself. One that does not can be filled by adding up its edges.

use tiny_skia::{Path, PathSegment, Point};

/// Testing more edges than this would cost more than it saves.
const MOST_EDGES: usize = 160;

/// An edge of a path, and how far it reaches along the path's longer side.
struct SweptEdge {
    ends: [Point; 2],
    low: f32,
    high: f32,
    number: usize,
    /// The number of the edge that starts where it ends.
    next: usize,
}

/// A curve is judged by the lines between its control points.
pub fn may_cross_itself(path: &Path) -> bool {
    let contours = contours_of(path);
    if let [only] = &contours[..]
        && is_convex(only)
    {
        return false;
    }
    if path.points().len() > MOST_EDGES {
        return true;
    }
    // In order along the longer side, an edge can meet only the few that start before it ends.
    let is_wide = path.bounds().width() > path.bounds().height();
    let along = |point: Point| if is_wide { point.x } else { point.y };
    let mut edges = Vec::with_capacity(path.points().len());
    for corners in &contours {
        let first = edges.len();
        edges.extend(edges_of(corners).enumerate().map(|(place, ends)| {
            let [from, to] = ends.map(along);
            let next = first + if place + 1 == corners.len() { 0 } else { place + 1 };
            SweptEdge { ends, low: from.min(to), high: from.max(to), number: first + place, next }
        }));
    }
    edges.sort_by(|a, b| a.low.total_cmp(&b.low));
    edges.iter().enumerate().any(|(place, edge)| {
        let mut near = edges[place + 1..].iter().take_while(|other| other.low <= edge.high);
        near.any(|other| edge.next != other.number && other.next != edge.number && meet(edge.ends, other.ends))
    })
}

/// The corners of each closed part, none of them twice in a row.
fn contours_of(path: &Path) -> Vec<Vec<Point>> {
    let mut contours: Vec<Vec<Point>> = Vec::new();
    for segment in path.segments() {
        match (segment, contours.last_mut()) {
            (PathSegment::MoveTo(to), _) => contours.push(vec![to]),
            (PathSegment::LineTo(to), Some(corners)) => corners.push(to),
            (PathSegment::QuadTo(control, to), Some(corners)) => corners.extend([control, to]),
            (PathSegment::CubicTo(first, second, to), Some(corners)) => corners.extend([first, second, to]),
            _ => {}
        }
    }
    for corners in &mut contours {
        corners.dedup();
        if corners.len() > 1 && corners.first() == corners.last() {
            corners.pop();
        }
    }
    contours
}

fn edges_of(corners: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// Whether it goes round once: across and back, and down and up. Then no line meets it more than twice.
fn is_convex(corners: &[Point]) -> bool {
    let steps = edges_of(corners).map(|[from, to]| to - from);
    let turns = steps.clone().zip(steps.clone().cycle().skip(1));
    // Where a curve goes on from another, rounding may bend a straight line a little either way.
    let bends = |(a, b): (Point, Point), way: f32| way * a.cross(b) > 1e-3 * a.dot(b).max(0.0);
    let reversals = |part: fn(Point) -> f32| {
        let signs = steps.clone().map(part).filter(|part| *part != 0.0).map(|part| part > 0.0);
        signs.clone().zip(signs.skip(1)).filter(|(a, b)| a != b).count()
    };
    let turns_both_ways = [1.0, -1.0].into_iter().all(|way| turns.clone().any(|turn| bends(turn, way)));
    !turns_both_ways && reversals(|step| step.x) <= 2 && reversals(|step| step.y) <= 2
}

fn meet([a, b]: [Point; 2], [c, d]: [Point; 2]) -> bool {
    let overlap = |part: fn(Point) -> f32| {
        part(a).min(part(b)) <= part(c).max(part(d)) && part(c).min(part(d)) <= part(a).max(part(b))
    };
    let straddles =
        |[from, to]: [Point; 2], [p, q]: [Point; 2]| (to - from).cross(p - from) * (to - from).cross(q - from) <= 0.0;
    overlap(|point| point.x) && overlap(|point| point.y) && straddles([a, b], [c, d]) && straddles([c, d], [a, b])
}
