//! Whether a pair of balls collides, how much of its speed it keeps, and when it comes to rest.

use std::collections::HashMap;

use super::ball::{Balls, Pair};
use super::scale::SolverScale;
use crate::diagnostic::Result;
use crate::formula::Focus;
use crate::scene::Collision;
use crate::sim::state::State;

/// Bodies that lose energy at each bounce would bounce without end as they close up. At this speed they stop.
const LEAST_LOSSY_SPEED: f64 = 0.02;

/// Asks each entry's `when` and `restitution`, once for each pair in a step, since they may roll dice.
pub struct Terms<'a> {
    pub collisions: &'a [Collision],
    asked: HashMap<Pair, Option<f64>>,
    least_lossy_speed: f64,
}

impl<'a> Terms<'a> {
    pub fn new(collisions: &'a [Collision], scale: SolverScale) -> Self {
        Self { collisions, asked: HashMap::new(), least_lossy_speed: LEAST_LOSSY_SPEED * scale.pixel_a_frame }
    }

    /// The share of its speed that a pair keeps. There is none if it does not collide.
    #[inline]
    pub fn restitution(&mut self, state: &mut State, balls: &Balls, pair: Pair) -> Result<Option<f64>> {
        let [own, other] = balls.of(pair);
        own.require_mass(state)?;
        other.require_mass(state)?;
        let Collision { when, restitution, .. } = &self.collisions[pair.entry as usize];
        if let Some((when, restitution)) = when.as_constant().zip(restitution.as_constant()) {
            return Ok(when.is_true().then_some(restitution.number()));
        }
        if let Some(known) = self.asked.get(&pair) {
            return Ok(*known);
        }
        let focus = Focus::on(own.body).with(other.body);
        let collides = state.value(when, &focus)?.is_true();
        let answer = if collides { Some(state.value(restitution, &focus)?.number()) } else { None };
        self.asked.insert(pair, answer);
        Ok(answer)
    }

    /// With no forces and no loss, no pair ever does.
    #[inline]
    pub fn may_rest(&self, balls: &Balls, pair: Pair) -> bool {
        self.least_resting_speed(pair.entry) > 0.0 || balls.of(pair).iter().any(|ball| ball.creep > 0.0)
    }

    /// Any pair that meets no faster than this comes to rest.
    #[inline]
    pub fn least_resting_speed(&self, entry: u32) -> f64 {
        let restitution = self.collisions[entry as usize].restitution.as_constant();
        if restitution.is_some_and(|restitution| restitution.number() < 1.0) { self.least_lossy_speed } else { 0.0 }
    }
}
