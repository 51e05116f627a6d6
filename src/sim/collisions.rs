//! Runs one `[[collisions]]` entry: visits the pairs that touch, and bounces, reverses or removes them.

use super::actions::{self, IfMissing};
use super::circle::Circle;
use super::contacts::Contacts;
use super::evaluator::Evaluator;
use super::forces::mass_of;
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Fault, Focus, GroupId};
use crate::limits;
use crate::scene::{Action, Collision, Response, row};

pub fn collide(state: &mut State, collision: &Collision) -> Result<()> {
    let [first, second] = collision.between;
    let seekers = circles_of(state, first)?;
    let sought = if first == second { seekers.clone() } else { circles_of(state, second)? };
    let mut contacts = Contacts::new(sought, &seekers);
    let cost = cost_of_a_test(state, collision, &contacts, &seekers)?;
    let mut changed = Vec::new();
    for own in (0..seekers.len()).map(|index| Body { group: first, index }) {
        let mut from = if first == second { own.index + 1 } else { 0 };
        while state.store().is_alive(own) {
            let found = state.view().require(|evaluator| {
                let found = contacts.next(circle_of(evaluator, own), from);
                evaluator.spend(cost * contacts.take_test_count(), &collision.span);
                found
            })?;
            let Some(index) = found else { break };
            from = index + 1;
            let other = Body { group: second, index };
            if state.store().is_alive(other) {
                respond(state, collision, own, other, &mut changed)?;
            }
            if !changed.is_empty() {
                state.view().require(|evaluator| follow_changes(evaluator, collision, &mut changed, &mut contacts))?;
            }
        }
    }
    state.store_mut().apply_births_and_removals();
    Ok(())
}

/// Tells the search where the bodies of the second group are now, and empties the list of those that have changed.
fn follow_changes(evaluator: &mut Evaluator, collision: &Collision, changed: &mut Vec<Body>, contacts: &mut Contacts) {
    let store = evaluator.store();
    let second = collision.between[1];
    // An action may change a variable that every size depends on.
    if store.model().groups[second].size_reads_world {
        *changed = store.in_turn(second).collect();
        evaluator.spend(changed.len(), &collision.span);
    }
    for body in changed.drain(..).rev().filter(|body| body.group == second) {
        contacts.update(body.index, circle_of(evaluator, body));
    }
}

/// What each test counts for. A crowd that would take many seconds to run into the limit is
/// refused at once, or, if removals may thin it out, is given a fraction of the limit to do so.
fn cost_of_a_test(state: &mut State, collision: &Collision, contacts: &Contacts, seekers: &[Circle]) -> Result<usize> {
    const COST_IN_A_CROWD: usize = 5;
    let [first, second] = collision.between;
    let is_over = |tests: usize| tests as u64 > limits::PAIR_TESTS;
    if !is_over(seekers.len().saturating_mul(state.store().group(second).len())) {
        return Ok(1);
    }
    // A group that collides with itself meets each pair once.
    let tests = contacts.forecast(seekers) / if first == second { 2 } else { 1 };
    if !is_over(tests) {
        return Ok(1);
    }
    let removes = |action: &Action| matches!(action, Action::Remove { .. });
    if collision.response != Response::Eat && !collision.actions.iter().any(removes) {
        state.view().require(|evaluator| evaluator.spend(tests, &collision.span))?;
    }
    Ok(COST_IN_A_CROWD)
}

#[inline]
fn circle_of(evaluator: &mut Evaluator, body: Body) -> Circle {
    let store = evaluator.store();
    let group = &store.model().groups[body.group];
    let mut size = evaluator.number(&group.size, &Focus::on(body));
    if size.is_nan() {
        evaluator.fail(Fault::NotANumber(group.span.clone(), "size".into(), body));
        size = 0.0;
    }
    Circle { centre: store.vector(body, row::POS), radius: size / 2.0 }
}

fn circles_of(state: &mut State, group: GroupId) -> Result<Vec<Circle>> {
    let bodies = (0..state.store().group(group).len()).map(|index| Body { group, index });
    state.view().require(|evaluator| bodies.map(|body| circle_of(evaluator, body)).collect())
}

/// Acts on two bodies that touch, and adds each body that it changes to `changed`.
fn respond(state: &mut State, collision: &Collision, own: Body, other: Body, changed: &mut Vec<Body>) -> Result<()> {
    let store = state.store();
    let vel = store.vector(own, row::VEL);
    let offset = store.vector(other, row::POS) - store.vector(own, row::POS);
    let closing = (vel - store.vector(other, row::VEL)).dot(offset);
    let must_approach = matches!(collision.response, Response::Bounce | Response::Reverse);
    let focus = Focus::on(own).with(other);
    if (must_approach && closing <= 0.0) || !state.value(&collision.when, &focus)?.is_true() {
        return Ok(());
    }
    match collision.response {
        Response::Bounce => bounce(state, collision, own, other, changed)?,
        Response::Reverse => {
            let restitution = state.value(&collision.restitution, &focus)?.number();
            state.assign(own, row::VEL, (vel * -restitution).into(), &collision.span)?;
            changed.push(own);
        }
        Response::Eat => {
            state.store_mut().remove(other);
            changed.push(other);
        }
        Response::None => {}
    }
    actions::run(state, &collision.actions, &focus, IfMissing::Fail, |body| changed.push(body))
}

/// A target does not give way, as if its mass had no end.
fn inverse_mass(state: &mut State, body: Body) -> Result<f64> {
    if state.model().groups[body.group].is_target() { Ok(0.0) } else { Ok(1.0 / mass_of(state, body)?) }
}

fn bounce(state: &mut State, collision: &Collision, own: Body, other: Body, changed: &mut Vec<Body>) -> Result<()> {
    let own_inverse = inverse_mass(state, own)?;
    let other_inverse = inverse_mass(state, other)?;
    let restitution = state.value(&collision.restitution, &Focus::on(own).with(other))?.number();
    let [first, second] = state.view().require(|evaluator| [own, other].map(|body| circle_of(evaluator, body)))?;
    let normal = (second.centre - first.centre).normalize();
    let closing = (state.store().vector(own, row::VEL) - state.store().vector(other, row::VEL)).dot(normal);
    let overlap = first.radius + second.radius - first.centre.dist(second.centre);
    for (body, inverse, away) in [(own, own_inverse, -normal), (other, other_inverse, normal)] {
        if inverse > 0.0 {
            let share = away * (inverse / (own_inverse + other_inverse));
            let vel = state.store().vector(body, row::VEL) + share * ((1.0 + restitution) * closing);
            let pos = state.store().vector(body, row::POS) + share * overlap;
            state.assign(body, row::VEL, vel.into(), &collision.span)?;
            state.assign(body, row::POS, pos.into(), &collision.span)?;
            changed.push(body);
        }
    }
    Ok(())
}
