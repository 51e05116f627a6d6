//! Lines that grow from frame to frame: a body's `trail`, and a plot's series.

use super::history::Track;
use super::projection::Projection;
use crate::pen::{Pen, Stroke};
use crate::vector::Vec2;

/// Steps in each piece of a growing line.
const PIECE: usize = 12;
/// Labels keep off this many of a trail's newest steps.
const RECENT_STEPS: usize = 600;
/// A dot's diameter, for each unit of `weight`.
const DOT_SIZE: f64 = 2.5;

/// A line that is cut in the same places at every frame, so that only its ends are new. `first`
/// numbers its first point. Seams would show in a dashed or see-through line, so that stays whole.
pub fn growing_line(pen: &mut Pen, points: &[Vec2], first: usize, stroke: &Stroke) {
    if stroke.dash.is_some() || !stroke.ink.covers() {
        return pen.line(points, false, stroke);
    }
    let mut start = 0;
    while start + 1 < points.len() {
        let end = (start + PIECE - (first + start) % PIECE).min(points.len() - 1);
        pen.line(&points[start..=end], false, stroke);
        start = end;
    }
}

/// A body's path, as a line or as a dot at `every` Nth step. In slow motion the body is `now` past its last step.
pub fn draw(pen: &mut Pen, track: &Track, now: Vec2, projection: Projection, every: Option<u32>, stroke: &Stroke) {
    if let Some(every) = every.map(|every| every as usize) {
        let dots = track.points.iter().skip((every - track.forgotten % every) % every).step_by(every);
        return dots
            .for_each(|dot| pen.disc(projection.point(dot.pos), stroke.weight * DOT_SIZE / 2.0, 0.0, stroke.ink));
    }
    let beyond = track.points.back().filter(|last| last.pos != now).map(|_| now);
    let points: Vec<_> =
        track.points.iter().map(|point| point.pos).chain(beyond).map(|pos| projection.point(pos)).collect();
    let ends_run = |end: &usize| *end == points.len() || track.points.get(*end).is_some_and(|point| point.has_jumped);
    let mut start = 0;
    pen.in_one_coat(stroke.ink, |pen| {
        for end in (1..=points.len()).filter(ends_run) {
            growing_line(pen, &points[start..end], track.forgotten + start, stroke);
            start = end;
        }
    });
}

/// The unbroken stretches of the newest part of a path, newest first.
pub fn recent_runs(track: &Track, projection: Projection) -> Vec<Vec<Vec2>> {
    let mut runs = vec![Vec::new()];
    for point in track.points.iter().rev().take(RECENT_STEPS) {
        runs.last_mut().into_iter().for_each(|run| run.push(projection.point(point.pos)));
        runs.extend(point.has_jumped.then(Vec::new));
    }
    runs
}
