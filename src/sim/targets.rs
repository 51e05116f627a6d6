//! Puts targets where their `pos` says, and tells a step that they took from a jump.

use super::batch::BodyBatch;
use super::motion::{grow_older, record_move};
use super::state::State;
use super::store::Store;
use crate::diagnostic::Result;
use crate::formula::{Body, Expr, Focus, GroupId};
use crate::scene::{Role, row};
use crate::vector::Vec2;

/// A shorter break in a formula, in pixels, is a step: `floor` and `round` make such breaks.
const LEAST_BREAK: f64 = 8.0;
/// A target's usual size, in pixels.
const TYPICAL_SIZE: f64 = 14.0;
/// Halving a frame this often leaves too little of it for any true motion.
const HALVINGS: usize = 16;

/// A move this much longer than twice a body's speed is a jump, where nothing better can tell.
const LEAST_JUMP: f64 = 40.0;

/// Whether a body that moves at `speed` is unlikely to have covered `distance` in a step.
pub fn is_too_far(distance: f64, speed: f64) -> bool {
    distance > 2.0 * speed + LEAST_JUMP
}

/// Does nothing to a group that is not of targets.
pub fn place(state: &mut State, id: GroupId) -> Result<()> {
    let group = &state.model().groups[id];
    let Role::Target { placed, displaced, follows } = &group.role else { return Ok(()) };
    let mut decays = Vec::new();
    for body in state.store().in_turn(id) {
        let mut pos = state.store().vector(body, row::POS);
        if let Some(follows) = follows {
            let wanted = state.value(follows, &Focus::on(body))?;
            // Standing still must not spoil the index that finds the nearest target.
            if wanted.vector() != pos {
                state.assign(body, row::POS, wanted, &group.pos_span)?;
                pos = wanted.vector();
            }
        }

        let before = state.store().vector(body, *placed);
        let last_move = state.store().vector(body, *displaced);
        let has_jumped = pos != before && has_jumped(state, body, follows.as_ref(), [before, pos], last_move);
        let dt = state.model().mechanics.clock.dt;
        let store = state.store_mut();
        // One that jumps keeps the velocity that it had.
        if !has_jumped {
            store.set(body, row::VEL, (pos - before) / dt);
        }
        record_move(store, body, before, has_jumped);
        store.set(body, *placed, pos);
        store.set(body, *displaced, pos - before);
        grow_older(state, &BodyBatch::of(body), &mut decays)?;
    }
    Ok(())
}

/// Takes a group's targets, at a steady speed, through one step of the frame for which they have been placed.
pub fn glide(store: &mut Store, id: GroupId) {
    let group = &store.model().groups[id];
    let (Role::Target { placed, .. }, Some(slots)) = (&group.role, group.last_step) else { return };
    let substep = store.substep();
    for body in store.in_turn(id) {
        let [pos, mut start, mut stride] = [row::POS, slots.start, slots.stride].map(|slot| store.vector(body, slot));
        if substep.is_first() {
            stride = stride / f64::from(substep.of);
        } else if pos == start + stride {
            start = pos;
        } else {
            // An action has put it here.
            [start, stride] = [pos, Vec2::ZERO];
        }
        store.set(body, slots.start, start);
        store.set(body, slots.stride, stride);
        if stride != Vec2::ZERO {
            store.set(body, row::POS, if substep.is_last() { store.vector(body, *placed) } else { start + stride });
        }
    }
}

/// What stands for a pixel. In real units, that is judged by the target's size.
fn pixel_of(state: &mut State, body: Body) -> f64 {
    let model = state.model();
    if model.mechanics.clock.dt == 1.0 {
        return 1.0;
    }
    let size = state.view().value(&model.groups[body.group].size, &Focus::on(body)).map_or(0.0, |size| size.number());
    if size > 0.0 { size / TYPICAL_SIZE } else { 1.0 }
}

fn has_jumped(
    state: &mut State,
    body: Body,
    follows: Option<&Expr>,
    [before, now]: [Vec2; 2],
    last_move: Vec2,
) -> bool {
    let pixel = pixel_of(state, body);
    if before.dist(now) < LEAST_BREAK * pixel {
        return false;
    }
    let mut earlier =
        |lag: f64| follows.and_then(|follows| state.value_earlier(follows, body, lag)).map(|pos| pos.vector());
    // The clock moved it from here. What brought it here was an action or another body.
    let start = earlier(1.0).unwrap_or(now);
    is_too_far(before.dist(start) / pixel, last_move.mag() / pixel)
        || has_break([start, now], LEAST_BREAK * pixel, earlier)
}

/// Whether a path breaks between two frames. `earlier` gives its place some share of a frame before the second.
fn has_break(mut ends: [Vec2; 2], least: f64, mut earlier: impl FnMut(f64) -> Option<Vec2>) -> bool {
    let mut lags = [1.0, 0.0];
    for _ in 0..HALVINGS {
        if ends[0].dist(ends[1]) < least {
            return false;
        }
        let lag = (lags[0] + lags[1]) / 2.0;
        let Some(middle) = earlier(lag) else { return false };
        // The break, if there is one, is in the longer half.
        let replaced = usize::from(ends[0].dist(middle) > middle.dist(ends[1]));
        ends[replaced] = middle;
        lags[replaced] = lag;
    }
    true
}
