//! An upright rectangle, and the clipping of lines and polygons to it.
//!
//! Once it is clipped, what is far away costs neither time nor precision.

use super::affine::Affine;
use crate::picture::Mark;
use crate::vector::{Vec2, vec2};

/// An upright rectangle, by its corners with the lowest and the highest coordinates.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Vec2,
    pub high: Vec2,
}

/// Part of a line, or all of it.
pub struct LinePart {
    pub points: Vec<Vec2>,
    /// How far along the whole line it starts.
    pub start: f64,
    /// Whether its last point is its first, with a join there and no caps.
    pub is_closed: bool,
}

impl LinePart {
    pub fn length(&self) -> f64 {
        length_along(&self.points)
    }
}

/// One side of the bounds: a limit along x or y, and whether the inside lies above it.
#[derive(Clone, Copy)]
struct HalfPlane {
    axis: usize,
    limit: f64,
    keeps_above: bool,
}

impl HalfPlane {
    fn keeps(self, point: Vec2) -> bool {
        if self.keeps_above { point[self.axis] >= self.limit } else { point[self.axis] <= self.limit }
    }

    /// Measured from the nearer end, whose digits have not been lost.
    fn crossing(self, a: Vec2, b: Vec2) -> Vec2 {
        let is_a_nearer = (a[self.axis] - self.limit).abs() < (b[self.axis] - self.limit).abs();
        let [near, far] = if is_a_nearer { [a, b] } else { [b, a] };
        let mut point = near.lerp(far, (self.limit - near[self.axis]) / (far[self.axis] - near[self.axis]));
        point[self.axis] = self.limit;
        point
    }
}

/// The length of a vector, however long.
pub fn length(vector: Vec2) -> f64 {
    let length = vector.mag();
    if length.is_finite() { length } else { libm::hypot(vector.x, vector.y) }
}

/// The length of the line through some points.
pub fn length_along(points: &[Vec2]) -> f64 {
    points.windows(2).map(|pair| pair[0].dist(pair[1])).sum()
}

impl Bounds {
    pub fn at(low: Vec2, size: Vec2) -> Self {
        Self { low, high: low + size }
    }

    pub fn size(self) -> Vec2 {
        self.high - self.low
    }

    /// About where a mark lies, in pixels.
    pub fn of_mark(mark: &Mark) -> Self {
        let [left, top, right, bottom] = mark.geometry.bounds().map(f64::from);
        Self { low: vec2(left, top), high: vec2(right, bottom) }
    }

    /// How far one must move to be clear of the other. It is negative if they are apart.
    pub fn depth_in(self, other: Self) -> f64 {
        let one_way = self.high - other.low;
        let other_way = other.high - self.low;
        one_way.x.min(one_way.y).min(other_way.x).min(other_way.y)
    }

    /// The smallest that hold some points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let nothing = Self { low: vec2(f64::MAX, f64::MAX), high: vec2(f64::MIN, f64::MIN) };
        points.into_iter().fold(nothing, |Self { low, high }, point| Self {
            low: vec2(low.x.min(point.x), low.y.min(point.y)),
            high: vec2(high.x.max(point.x), high.y.max(point.y)),
        })
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.low, vec2(self.high.x, self.low.y), self.high, vec2(self.low.x, self.high.y)]
    }

    pub fn centre(self) -> Vec2 {
        (self.low + self.high) / 2.0
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.x < other.high.x && other.low.x < self.high.x && self.low.y < other.high.y && other.low.y < self.high.y
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { low: self.low - vec2(margin, margin), high: self.high + vec2(margin, margin) }
    }

    /// The smallest bounds that hold these once they are mapped.
    pub fn mapped(self, map: &Affine) -> Self {
        let centre = map.map_point(self.centre());
        let across = map.across * self.size().x;
        let down = map.down * self.size().y;
        let size = vec2(across.x.abs() + down.x.abs(), across.y.abs() + down.y.abs());
        Self::at(centre - size / 2.0, size)
    }

    #[inline]
    pub fn contains(self, point: Vec2) -> bool {
        point.x >= self.low.x && point.x <= self.high.x && point.y >= self.low.y && point.y <= self.high.y
    }

    /// Whether all of the other lies inside.
    #[inline]
    pub fn holds(self, other: Self) -> bool {
        self.contains(other.low) && self.contains(other.high)
    }

    /// The point inside that is nearest to `point`. Bounds that are inside out give their low corner.
    pub fn nearest_to(self, point: Vec2) -> Vec2 {
        vec2(point.x.min(self.high.x).max(self.low.x), point.y.min(self.high.y).max(self.low.y))
    }

    fn sides(self) -> [HalfPlane; 4] {
        [(0, self.low.x, true), (0, self.high.x, false), (1, self.low.y, true), (1, self.high.y, false)]
            .map(|(axis, limit, keeps_above)| HalfPlane { axis, limit, keeps_above })
    }

    /// The part of a straight line that is inside.
    pub fn segment(self, from: Vec2, to: Vec2) -> Option<[Vec2; 2]> {
        self.sides().into_iter().try_fold([from, to], |[a, b], side| match (side.keeps(a), side.keeps(b)) {
            (true, true) => Some([a, b]),
            (true, false) => Some([a, side.crossing(a, b)]),
            (false, true) => Some([side.crossing(a, b), b]),
            (false, false) => None,
        })
    }

    /// The parts of a line through `points` that are inside.
    pub fn line(self, points: &[Vec2]) -> Vec<LinePart> {
        let mut parts: Vec<LinePart> = Vec::new();
        let mut travelled = 0.0;
        for pair in points.windows(2) {
            if let Some([from, to]) = self.segment(pair[0], pair[1]) {
                match parts.last_mut() {
                    Some(part) if part.points.last() == Some(&from) => part.points.push(to),
                    _ => {
                        let start = travelled + length(from - pair[0]);
                        parts.push(LinePart { points: vec![from, to], start, is_closed: false });
                    }
                }
            }
            travelled += length(pair[1] - pair[0]);
        }
        parts
    }

    /// The part of a filled polygon that is inside.
    pub fn polygon(self, corners: Vec<Vec2>) -> Vec<Vec2> {
        if corners.iter().all(|corner| self.contains(*corner)) {
            return corners;
        }
        self.sides().into_iter().fold(corners, |corners, side| {
            let mut kept = Vec::with_capacity(corners.len() + 2);
            for (&a, &b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                kept.extend(side.keeps(a).then_some(a));
                kept.extend((side.keeps(a) != side.keeps(b)).then(|| side.crossing(a, b)));
            }
            kept
        })
    }
}
