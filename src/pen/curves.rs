//! Paths of lines, arcs and Béziers in a canvas's units, before a pen fills or strokes them.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use tiny_skia::{Path, PathBuilder, PathSegment, Point};

use super::bounds::{Bounds, LinePart};
use crate::vector::{Vec2, vec2};

/// Up to this radius, one Bézier is near enough to a quarter of a circle.
const SMALL_RADIUS: f64 = 100.0;
/// The straight pieces that stand for a Bézier which is too large to be traced as one.
const PIECES_OF_A_CURVE: u32 = 256;

/// One step of a path.
#[derive(Clone, Copy)]
enum Step {
    Move(Vec2),
    Line(Vec2),
    Cubic([Vec2; 3]),
    Close,
}

/// A path of any number of contours. As on a canvas, a step to a point that is not finite is left out.
#[derive(Clone, Default)]
pub struct Curves {
    steps: Vec<Step>,
    /// Where the present contour starts, and where it has got to.
    ends: Option<[Vec2; 2]>,
}

impl Curves {
    /// The bytes that one step takes.
    pub const STEP_BYTES: usize = size_of::<Step>();

    pub fn polygon(corners: &[Vec2], is_closed: bool) -> Self {
        let mut curves = Self { steps: Vec::with_capacity(corners.len() + 1), ends: None };
        corners.iter().for_each(|corner| curves.line_to(*corner));
        if is_closed {
            curves.close();
        }
        curves
    }

    pub fn ellipse(centre: Vec2, radii: Vec2) -> Self {
        let mut curves = Self::default();
        curves.arc(centre, radii, 0.0, TAU);
        curves.close();
        curves
    }

    /// `radii` go clockwise from the top left. They shrink together if they do not fit.
    pub fn rounded_rect(bounds: Bounds, radii: [f64; 4]) -> Self {
        let room = |corner: usize| bounds.size()[corner % 2] / (radii[corner] + radii[(corner + 1) % 4]);
        let shrink = (0..4).map(room).fold(1.0, f64::min);
        let inwards = [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0), vec2(1.0, -1.0)];
        let mut curves = Self::default();
        for (number, corner) in bounds.corners().into_iter().enumerate() {
            let radius = radii[number] * shrink;
            let start = (number as f64 + 2.0) * FRAC_PI_2;
            curves.arc(corner + inwards[number] * radius, vec2(radius, radius), start, FRAC_PI_2);
        }
        curves.close();
        curves
    }

    pub fn from_path(path: &Path, place: impl Fn(Vec2) -> Vec2) -> Self {
        let place = |point: Point| place(vec2(point.x.into(), point.y.into()));
        let mut curves = Self::default();
        for segment in path.segments() {
            match segment {
                PathSegment::MoveTo(to) => curves.move_to(place(to)),
                PathSegment::LineTo(to) => curves.line_to(place(to)),
                PathSegment::QuadTo(control, to) => curves.quad_to(place(control), place(to)),
                PathSegment::CubicTo(first, second, to) => curves.cubic_to([first, second, to].map(place)),
                PathSegment::Close => curves.close(),
            }
        }
        curves
    }

    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Where the last step ended.
    pub fn end(&self) -> Option<Vec2> {
        self.ends.map(|ends| ends[1])
    }

    pub fn move_to(&mut self, point: Vec2) {
        if point.is_finite() {
            self.steps.push(Step::Move(point));
            self.ends = Some([point; 2]);
        }
    }

    /// With no contour to go on from, it starts one.
    pub fn line_to(&mut self, point: Vec2) {
        match &mut self.ends {
            Some(ends) if point.is_finite() => {
                self.steps.push(Step::Line(point));
                ends[1] = point;
            }
            _ => self.move_to(point),
        }
    }

    pub fn quad_to(&mut self, control: Vec2, to: Vec2) {
        let from = self.end().unwrap_or(control);
        self.cubic_to([from.lerp(control, 2.0 / 3.0), to.lerp(control, 2.0 / 3.0), to]);
    }

    /// Two control points, and the end.
    pub fn cubic_to(&mut self, points: [Vec2; 3]) {
        if points.iter().all(|point| point.is_finite()) {
            if self.ends.is_none() {
                self.move_to(points[0]);
            }
            self.steps.push(Step::Cubic(points));
            self.ends = self.ends.map(|[start, _]| [start, points[2]]);
        }
    }

    /// Goes straight to the start of part of an ellipse, and then along it. `sweep` is clockwise, and at most a turn.
    pub fn arc(&mut self, centre: Vec2, radii: Vec2, start: f64, sweep: f64) {
        let stretched = |unit: Vec2| centre + vec2(unit.x * radii.x, unit.y * radii.y);
        let mut from = Vec2::from_angle(start);
        if self.end() != Some(stretched(from)) {
            self.line_to(stretched(from));
        }
        if radii == Vec2::ZERO {
            return;
        }
        let widest = if radii.x.max(radii.y) > SMALL_RADIUS { FRAC_PI_4 } else { FRAC_PI_2 };
        let pieces = (sweep.abs().min(TAU) / widest - 1e-9).ceil();
        let turn = Vec2::from_angle(sweep / pieces);
        let handle = 4.0 / 3.0 * libm::tan(sweep / pieces / 4.0);
        for _ in 0..pieces as u32 {
            let to = from * turn.x + from.quarter_turn() * turn.y;
            self.cubic_to([from + from.quarter_turn() * handle, to - to.quarter_turn() * handle, to].map(stretched));
            from = to;
        }
    }

    pub fn close(&mut self) {
        if let Some(ends) = &mut self.ends {
            self.steps.push(Step::Close);
            ends[1] = ends[0];
        }
    }

    /// Adds the contours of another path, with each point mapped.
    pub fn append(&mut self, other: &Self, map: impl Fn(Vec2) -> Vec2) {
        other.add_to(self, map, Self::move_to);
    }

    /// As [`Self::append`], but its own last contour goes on into the other's first.
    pub fn join(&mut self, other: &Self, map: impl Fn(Vec2) -> Vec2) {
        other.add_to(self, map, Self::line_to);
    }

    fn add_to(&self, target: &mut Self, map: impl Fn(Vec2) -> Vec2, start: fn(&mut Self, Vec2)) {
        for (number, step) in self.steps.iter().enumerate() {
            match *step {
                Step::Move(to) if number == 0 => start(target, map(to)),
                Step::Move(to) => target.move_to(map(to)),
                Step::Line(to) => target.line_to(map(to)),
                Step::Cubic(points) => target.cubic_to(points.map(&map)),
                Step::Close => target.close(),
            }
        }
    }

    /// Its ends and its control points.
    pub fn points(&self) -> impl Iterator<Item = Vec2> {
        self.steps
            .iter()
            .flat_map(|step| match step {
                Step::Move(point) | Step::Line(point) => std::slice::from_ref(point),
                Step::Cubic(points) => points,
                Step::Close => &[],
            })
            .copied()
    }

    /// Too few points make no path.
    pub fn to_path(&self, map: impl Fn(Vec2) -> Vec2) -> Option<Path> {
        let place = |point: Vec2| {
            let point = map(point);
            [point.x as f32, point.y as f32]
        };
        let mut path = PathBuilder::with_capacity(self.steps.len(), self.steps.len());
        for step in &self.steps {
            match *step {
                Step::Move(to) => path.move_to(place(to)[0], place(to)[1]),
                Step::Line(to) => path.line_to(place(to)[0], place(to)[1]),
                Step::Cubic(points) => {
                    let [[x1, y1], [x2, y2], [x, y]] = points.map(place);
                    path.cubic_to(x1, y1, x2, y2, x, y);
                }
                Step::Close => path.close(),
            }
        }
        path.finish()
    }

    /// Each contour as straight pieces.
    pub fn flattened(&self) -> Vec<LinePart> {
        let starting_at = |point: Vec2| LinePart { points: vec![point], start: 0.0, is_closed: false };
        let mut contours: Vec<LinePart> = Vec::new();
        for step in &self.steps {
            if let Some(closed) = contours.last().filter(|last| last.is_closed) {
                contours.push(starting_at(closed.points[0]));
            }
            match (*step, contours.last_mut()) {
                (Step::Move(to), _) => contours.push(starting_at(to)),
                (Step::Line(to), Some(contour)) => contour.points.push(to),
                (Step::Cubic(points), Some(contour)) => {
                    let from = contour.points[contour.points.len() - 1];
                    let shares = (1..=PIECES_OF_A_CURVE).map(|piece| f64::from(piece) / f64::from(PIECES_OF_A_CURVE));
                    contour.points.extend(shares.map(|t| along_cubic(from, points, t)));
                }
                (Step::Close, Some(contour)) => contour.is_closed = true,
                (_, None) => unreachable!("a path starts with a move"),
            }
        }
        contours.retain(|contour| contour.points.len() > 1);
        contours
    }

    /// How many points [`Self::flattened`] gives, at most.
    pub fn flattened_count(&self) -> usize {
        self.steps.iter().map(|step| if let Step::Cubic(_) = step { PIECES_OF_A_CURVE as usize } else { 1 }).sum()
    }
}

fn along_cubic(from: Vec2, [first, second, to]: [Vec2; 3], t: f64) -> Vec2 {
    let middle = first.lerp(second, t);
    from.lerp(first, t).lerp(middle, t).lerp(middle.lerp(second.lerp(to, t), t), t)
}
