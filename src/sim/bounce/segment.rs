//! One straight piece of a wall, whose ends may move, and when a ball on a straight path meets it.

use crate::pen::Bounds;
use crate::vector::Vec2;

/// A ball that is too slow to rebound sinks into a wall, to be lifted out afterwards. It stops at this share of its
/// radius, so its centre never crosses.
const DEEPEST: f64 = 0.5;
/// One that is deeper already keeps this share of its distance.
const KEPT: f64 = 0.9;

/// Time is counted in steps.
#[derive(Clone, Copy)]
pub struct WallSegment {
    pub ends: [Vec2; 2],
    /// How far each end goes in a step.
    pub strides: [Vec2; 2],
    pub restitution: f64,
    pub friction: f64,
    /// Its entry in `[[walls]]`.
    pub wall: u32,
    /// It is this piece's for the whole run.
    pub identity: u32,
}

/// The point of a segment that is nearest to a ball.
#[derive(Clone, Copy)]
pub struct Touch {
    pub point: Vec2,
    /// Towards the ball.
    pub normal: Vec2,
    pub distance: f64,
    /// How far the point goes in a step.
    pub stride: Vec2,
    is_at_an_end: bool,
}

/// The way that a ball's centre takes from time 0.
#[derive(Clone, Copy)]
pub struct Course {
    pub from: Vec2,
    pub stride: Vec2,
    pub duration: f64,
}

impl Course {
    pub fn at(&self, time: f64) -> Vec2 {
        self.from + self.stride * time
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::around([self.from, self.at(self.duration)])
    }
}

/// How near a ball's centre comes to the sides of a segment, and to its ends.
#[derive(Clone, Copy)]
pub struct Standoff {
    pub side: f64,
    pub end: f64,
    /// One that has been forced as near as this comes no nearer at all.
    pub least: f64,
}

impl WallSegment {
    /// The same, with its clock put on.
    #[inline]
    pub fn after(&self, time: f64) -> Self {
        Self { ends: [self.ends[0] + self.strides[0] * time, self.ends[1] + self.strides[1] * time], ..*self }
    }

    pub fn halted(&self) -> Self {
        Self { strides: [Vec2::ZERO; 2], ..*self }
    }

    #[inline]
    pub fn touch(&self, centre: Vec2) -> Touch {
        let along = self.ends[1] - self.ends[0];
        let share = (centre - self.ends[0]).dot(along) / along.mag_squared();
        let is_beside = share > 0.0 && share < 1.0;
        let share = if is_beside { share } else { f64::from(share >= 1.0) };
        let point = self.ends[0].lerp(self.ends[1], share);
        // Beside it, the normal is taken from the segment, since rounding would tilt a very short offset.
        let way = if is_beside { along.quarter_turn() } else { centre - point }.normalize();
        let height = (centre - point).dot(way);
        Touch {
            point,
            normal: if height < 0.0 { -way } else { way },
            distance: height.abs(),
            stride: self.strides[0].lerp(self.strides[1], share),
            is_at_an_end: !is_beside,
        }
    }

    /// When a ball hits it faster than `resting_speed`, or else has sunk as far as it may.
    pub fn time_to_hit(&self, course: Course, standoff: Standoff, resting_speed: f64) -> Option<f64> {
        let now = self.touch(course.from);
        let fastest = self.strides.map(|stride| (course.stride - stride).mag_squared());
        if now.distance - fastest[0].max(fastest[1]).sqrt() * course.duration > standoff.side {
            return None;
        }
        if now.distance < standoff.least && (now.stride - course.stride).dot(now.normal) > 0.0 {
            return Some(0.0);
        }
        let is_touching = now.distance <= if now.is_at_an_end { standoff.end } else { standoff.side };
        let is_fast = |time: &f64| {
            let touch = self.after(*time).touch(course.at(*time));
            (touch.stride - course.stride).dot(touch.normal) > resting_speed
        };
        let meeting = if is_touching { Some(0.0) } else { self.time_to_reach(course, standoff) };
        let deepest = (DEEPEST * standoff.side).min(KEPT * now.distance);
        let sinking = self.time_to_reach(course, Standoff { side: deepest, end: deepest, ..standoff });
        sooner(meeting.filter(is_fast), sinking)
    }

    fn time_to_reach(&self, course: Course, standoff: Standoff) -> Option<f64> {
        let ends = sooner(self.time_to_end(0, course, standoff.end), self.time_to_end(1, course, standoff.end));
        let sides =
            sooner(self.time_to_side(-1.0, course, standoff.side), self.time_to_side(1.0, course, standoff.side));
        sooner(ends, sides)
    }

    fn time_to_end(&self, end: usize, course: Course, reach: f64) -> Option<f64> {
        let offset = course.from - self.ends[end];
        let stride = course.stride - self.strides[end];
        let speed = stride.mag();
        // Going by the nearest approach keeps the digits that a very small `reach` needs.
        let ahead = -offset.dot(stride) / speed;
        let aside = offset.dot(stride.quarter_turn()) / speed;
        let time = (ahead - (reach * reach - aside * aside).sqrt()) / speed;
        (0.0..=course.duration).contains(&time).then_some(time)
    }

    /// The ball's height above the line, times the segment's length, is a quadratic in time.
    fn time_to_side(&self, side: f64, course: Course, reach: f64) -> Option<f64> {
        let along = self.ends[1] - self.ends[0];
        let turning = self.strides[1] - self.strides[0];
        let offset = course.from - self.ends[0];
        let stride = course.stride - self.strides[0];
        let cross = |line: Vec2, point: Vec2| side * line.quarter_turn().dot(point);
        let length = along.mag();
        let growth = if turning == Vec2::ZERO {
            0.0
        } else {
            ((along + turning * course.duration).mag() - length) / course.duration
        };
        let time = falling_root([
            cross(turning, stride),
            cross(along, stride) + cross(turning, offset) - reach * growth,
            cross(along, offset) - reach * length,
        ]);
        let along = along + turning * time;
        let is_beside = (0.0..=along.mag_squared()).contains(&(offset + stride * time).dot(along));
        (is_beside && (0.0..=course.duration).contains(&time)).then_some(time)
    }
}

#[inline]
fn sooner(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.zip(b).map(|(a, b)| std::cmp::min_by(a, b, f64::total_cmp)).or(a).or(b)
}

/// Where `a t² + b t + c` falls through 0. It is not finite if that never happens.
fn falling_root([a, b, c]: [f64; 3]) -> f64 {
    let root = (b * b - 4.0 * a * c).sqrt();
    if b < 0.0 { 2.0 * c / (root - b) } else { (-b - root) / (2.0 * a) }
}
