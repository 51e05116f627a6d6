//! Works out one force on each body of a batch, by its law.

use super::activity::Attempt;
use super::batch::Batch;
use super::evaluator::Evaluator;
use super::flock;
use super::grid::sift;
use super::neighbours::Neighbours;
use super::runaway;
use crate::formula::{Body, Env, Expr, Fault, Focus};
use crate::scene::{Falloff, Force, Law, Pull, Target, Turn, row};
use crate::vector::Vec2;

/// One body, while the forces on it are summed.
#[derive(Default)]
pub struct Load {
    pub mass: f64,
    /// What the latest force does to it.
    pub push: Vec2,
    /// Of the springs that have acted on it so far.
    pub stiffness: f64,
    /// Whether friction has just brought it to rest.
    pub is_at_rest: bool,
    /// The square of the strongest push so far, and that force's place among the group's.
    pub strongest: (f64, usize),
}

/// Gives each load its push, and says how far the force got at best. `survey` has each member's neighbours.
pub fn push_all(
    evaluator: &mut Evaluator,
    force: &Force,
    batch: &Batch,
    loads: &mut [Load],
    survey: Option<&[Neighbours]>,
) -> Attempt {
    let store = evaluator.store();
    let vel = |focus: &Focus| store.vector(focus.own, row::VEL);
    let turns = Turns { evaluator, force, batch, loads };
    match &force.law {
        Law::Gravity(vector) => {
            turns.push(|evaluator, focus, load| evaluator.value(vector, focus).vector() * load.mass)
        }
        Law::Wind(vector) => turns.push(|evaluator, focus, _| evaluator.value(vector, focus).vector()),
        Law::Friction(strength) => {
            turns.push(|evaluator, focus, _| vel(focus).normalize() * -evaluator.number(strength, focus))
        }
        Law::RestingFriction(strength) => turns.push(|evaluator, focus, load| {
            let strength = evaluator.number(strength, focus).max(0.0);
            let to_stop = (vel(focus) / step(evaluator) + store.vector(focus.own, row::ACC)) * -load.mass;
            load.is_at_rest |= to_stop.mag() <= strength && !evaluator.has_failed();
            to_stop.limit(strength)
        }),
        Law::Drag(strength) => turns.push(|evaluator, focus, load| {
            let speed = vel(focus).mag();
            let size = evaluator.number(strength, focus) * speed * speed;
            let loss = size / load.mass * step(evaluator);
            if runaway::drag_blows_up(evaluator, focus.own, speed, loss) {
                evaluator.fail(Fault::BlowsUp(force.span.clone(), focus.own));
            }
            vel(focus).normalize() * -size
        }),
        Law::Flock(keys) => turns.push(|evaluator, focus, _| {
            flock::steer(evaluator, keys, focus.own, survey.map(|survey| &survey[focus.own.index]), &force.span)
        }),
        Law::Towards(target, pull) => {
            turns.push(|evaluator, focus, load| towards(evaluator, force, target, pull, focus, load))
        }
    }
}

/// The bodies that one force is about to act on.
struct Turns<'t, 'a> {
    evaluator: &'t mut Evaluator<'a>,
    force: &'t Force,
    batch: &'t Batch,
    loads: &'t mut [Load],
}

impl Turns<'_, '_> {
    /// The force does nothing to a body while it is off, or needs a body which is not there. Any other fault ends the turns.
    #[inline(never)]
    fn push(self, law: impl Fn(&mut Evaluator, &Focus, &mut Load) -> Vec2) -> Attempt {
        let Self { evaluator, force, batch, loads } = self;
        let mut best = Attempt::None;
        for body in batch.in_turn() {
            let focus = &Focus::on(body);
            let load = &mut loads[batch.place_of(body)];
            let is_on = evaluator.value(&force.when, focus).is_true();
            // A `when` that has met a missing body goes on with zeros, and so may hold.
            let is_due = is_on && !evaluator.has_failed();
            load.push = if is_on { law(evaluator, focus, load) } else { Vec2::ZERO };
            if evaluator.has_failed() {
                let Some(missing) = evaluator.take_missing() else { break };
                load.push = Vec2::ZERO;
                best.raise_to(Attempt::missing(missing, is_due));
            } else if !matches!(best, Attempt::Acted) {
                best.raise_to(if is_on { Attempt::Acted } else { Attempt::Waited });
            }
        }
        best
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
            let members = store.group(group);
            let is_far =
                |index: u32| (members.vector(index as usize, row::POS) - pos).mag_squared() > reach * reach * 1.000_001;
            let mut sum = Vec2::ZERO;
            sift(
                candidates,
                |index| !is_far(index),
                |index| sum += from_member(evaluator, Body { group, index: index as usize }),
            );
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
    let mut number = |key: &Expr| evaluator.number(key, focus);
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
