//! A body as the solver sees it: a circle on a straight path through the step, between the edges that hold it.

use std::ops::Range;

use super::scale::SolverScale;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Focus, GroupId};
use crate::pen::Bounds;
use crate::scene::{Collision, EdgeKind, row};
use crate::sim::circle::Circle;
use crate::sim::evaluator::Evaluator;
use crate::sim::forces::mass_of;
use crate::sim::reactions::add;
use crate::sim::state::State;
use crate::vector::{Vec2, vec2};

/// A body in a heap rests on another unless it hits it faster than this many frames of its forces would make it.
const RESTING_FRAMES: f64 = 2.0;

/// What is left of a velocity that a push has cancelled is rounding, if it is under this share of a step's forces.
const ROUNDING: f64 = 1e-9;

/// One body. Time runs from 0 to 1 over the step, and velocities are in those units.
pub struct Ball {
    pub body: Body,
    /// It is the body's for life, and no other's.
    pub identity: u64,
    pub radius: f64,
    /// 0 for a target, which does not give way.
    pub inverse_mass: f64,
    /// Where its step began.
    pub start: Vec2,
    /// Where its present path is at time 0, and how far that goes in a step.
    pub origin: Vec2,
    pub stride: Vec2,
    pub vel: Vec2,
    pub acc: Vec2,
    /// What its forces would add to its speed in a few frames.
    pub creep: f64,
    /// How often it has hit a ball in this step, and whether a moving target was among them.
    pub impacts: u32,
    pub was_kicked: bool,
    /// Whether it is in a crush or a heap, and so rests on whatever it meets no faster than its `creep`.
    pub is_pressed: bool,
    pub edges: EdgeLimits,
    /// Whether a contact has changed what its step gave it.
    pub is_changed: bool,
    /// Whether walls or links act on it. Then its edges have not acted yet.
    pub is_held: bool,
}

/// What walls have done to a ball's velocity in this step.
#[derive(Clone, Copy, Default)]
pub struct Reaction {
    pub normal: Vec2,
    pub grip: Vec2,
    /// The stride of the last wall that it hit. It goes along with that if it may turn no more.
    pub refuge: Vec2,
    /// Its velocity before the step, if it began that in touch with a wall that stands still.
    pub gliding: Option<Vec2>,
}

/// What a body's `edges` allow.
#[derive(Clone, Copy)]
pub struct EdgeLimits {
    /// Where its centre may be.
    pub inside: Bounds,
    pub restitution: f64,
}

impl EdgeLimits {
    const NONE: Self =
        Self { inside: Bounds { low: vec2(f64::MIN, f64::MIN), high: vec2(f64::MAX, f64::MAX) }, restitution: 0.0 };

    fn of(evaluator: &mut Evaluator, body: Body) -> Self {
        let model = evaluator.store().model();
        let Some(edges) = &model.groups[body.group].edges else { return Self::NONE };
        let focus = &Focus::on(body);
        let restitution = match edges.kind {
            EdgeKind::Stop => 0.0,
            EdgeKind::Bounce if evaluator.value(&edges.clamp, focus).is_true() => {
                evaluator.number(&edges.restitution, focus)
            }
            EdgeKind::Bounce | EdgeKind::Wrap | EdgeKind::Remove => return Self::NONE,
        };
        let margin = evaluator.number(&edges.margin, focus);
        let mut inside = Self::NONE.inside;
        for (axis, [has_low, has_high]) in edges.sides.into_iter().enumerate() {
            if has_low {
                inside.low[axis] = margin;
            }
            if has_high {
                inside.high[axis] = model.size[axis] - margin;
            }
        }
        Self { inside, restitution }
    }
}

impl Ball {
    fn new(evaluator: &mut Evaluator, body: Body) -> Self {
        let store = evaluator.store();
        let group = &store.model().groups[body.group];
        let step = group.last_step.expect("a group that bounces records its steps");
        let Circle { centre: pos, radius } = evaluator.circle(body);
        let edges = EdgeLimits::of(evaluator, body);
        let mut start = store.vector(body, step.start);
        let mut stride = store.vector(body, step.stride);
        let clock = store.model().mechanics.clock;
        let mut vel = store.vector(body, row::VEL) * clock.step;

        let end = start + stride;
        if end != pos && edges.inside.contains(start) && edges.inside.nearest_to(end) == pos {
            // An edge has turned it. The sweep will do that again, unless something comes first.
            (0..2).filter(|axis| end[*axis] != pos[*axis]).for_each(|axis| vel[axis] = stride[axis]);
        } else if end != pos && !group.is_target() {
            // It has wrapped, or an action has put it here, and it has passed nothing on the way.
            start = pos;
            stride = Vec2::ZERO;
        }

        let acc = store.vector(body, row::ACC) * (clock.step * clock.step);
        Self {
            body,
            identity: (body.group as u64) << 48 | store.id(body),
            radius,
            inverse_mass: if group.is_target() { 0.0 } else { 1.0 / evaluator.number(&group.mass, &Focus::on(body)) },
            start,
            origin: start,
            stride,
            vel,
            acc,
            creep: RESTING_FRAMES * f64::from(clock.substeps) * acc.mag(),
            impacts: 0,
            was_kicked: false,
            is_pressed: false,
            edges,
            is_changed: false,
            is_held: group.reactions.is_some(),
        }
    }

    /// Fails if it gives way, and its mass is not above 0.
    #[inline]
    pub fn require_mass(&self, state: &mut State) -> Result<()> {
        if (0.0..f64::INFINITY).contains(&self.inverse_mass) { Ok(()) } else { mass_of(state, self.body).map(drop) }
    }

    #[inline]
    pub fn at(&self, time: f64) -> Vec2 {
        self.origin + self.stride * time
    }

    #[inline]
    pub fn end(&self) -> Vec2 {
        self.origin + self.stride
    }

    /// Goes on from where it is at `time`, on another path.
    pub fn turn(&mut self, time: f64, stride: Vec2) {
        self.origin = self.at(time) - stride * time;
        self.stride = stride;
    }

    /// Ends the step here, or as near as its edges allow.
    pub fn stop_at(&mut self, pos: Vec2) {
        self.origin = self.edges.inside.nearest_to(pos);
        self.stride = Vec2::ZERO;
        self.is_changed = true;
    }

    /// How near another must come to be a contact, which the solver may yet press against it.
    #[inline]
    pub fn margin(&self) -> f64 {
        self.creep.min(self.radius / 4.0)
    }

    #[inline]
    pub fn resting_speed(&self) -> f64 {
        if self.is_pressed { self.creep } else { 0.0 }
    }

    /// All that it can touch from `time` on.
    #[inline]
    pub fn reach_from(&self, time: f64) -> Circle {
        let half = (1.0 - time) / 2.0;
        Circle { centre: self.at(time + half), radius: self.radius + self.margin() + self.stride.mag() * half }
    }
}

/// Two balls under one entry. Pairs sort in the order that they are visited.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pair {
    pub entry: u32,
    /// The body that the entry's actions run as, and `other`.
    pub balls: [u32; 2],
}

/// The members of all the groups that bounce or are held, each group's in the order that they are visited.
#[derive(Default)]
pub struct Balls {
    pub all: Vec<Ball>,
    /// For each group of the model, where its members are.
    pub groups: Vec<Range<usize>>,
    /// One for each ball, if the scene has walls.
    pub reactions: Vec<Reaction>,
    pub scale: SolverScale,
}

impl Balls {
    /// Takes the bodies as they are now, in place of the last step's.
    pub fn gather(&mut self, state: &mut State, collisions: &[Collision]) -> Result<()> {
        self.all.clear();
        self.groups.resize(state.model().groups.len(), 0..0);
        let mut ids: Vec<GroupId> = collisions.iter().flat_map(|collision| collision.between).collect();
        let mechanics = &state.model().mechanics;
        ids.extend(mechanics.walls.iter().flat_map(|wall| &wall.on));
        ids.extend(mechanics.linkages.iter().flat_map(|linkage| linkage.pattern.groups()));
        ids.sort_unstable();
        ids.dedup();
        for id in ids {
            let first = self.all.len();
            let members = state.store().in_turn(id);
            state.view().require(|evaluator| self.all.extend(members.map(|body| Ball::new(evaluator, body))))?;
            self.groups[id] = first..self.all.len();
        }
        let free = self.all.iter().filter(|ball| ball.inverse_mass > 0.0);
        self.scale = SolverScale::new(mechanics, free.map(|ball| (ball.radius, ball.acc)));
        self.reactions.clear();
        self.reactions.resize(if mechanics.walls.is_empty() { 0 } else { self.all.len() }, Reaction::default());
        if mechanics.has_walls_or_links() {
            self.all.iter().try_for_each(|ball| ball.require_mass(state))?;
        }
        Ok(())
    }

    /// Of the member of a group that has this turn.
    #[inline]
    pub fn number_of(&self, (group, turn): (GroupId, usize)) -> usize {
        self.groups[group].start + turn
    }

    #[inline]
    pub fn of(&self, pair: Pair) -> [&Ball; 2] {
        pair.balls.map(|ball| &self.all[ball as usize])
    }

    /// Gives the bodies that have changed their new places and velocities.
    /// An error blames `span`, or else the body's group.
    pub fn store(&self, state: &mut State, span: Option<&Span>) -> Result<()> {
        let model = state.model();
        let step = model.mechanics.clock.step;
        for (number, ball) in self.all.iter().enumerate().filter(|(_, ball)| ball.is_changed) {
            let group = &model.groups[ball.body.group];
            let span = span.unwrap_or(&group.span);
            let mut vel = ball.vel / step;
            if let Some(slots) = group.reactions {
                if ball.vel.mag_squared() < ROUNDING * ROUNDING * ball.acc.mag_squared() {
                    vel = Vec2::ZERO;
                }
                let store = state.store_mut();
                add(store, ball.body, slots.change_sum, vel - store.vector(ball.body, row::VEL));
                if let Some(reaction) = self.reactions.get(number) {
                    add(store, ball.body, slots.normal_sum, reaction.normal / step);
                    add(store, ball.body, slots.grip_sum, reaction.grip / step);
                }
            }
            state.assign(ball.body, row::VEL, vel.into(), span)?;
            state.assign(ball.body, row::POS, ball.edges.inside.nearest_to(ball.end()).into(), span)?;
        }
        Ok(())
    }
}
