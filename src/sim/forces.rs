//! Works out each force on each body, and sums them into its acceleration.

use super::activity::Attempt;
use super::evaluator::Evaluator;
use super::faults::{self, ARITHMETIC};
use super::flock::{self, Neighbours};
use super::runaway;
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Expr, Fault, Focus, GroupId};
use crate::scene::{Falloff, Force, Law, Pull, Target, Turn, row};
use crate::vector::Vec2;

/// A body's mass, and the stiffness of the springs that have acted on it so far in this step.
struct Load {
    mass: f64,
    stiffness: f64,
    /// Whether friction has just brought it to rest.
    is_at_rest: bool,
}

pub fn sum(state: &mut State, id: GroupId) -> Result<()> {
    let forces = &state.model().groups[id].forces;
    if forces.is_empty() {
        return Ok(());
    }
    let survey = |evaluator: &mut Evaluator| forces.iter().map(|force| flock::survey(evaluator, id, force)).collect();
    let surveys: Vec<_> = state.view().require(survey)?;
    let step = state.model().mechanics.clock.step;
    for body in state.store().in_turn(id) {
        let mass = mass_of(state, body)?;
        let mut acc = Vec2::ZERO;
        state.store_mut().set_force(body, row::ACC, acc);
        let mut load = Load { mass, stiffness: 0.0, is_at_rest: false };
        let mut strongest = (0.0, &forces[0]);
        for (force, survey) in forces.iter().zip(&surveys) {
            let neighbours = survey.as_ref().map(|survey| &survey[body.index]);
            let push = attempt(state, force, body, &mut load, neighbours)?;
            if push.mag_squared() > strongest.0 {
                strongest = (push.mag_squared(), force);
            }
            acc += if mass == 1.0 { push } else { push / mass };
            let store = state.store_mut();
            if load.is_at_rest {
                acc = store.vector(body, row::VEL) / -step;
            }
            if !acc.is_finite() {
                let message = format!("this force would make the `pos` of `{}` NaN or infinite", store.name_of(body));
                return Err(store.error(&force.span, &message).hint(ARITHMETIC).into());
            }
            store.set_force(body, row::ACC, acc);
            if let Some(record) = force.record {
                store.set_force(body, record, push);
            }
        }
        let store = state.store();
        let stride = store.vector(body, row::VEL) * step;
        if runaway::is_thrown_back(stride, acc * (step * step), store.model().size) && has_no_limit(state, body)? {
            return Err(faults::explain(state.store(), &Fault::BlowsUp(strongest.1.span.clone(), body)));
        }
    }
    Ok(())
}

#[cold]
fn has_no_limit(state: &mut State, body: Body) -> Result<bool> {
    Ok(state.value(&state.model().groups[body.group].max_speed, &Focus::on(body))?.number().is_infinite())
}

/// What one force does to one body. That is nothing while it is off, or needs a body which is not there.
#[inline]
fn attempt(
    state: &mut State,
    force: &Force,
    body: Body,
    load: &mut Load,
    neighbours: Option<&Neighbours>,
) -> Result<Vec2> {
    let mut is_due = false;
    let push = state.with_dice().attempt(|evaluator| {
        is_due = evaluator.value(&force.when, &Focus::on(body)).is_true();
        // A `when` that has met a missing body goes on with zeros, and so may hold.
        is_due.then(|| {
            is_due = !evaluator.has_failed();
            push(evaluator, force, body, load, neighbours)
        })
    })?;
    let (attempt, push) = match push {
        Ok(Some(push)) => (Attempt::Acted, push),
        Ok(None) => (Attempt::Waited, Vec2::ZERO),
        Err(missing) => (Attempt::missing(missing, is_due), Vec2::ZERO),
    };
    state.activity.note(force.watch, attempt);
    Ok(push)
}

#[inline]
pub fn mass_of(state: &mut State, body: Body) -> Result<f64> {
    let group = &state.model().groups[body.group];
    let mass = state.value(&group.mass, &Focus::on(body))?.number();
    if mass > 0.0 {
        return Ok(mass);
    }
    let message = format!("the `mass` of `{}` is {mass}, and it must be above 0", state.store().name_of(body));
    Err(state.store().error(&group.mass_span, &message).hint("hold it up, as in `max(x, 0.1)`").into())
}

#[inline]
fn push(
    evaluator: &mut Evaluator,
    force: &Force,
    body: Body,
    load: &mut Load,
    neighbours: Option<&Neighbours>,
) -> Vec2 {
    let focus = &Focus::on(body);

    let vel = evaluator.store().vector(body, row::VEL);
    match &force.law {
        Law::Gravity(vector) => evaluator.value(vector, focus).vector() * load.mass,
        Law::Wind(vector) => evaluator.value(vector, focus).vector(),
        Law::Friction(strength) => vel.normalize() * -evaluator.number(strength, focus),
        Law::RestingFriction(strength) => {
            let strength = evaluator.number(strength, focus).max(0.0);
            let to_stop = (vel / step(evaluator) + evaluator.store().vector(body, row::ACC)) * -load.mass;
            load.is_at_rest |= to_stop.mag() <= strength && !evaluator.has_failed();
            to_stop.limit(strength)
        }
        Law::Drag(strength) => {
            let size = evaluator.number(strength, focus) * vel.mag() * vel.mag();
            let loss = size / load.mass * step(evaluator);
            if runaway::drag_blows_up(evaluator, body, vel.mag(), loss) {
                evaluator.fail(Fault::BlowsUp(force.span.clone(), body));
            }
            vel.normalize() * -size
        }
        Law::Flock(keys) => flock::steer(evaluator, keys, body, neighbours, &force.span),
        Law::Towards(target, pull) => towards(evaluator, force, target, pull, focus, load),
    }
}

#[inline]
fn step(evaluator: &Evaluator) -> f64 {
    evaluator.store().model().mechanics.clock.step
}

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
            let members = candidates.iter().map(|index| Body { group, index: *index as usize });
            members.fold(Vec2::ZERO, |sum, other| sum + from_member(evaluator, other))
        }
    }
}

/// The force from one target, which lies at `offset` from the body.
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
