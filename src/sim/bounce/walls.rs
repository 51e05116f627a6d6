//! Puts the walls in their places for a frame, and finds the segments that a ball meets.

use std::cell::Cell;

use super::ball::Ball;
use super::segment::{Course, Standoff, Touch, WallSegment};
use crate::diagnostic::Result;
use crate::formula::{Env, Focus, GroupId};
use crate::pen::Bounds;
use crate::scene::Wall;
use crate::sim::box_tree::BoxTree;
use crate::sim::faults::ARITHMETIC;
use crate::sim::state::State;
use crate::vector::Vec2;

/// Even a point keeps this share of the walls' largest coordinate away, so that rounding never changes its side.
const SKIN: f64 = 1e-7;
/// The ends of a segment are smaller than its sides by this share, and by what a ball sinks in a step. So a ball
/// that slides along one segment does not trip over the end of the next.
const END_RELIEF: f64 = 1e-3;
/// Working out a meeting with a segment takes about as long as this many pair tests.
const TESTS_FOR_A_SEGMENT: usize = 4;

/// All the segments of a model's walls, over one frame. Those that move do so at a steady speed through it.
#[derive(Default)]
pub struct Walls {
    still: SegmentTree,
    moving: SegmentTree,
    /// By identity, where each segment that can move ended the last frame, if it was there.
    last_ends: Vec<Option<[Vec2; 2]>>,
    /// For each wall, and for all together, whether it stops each group.
    stops: Vec<Vec<bool>>,
    any_stops: Vec<bool>,
    skin: f64,
    /// How many steps of the frame are over.
    pub steps_done: f64,
    tests: Cell<usize>,
}

/// Segments, and a tree of all that each covers in a frame.
#[derive(Default)]
struct SegmentTree {
    segments: Vec<WallSegment>,
    tree: BoxTree,
}

impl SegmentTree {
    /// A frame lasts `steps`.
    fn new(segments: Vec<WallSegment>, steps: f64) -> Self {
        let covered = |segment: &WallSegment| Bounds::around(segment.ends.into_iter().chain(segment.after(steps).ends));
        Self { tree: BoxTree::new(&segments.iter().map(covered).collect::<Vec<_>>()), segments }
    }
}

impl Walls {
    /// The walls as they stand at frame 0.
    pub fn new(state: &mut State) -> Result<Self> {
        let model = state.model();
        let all = &model.mechanics.walls;
        let groups = || 0..model.groups.len();
        let stops: Vec<Vec<_>> =
            all.iter().map(|wall| groups().map(|group| wall.on.binary_search(&group).is_ok()).collect()).collect();
        let mut walls = Self {
            any_stops: groups().map(|group| stops.iter().any(|stops| stops[group])).collect(),
            stops,
            last_ends: vec![None; all.iter().map(|wall| wall.count * wall.segment_count()).sum()],
            still: SegmentTree::new(segments(state, true)?, 0.0),
            ..Self::default()
        };
        walls.place(state)?;
        Ok(walls)
    }

    /// Sends the walls that move towards where they are at the end of the present frame.
    pub fn place(&mut self, state: &mut State) -> Result<()> {
        let steps = f64::from(state.model().mechanics.clock.substeps);
        let mut moving = segments(state, false)?;
        if moving.is_empty() && self.moving.segments.is_empty() && self.skin > 0.0 {
            return Ok(());
        }
        let mut next_ends = vec![None; self.last_ends.len()];
        for segment in &mut moving {
            let goal = segment.ends;
            next_ends[segment.identity as usize] = Some(goal);
            segment.ends = self.last_ends[segment.identity as usize].unwrap_or(goal);
            segment.strides = [0, 1].map(|end| (goal[end] - segment.ends[end]) / steps);
        }
        self.last_ends = next_ends;
        self.moving = SegmentTree::new(moving, steps);
        let corners =
            [&self.still, &self.moving].into_iter().filter_map(|walls| walls.tree.bounds()).flat_map(Bounds::corners);
        self.skin = SKIN * corners.fold(0.0, |largest, corner| corner.mag().max(largest));
        Ok(())
    }

    #[inline]
    pub fn stop(&self, group: GroupId) -> bool {
        self.any_stops.get(group) == Some(&true)
    }

    /// How far a ball's centre rests from a wall.
    pub fn reach(&self, ball: &Ball) -> f64 {
        ball.radius.max(self.skin)
    }

    /// Visits the segments that stop a ball and may reach into `area`, as they are at `time` of the present step.
    fn visit(&self, ball: &Ball, area: Bounds, time: f64, mut visit: impl FnMut(WallSegment)) {
        for SegmentTree { segments, tree } in [&self.still, &self.moving] {
            tree.visit(area, |place| {
                self.tests.set(self.tests.get() + TESTS_FOR_A_SEGMENT);
                if self.stops[segments[place].wall as usize][ball.body.group] {
                    visit(segments[place].after(self.steps_done + time));
                }
            });
        }
    }

    /// The first segment that a ball hits on a course which it starts at `now`: how much later, and as it is then.
    pub fn first_hit(&self, ball: &Ball, course: Course, now: f64, resting_speed: f64) -> Option<(f64, WallSegment)> {
        let side = self.reach(ball);
        let end = (side * (1.0 - END_RELIEF) - ball.acc.mag()).max(side / 2.0);
        let standoff = Standoff { side, end, least: self.skin / 16.0 };
        let mut first: Option<(f64, WallSegment)> = None;
        self.visit(ball, course.bounds().grown(side), now, |segment| {
            // What is done to a ball after the step takes no time.
            let segment = if now < 1.0 { segment } else { segment.halted() };
            let Some(time) = segment.time_to_hit(course, standoff, resting_speed) else { return };
            if first.is_none_or(|(soonest, known)| (time, segment.identity) < (soonest, known.identity)) {
                first = Some((time, segment.after(time)));
            }
        });
        first
    }

    /// Fills `touches` with the segments within `range` of a point at `time`, nearest first.
    pub fn find_near(&self, ball: &Ball, point: Vec2, range: f64, time: f64, touches: &mut Vec<(WallSegment, Touch)>) {
        touches.clear();
        self.visit(ball, Bounds::around([point; 2]).grown(range), time, |segment| {
            let touch = segment.touch(point);
            if touch.distance < range {
                touches.push((segment, touch));
            }
        });
        touches.sort_by(|a, b| a.1.distance.total_cmp(&b.1.distance).then(a.0.identity.cmp(&b.0.identity)));
    }

    /// Gives a ball that starts on the very line of a wall a side: that which it is thrown to, or else the upper one.
    pub fn choose_side(&self, ball: &mut Ball, touches: &[(WallSegment, Touch)]) {
        for (segment, _) in touches.iter().filter(|(_, touch)| touch.distance < self.skin * SKIN) {
            let normal = (segment.ends[1] - segment.ends[0]).quarter_turn().normalize();
            ball.start += normal * self.skin.copysign((ball.stride - ball.acc * 2.0).dot(normal));
            ball.origin = ball.start;
        }
    }

    /// Counts the work since this was last called against the limit on pair tests.
    pub fn spend(&self, state: &mut State) -> Result<()> {
        let Some(wall) = state.model().mechanics.walls.first() else { return Ok(()) };
        state.view().require(|evaluator| evaluator.spend(self.tests.take(), &wall.span)).map(drop)
    }
}

/// The segments that are there now, of the walls that are still or of those that are not.
fn segments(state: &mut State, are_still: bool) -> Result<Vec<WallSegment>> {
    let mut segments = Vec::new();
    let mut first = 0;
    for (number, wall) in (0..).zip(&state.model().mechanics.walls) {
        let each = wall.segment_count();
        for repeat in (0..wall.count).filter(|_| wall.is_still == are_still) {
            let Some((points, [restitution, friction])) = evaluate(state, wall, repeat)? else { continue };
            segments.extend((0..each).map(|piece| WallSegment {
                ends: [points[piece], points[(piece + 1) % points.len()]],
                strides: [Vec2::ZERO; 2],
                restitution,
                friction,
                wall: number,
                identity: (first + repeat * each + piece) as u32,
            }));
        }
        first += wall.count * each;
    }
    Ok(segments)
}

/// The points of one repeat, with its restitution and its friction. Like a shape, it waits for any body that it reads.
fn evaluate(state: &mut State, wall: &Wall, repeat: usize) -> Result<Option<(Vec<Vec2>, [f64; 2])>> {
    let focus = &Focus { counter: repeat as f64, ..Focus::WORLD };
    let values = state.view().unless_missing(|evaluator| {
        evaluator.value(&wall.when, focus).is_true().then(|| {
            let points: Vec<_> = wall.points.iter().map(|point| evaluator.value(point, focus).vector()).collect();
            (points, [&wall.restitution, &wall.friction].map(|key| evaluator.number(key, focus)))
        })
    })?;
    let Some((points, coefficients)) = values.flatten() else { return Ok(None) };
    if !points.iter().all(|point| point.is_finite()) || !coefficients.iter().all(|value| value.is_finite()) {
        let message = "a point of this wall, its `restitution` or its `friction` is NaN or infinite";
        return Err(state.store().error(&wall.span, message).hint(ARITHMETIC).into());
    }
    Ok(Some((points, coefficients.map(|value| value.max(0.0)))))
}
