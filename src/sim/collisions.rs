//! Runs a frame's `[[collisions]]`. But for `bounce`, an entry visits the pairs that touch, as a lesson's loop does.

use super::actions::{self, IfMissing};
use super::activity::Attempt;
use super::bounce::{self, Constraints, Solver};
use super::circle::Circle;
use super::contacts::Contacts;
use super::edges;
use super::evaluator::Evaluator;
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Env, Focus, GroupId};
use crate::scene::{Action, Collision, Response, row};

/// Runs the entries in the order written, and those in a row that bounce as one. Only those run at every step of a
/// frame. There is a solver for each entry, and a first one for walls and links, which takes all that bounce.
pub fn run(state: &mut State, solvers: &mut [Solver], constraints: &mut Constraints) -> Result<()> {
    let model = state.model();
    let is_last = state.store().substep().is_last();
    let mut entries = &model.events.collisions[..];
    if model.mechanics.has_walls_or_links() {
        let bounces;
        (bounces, entries) = entries.split_at(entries.partition_point(|entry| entry.response == Response::Bounce));
        note_activity(state, bounces);
        bounce::solve(state, bounces, &mut solvers[0], constraints)?;
        edges::meet_late(state)?;
        if is_last {
            constraints.end_frame(state)?;
        }
    }
    let both_bounce = |a: &Collision, b: &Collision| [a.response, b.response] == [Response::Bounce; 2];
    for (together, solver) in entries.chunk_by(both_bounce).zip(&mut solvers[1..]) {
        note_activity(state, together);
        match together {
            [only] if only.response != Response::Bounce && is_last => collide(state, only)?,
            [only] if only.response != Response::Bounce => {}
            _ => bounce::solve(state, together, solver, constraints)?,
        }
    }
    Ok(())
}

fn note_activity(state: &mut State, collisions: &[Collision]) {
    for collision in collisions {
        let [first, second] = collision.between.map(|group| state.store().group(group).len());
        if first > 0 && second > usize::from(collision.between[0] == collision.between[1]) {
            state.activity.note(collision.watch, Attempt::Acted);
        }
    }
}

fn collide(state: &mut State, collision: &Collision) -> Result<()> {
    let [first, second] = collision.between;
    let seekers = circles_of(state, first)?;
    let sought = if first == second { seekers.clone() } else { circles_of(state, second)? };
    let mut contacts = Contacts::new(sought, &seekers);
    let cost = cost_of_a_test(state, collision, &contacts, &seekers)?;
    let mut changed = Vec::new();
    for (turn, own) in state.store().in_turn(first).enumerate() {
        let mut from = if first == second { turn + 1 } else { 0 };
        while state.store().is_alive(own) {
            let found = state.view().require(|evaluator| {
                let found = contacts.next(evaluator.circle(own), from);
                evaluator.spend(cost * contacts.take_test_count(), &collision.span);
                found
            })?;
            let Some(turn) = found else { break };
            from = turn + 1;
            let other = Body { group: second, index: state.store().turn_order(second, turn) };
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
        contacts.update(store.turn_order(second, body.index), evaluator.circle(body));
    }
}

/// What each test counts for. A crowd that would take many seconds to run into the limit is
/// refused at once, or, if removals may thin it out, is given a fraction of the limit to do so.
fn cost_of_a_test(state: &mut State, collision: &Collision, contacts: &Contacts, seekers: &[Circle]) -> Result<usize> {
    const COST_IN_A_CROWD: usize = 5;
    let [first, second] = collision.between;
    let Some(tests) = contacts.tests_past_limit(seekers.iter().copied(), first == second) else { return Ok(1) };
    let removes = |action: &Action| matches!(action, Action::Remove { .. });
    if collision.response != Response::Eat && !collision.actions.iter().any(removes) {
        state.view().require(|evaluator| evaluator.spend(tests, &collision.span))?;
    }
    Ok(COST_IN_A_CROWD)
}

fn circles_of(state: &mut State, group: GroupId) -> Result<Vec<Circle>> {
    let bodies = state.store().in_turn(group);
    state.view().require(|evaluator| bodies.map(|body| evaluator.circle(body)).collect())
}

/// Acts on two bodies that touch, and adds each body that it changes to `changed`.
fn respond(state: &mut State, collision: &Collision, own: Body, other: Body, changed: &mut Vec<Body>) -> Result<()> {
    let store = state.store();
    let vel = store.vector(own, row::VEL);
    let offset = store.vector(other, row::POS) - store.vector(own, row::POS);
    let closing = (vel - store.vector(other, row::VEL)).dot(offset);
    let must_approach = collision.response == Response::Reverse;
    let focus = Focus::on(own).with(other);
    if (must_approach && closing <= 0.0) || !state.value(&collision.when, &focus)?.is_true() {
        return Ok(());
    }
    match collision.response {
        Response::Bounce => unreachable!("bounces are solved together"),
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
    actions::run(state, &collision.actions, &focus, IfMissing::Fail, |body| changed.push(body)).map(drop)
}
