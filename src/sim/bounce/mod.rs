//! Solves `bounce` collisions that follow each other together, so that a body meets whatever is first in its way.
//!
//! The bodies have already taken their step. `impacts` retraces it, and turns each pair at the moment that they
//! touch. What meets too slowly to rebound is left to `resting`, which holds up piles, and `overlaps` parts the rest.
//! A body that touches nothing keeps the numbers that its step gave it.

mod ball;
mod geometry;
mod impacts;
mod overlaps;
mod resting;
mod terms;
mod timetable;

use self::ball::{Balls, Pair};
use self::impacts::{Reaches, Sweep};
use self::resting::Supports;
use self::terms::Terms;
use super::actions::{self, IfMissing};
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::Collision;

/// What solving one row of entries keeps from frame to frame.
#[derive(Default)]
pub struct Solver {
    /// These two are kept only for their memory, which would otherwise go back to the system at every frame.
    balls: Balls,
    reaches: Reaches,
    supports: Supports,
}

pub fn solve(state: &mut State, collisions: &[Collision], solver: &mut Solver) -> Result<()> {
    let Solver { balls, reaches, supports } = solver;
    balls.gather(state, collisions)?;
    supports.mark_pressed(balls);
    let mut terms = Terms::new(collisions);
    let (mut touched, near) = Sweep::new(balls, &mut terms, state).run(reaches)?;

    let mut contacts = Vec::with_capacity(near.len());
    for pair in near {
        contacts.extend(terms.restitution(state, balls, pair)?.map(|_| pair));
    }
    let resting: Vec<_> = contacts.iter().copied().filter(|pair| terms.may_rest(balls, *pair)).collect();
    touched.extend(supports.hold(balls, &resting));
    supports.note_pressed(balls, &touched);
    overlaps::part(balls, &contacts);
    balls.store(state, &collisions[0].span)?;
    run_actions(state, collisions, balls, touched)
}

/// Runs each entry's actions once for each of its pairs that has touched, in the order that bodies are visited.
fn run_actions(state: &mut State, collisions: &[Collision], balls: &Balls, mut touched: Vec<Pair>) -> Result<()> {
    touched.retain(|pair| !collisions[pair.entry as usize].actions.is_empty());
    touched.sort_unstable();
    touched.dedup();
    for pair in touched {
        let [own, other] = balls.of(pair).map(|ball| ball.body);
        if state.store().is_alive(own) && state.store().is_alive(other) {
            let actions = &collisions[pair.entry as usize].actions;
            actions::run(state, actions, &Focus::on(own).with(other), IfMissing::Fail, |_| ())?;
        }
    }
    state.store_mut().apply_births_and_removals();
    Ok(())
}
