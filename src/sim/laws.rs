//! Works out one force on each body of a batch, by its law.

use std::ops::ControlFlow;

use super::activity::Attempt;
use super::batch::BodyBatch;
use super::evaluator::Evaluator;
use super::flock::{self, Survey};
use super::grid::sift;
use super::runaway;
use crate::formula::{Body, Env, Expr, Fault, Focus};
use crate::scene::{Falloff, Force, Law, Pull, Target, Turn, row};
use crate::vector::Vec2;

/// One body, while the forces on it are summed.
pub struct Load {
    pub mass: f64,
    /// Of the springs that have acted on it so far.
    pub stiffness: f64,
    /// Whether friction has brought it to rest.
    pub is_at_rest: bool,
}

/// The bodies that one force is about to act on. The slices are oldest first.
pub struct Turns<'t, 'a> {
    pub evaluator: &'t mut Evaluator<'a>,
    pub force: &'t Force,
    pub batch: &'t BodyBatch,
    pub loads: &'t mut [Load],
    pub pushes: &'t mut [Vec2],
}

impl Turns<'_, '_> {
    /// Fills in the pushes, and says how far the force got at best.
    #[inline(always)]
    pub fn push_all(self, survey: &mut Survey) -> Attempt {
        let force = self.force;
        let store = self.evaluator.store();
        let vel = |focus: &Focus| store.vector(focus.own, row::VEL);
        match &force.law {
            Law::Gravity(vector) => self.push_by(vector, |vector, load| vector * load.mass),
            Law::Wind(vector) => self.push_by(vector, |vector, _| vector),
            Law::Friction(strength) => {
                self.push(|evaluator, focus, _| vel(focus).normalize() * -evaluator.number(strength, focus))
            }
            Law::RestingFriction(strength) => self.push(|evaluator, focus, load| {
                let strength = evaluator.number(strength, focus).max(0.0);
                let to_stop = (vel(focus) / step(evaluator) + store.vector(focus.own, row::ACC)) * -load.mass;
                load.is_at_rest |= to_stop.mag() <= strength && !evaluator.has_failed();
                to_stop.limit(strength)
            }),
            Law::Drag(strength) => self.push(|evaluator, focus, load| {
                let vel = vel(focus);
                let size = evaluator.number(strength, focus) * vel.mag() * vel.mag();
                let loss = size / load.mass * step(evaluator);
                if runaway::drag_blows_up(evaluator, focus.own, vel.mag(), loss) {
                    evaluator.fail(Fault::BlowsUp(force.span.clone(), focus.own));
                }
                vel.normalize() * -size
            }),
            Law::Flock(keys) => {
                self.push(|evaluator, focus, _| flock::steer(evaluator, force, keys, focus.own, survey))
            }
            Law::Towards(target, pull) => {
                self.push(|evaluator, focus, load| towards(evaluator, force, target, pull, focus, load))
            }
        }
    }

    /// For a law that reads one vector. That is most often a constant, which needs no turns.
    #[inline(always)]
    fn push_by(self, vector: &Expr, law: impl Fn(Vec2, &Load) -> Vec2) -> Attempt {
        match (vector, &self.force.when) {
            (Expr::Constant(vector), Expr::Constant(when)) if when.is_true() => {
                let vector = vector.vector();
                self.pushes.iter_mut().zip(self.loads).for_each(|(push, load)| *push = law(vector, load));
                Attempt::Acted
            }
            _ => self.push(|evaluator, focus, load| law(evaluator.value(vector, focus).vector(), load)),
        }
    }

    /// The force does nothing to a body while it is off, or needs a body which is not there. Any other fault ends the turns.
    #[inline(always)]
    fn push(self, mut law: impl FnMut(&mut Evaluator, &Focus, &mut Load) -> Vec2) -> Attempt {
        let Self { evaluator, force, batch, loads, pushes } = self;
        let mut has_acted = false;
        let mut best = Attempt::None;
        for body in batch.in_turn() {
            let focus = &Focus::on(body);
            let place = batch.place_of(body);
            let is_on = evaluator.value(&force.when, focus).is_true();
            // A `when` that has met a missing body goes on with zeros, and so may hold.
            let is_due = is_on && !evaluator.has_failed();
            pushes[place] = if is_on { law(evaluator, focus, &mut loads[place]) } else { Vec2::ZERO };
            if evaluator.has_failed() {
                let Some(missing) = evaluator.take_missing() else { break };
                pushes[place] = Vec2::ZERO;
                best.raise_to(Attempt::missing(missing, is_due));
            } else if is_on {
                has_acted = true;
            } else {
                best.raise_to(Attempt::Waited);
            }
        }
        if has_acted { Attempt::Acted } else { best }
    }
}

#[inline]
fn step(evaluator: &Evaluator) -> f64 {
    evaluator.store().model().mechanics.clock.step
}

#[inline(always)]
fn towards(
    evaluator: &mut Evaluator,
    force: &Force,
    target: &Target,
    pull: &Pull,
    focus: &Focus,
    load: &mut Load,
) -> Vec2 {
    let store = evaluator.store();
    let pos = store.vector(focus.own, row::POS);
    if let Target::Nearest(group) | Target::All(group) = *target
        && evaluator.count(group) <= usize::from(group == focus.own.group)
    {
        evaluator.fail(Fault::MissingBody(force.span.clone()));
    }
    let mut from_member = |evaluator: &mut Evaluator, other: Body| {
        let focus = focus.with(other);
        let is_on = other != focus.own && evaluator.value(&force.when_other, &focus).is_true();
        if is_on {
            pull_from(evaluator, force, pull, store.vector(other, row::POS) - pos, &focus, load)
        } else {
            Vec2::ZERO
        }
    };
    match *target {
        Target::Point(ref point) => {
            let offset = evaluator.value(point, focus).vector() - pos;
            pull_from(evaluator, force, pull, offset, focus, load)
        }
        Target::Nearest(group) => {
            let nearest = evaluator.nearest(group, pos, focus.own, &force.span);
            nearest.map_or(Vec2::ZERO, |other| from_member(evaluator, other))
        }
        Target::All(group) => {
            let reach = match pull {
                Pull::Field { range: Expr::Constant(range), .. } => range.number(),
                _ => f64::INFINITY,
            };
            let grid = evaluator.grid(group, reach);
            let candidates = grid.near(pos);
            if !evaluator.spend(candidates.len(), &force.span) {
                return Vec2::ZERO;
            }
            // Those out of range add nothing, but a `when` is still asked of them, since it may roll dice.
            let reach = if force.when_other.as_constant().is_some() { reach } else { f64::INFINITY };
            let positions = store.group(group).vectors(row::POS);
            let is_far = |index: u32| (positions.get(index as usize) - pos).mag_squared() > reach * reach * 1.000_001;
            let mut sum = Vec2::ZERO;
            let add = |index| {
                sum += from_member(evaluator, Body { group, index });
                ControlFlow::Continue(())
            };
            let _ = sift(candidates, |index| !is_far(index), add);
            sum
        }
    }
}

/// The force from one target, which lies at `offset` from the body.
#[inline(always)]
fn pull_from(
    evaluator: &mut Evaluator,
    force: &Force,
    pull: &Pull,
    offset: Vec2,
    focus: &Focus,
    load: &mut Load,
) -> Vec2 {
    let store = evaluator.store();
    let distance = offset.mag();
    let mut number = |key: &Expr| match key {
        Expr::Constant(value) => value.number(),
        _ => computed(evaluator, key, focus),
    };
    match pull {
        Pull::Field { range, .. } if distance > number(range) => Vec2::ZERO,
        Pull::Field { turn, strength, falloff, min_distance, max_distance, .. } => {
            let strength = number(strength);
            let held = distance.min(number(max_distance)).max(number(min_distance));
            let force = offset.set_mag(match falloff {
                Falloff::None => strength,
                Falloff::Inverse => strength / held,
                Falloff::InverseSquare => strength / (held * held),
            });
            match turn {
                Turn::Towards => force,
                Turn::Away => -force,
                Turn::Clockwise => -force.quarter_turn(),
            }
        }
        Pull::Spring { stiffness, length } => {
            let stiffness = number(stiffness);
            let length = number(length);
            load.stiffness += stiffness;
            let sharpness = load.stiffness / load.mass * step(evaluator) * step(evaluator);
            if distance != length && runaway::spring_blows_up(evaluator, focus.own, sharpness) {
                evaluator.fail(Fault::BlowsUp(force.span.clone(), focus.own));
            }
            // The lesson's rubber band never normalises, and its last digits show it.
            if length == 0.0 { offset * stiffness } else { offset.set_mag(stiffness * (distance - length)) }
        }
        Pull::Seek { max_force, slow_within } => {
            let max_force = number(max_force);
            let slow_within = number(slow_within);
            let full_speed = number(&store.model().groups[focus.own.group].max_speed);
            let speed = if distance < slow_within { distance / slow_within * full_speed } else { full_speed };
            (offset.set_mag(speed) - store.vector(focus.own, row::VEL)).limit(max_force)
        }
    }
}

/// Kept apart, so that reading the usual constant stays small enough to inline.
#[inline(never)]
fn computed(evaluator: &mut Evaluator, key: &Expr, focus: &Focus) -> f64 {
    evaluator.number(key, focus)
}
