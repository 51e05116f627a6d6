//! Moves bodies by one step, and ages them.

use super::batch::Batch;
use super::edges;
use super::faults::not_finite;
use super::members::Row;
use super::state::State;
use super::store::Store;
use crate::diagnostic::Result;
use crate::formula::{Body, GroupId};
use crate::scene::row;
use crate::vector::Vec2;

/// Room for two keys of each member of a batch.
pub type KeyColumns = [Vec<f64>; 2];

/// Moves each member of a group by its velocity, after adding its acceleration to that.
pub fn advance(state: &mut State, id: GroupId, room: &mut KeyColumns) -> Result<()> {
    let group = &state.model().groups[id];
    for batch in state.store().whole(id).split(group.moves_in_turn) {
        take_step(state, &batch, room)?;
        if state.store().substep().is_last() {
            grow_older(state, &batch, &mut room[0])?;
        }
        if group.reactions.is_none() {
            edges::meet(state, &batch, &mut room[0])?;
        }
    }
    state.store_mut().sweep(id);
    Ok(())
}

fn take_step(state: &mut State, batch: &Batch, [max_speeds, dampings]: &mut KeyColumns) -> Result<()> {
    let group = &state.model().groups[batch.group];
    let step = state.model().mechanics.clock.step;
    let substep = state.store().substep();
    state.read_numbers(&group.max_speed, batch, max_speeds)?;
    state.read_numbers(&group.damping, batch, dampings)?;
    // A share costs a power, and most neighbours have the same damping.
    if substep.of > 1 {
        dampings.chunk_by_mut(|a, b| a == b).for_each(|alike| alike.fill(substep.share_of_damping(alike[0])));
    }

    let mut lost = None;
    let keys = max_speeds.iter().zip(&*dampings);
    for ((mut row, body), (max_speed, damping)) in state.store_mut().rows_to_move(batch).zip(batch.bodies()).zip(keys) {
        let vel = accelerated(&row, step).limit(*max_speed) * *damping;
        let start = row.vector(row::POS);
        let stride = vel * step;
        if !(start + stride).is_finite() {
            lost = Some((body, if vel.is_finite() { "pos" } else { "vel" }));
            break;
        }
        row.set(row::VEL, vel);
        row.set(row::POS, start + stride);
        if let Some(slots) = group.last_step {
            row.set(slots.start, start);
            row.set(slots.stride, stride);
            // A body that has wrapped in this frame has jumped, whatever its later steps do.
            if substep.is_first() {
                row.set(slots.has_jumped, false);
            }
        }
    }
    lost.map_or(Ok(()), |(body, key)| Err(not_finite(state.store(), body, key, &group.span)))
}

#[inline]
fn accelerated(row: &Row, step: f64) -> Vec2 {
    let vel = row.vector(row::VEL);
    let acc = row.vector(row::ACC);
    // Friction that rests gives exactly this, which rounding would keep from being a full stop.
    if step != 1.0 && acc == vel / -step { Vec2::ZERO } else { vel + acc * step }
}

/// Notes the move of a body that is placed, if anything will ask. One that has jumped has taken no step.
pub fn record_move(store: &mut Store, body: Body, before: Vec2, has_jumped: bool) {
    if let Some(slots) = store.model().groups[body.group].last_step {
        let pos = store.vector(body, row::POS);
        let start = if has_jumped { pos } else { before };
        store.set(body, slots.start, start);
        store.set(body, slots.stride, pos - start);
        store.set(body, slots.has_jumped, has_jumped);
    }
}

pub fn grow_older(state: &mut State, batch: &Batch, decays: &mut Vec<f64>) -> Result<()> {
    state.read_numbers(&state.model().groups[batch.group].decay, batch, decays)?;
    for (mut row, decay) in state.store_mut().rows_mut(batch).zip(decays) {
        row.set(row::LIFE, row.number(row::LIFE) - *decay);
        row.set(row::AGE, row.number(row::AGE) + 1.0);
    }
    Ok(())
}
