//! Tells whether a path may cross or touch itself. One that does not can be filled by adding up its edges.

use tiny_skia::{Path, PathSegment, Point};

/// Testing every pair of more edges than this would cost more than it saves.
const MOST_EDGES: usize = 160;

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
    let edges: Vec<_> = contours.iter().flat_map(|corners| edges_of(corners)).collect();
    let mut start = 0;
    contours.iter().any(|corners| {
        let own = start..start + corners.len();
        start = own.end;
        own.clone().any(|a| {
            let are_neighbours = |b: usize| (b == a + 1 && b < own.end) || (a == own.start && b + 1 == own.end);
            (a + 1..edges.len()).any(|b| !are_neighbours(b) && meet(edges[a], edges[b]))
        })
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
        let signs: Vec<_> = steps.clone().map(part).filter(|part| *part != 0.0).map(|part| part > 0.0).collect();
        signs.windows(2).filter(|pair| pair[0] != pair[1]).count()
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
