//! Solves walls, links and `bounce` collisions together, so that a body meets whatever is first in its way.
//!
//! The bodies have already taken their step. `impacts` retraces it, and turns each at the moment that it touches
//! another or a wall. What meets too slowly to rebound is left to `resting`, which holds up piles, in the same passes as
//! `wall_contacts` and `rods`. `overlaps` parts the rest. A body that touches nothing keeps the numbers that its step gave it.

mod ball;
mod chains;
mod constraints;
mod geometry;
mod impacts;
mod overlaps;
mod resting;
mod rods;
mod scale;
mod segment;
mod terms;
mod timetable;
mod wall_contacts;
mod wall_impacts;
mod walls;

use std::collections::HashSet;

pub use self::constraints::Constraints;

use self::ball::{Balls, Pair};
use self::impacts::{Reaches, Sweep};
use self::resting::Supports;
use self::terms::Terms;
use super::actions::{self, IfMissing};
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::Collision;

/// What solving one row of entries keeps from step to step.
#[derive(Default)]
pub struct Solver {
    /// These two are kept only for their memory, which would otherwise go back to the system at every step.
    balls: Balls,
    reaches: Reaches,
    supports: Supports,
    /// The entries whose actions have run in this frame's earlier steps, each with the identities of a pair.
    acted: HashSet<(u32, [u64; 2])>,
}

pub fn solve(
    state: &mut State,
    collisions: &[Collision],
    solver: &mut Solver,
    constraints: &mut Constraints,
) -> Result<()> {
    let Solver { balls, reaches, supports, acted } = solver;
    let is_constrained = state.model().mechanics.has_walls_or_links();
    balls.gather(state, collisions)?;
    if is_constrained {
        constraints.begin_step(state, balls)?;
    }
    supports.mark_pressed(balls);
    let mut terms = Terms::new(collisions, balls.scale);
    let (mut touched, near) = Sweep::new(balls, &mut terms, &constraints.walls, state).run(reaches)?;
    if is_constrained {
        constraints.wall_contacts.find(balls, &constraints.walls);
    }

    let mut contacts = Vec::with_capacity(near.len());
    for pair in near {
        contacts.extend(terms.restitution(state, balls, pair)?.map(|_| pair));
    }
    let resting: Vec<_> = contacts.iter().copied().filter(|pair| terms.may_rest(balls, *pair)).collect();
    touched.extend(supports.hold(balls, &resting, constraints));
    supports.note_pressed(balls, &touched);
    overlaps::part(balls, &contacts);
    if is_constrained {
        constraints.end_step(state, balls)?;
    }
    balls.store(state, collisions.first().map(|collision| &collision.span))?;

    touched.retain(|pair| !collisions[pair.entry as usize].actions.is_empty());
    let substep = state.store().substep();
    if substep.is_first() {
        acted.clear();
    }
    if substep.of > 1 {
        touched.retain(|pair| acted.insert((pair.entry, balls.of(*pair).map(|ball| ball.identity))));
    }
    run_actions(state, collisions, balls, touched)
}

/// Runs each entry's actions once for each of its pairs that has touched, in the order that bodies are visited.
fn run_actions(state: &mut State, collisions: &[Collision], balls: &Balls, mut touched: Vec<Pair>) -> Result<()> {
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
