//! Moves bodies by one step, and ages them.

use super::batch::BodyBatch;
use super::edges;
use super::faults::not_finite;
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
    for batch in state.store().batches_to_move(id) {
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

fn take_step(state: &mut State, batch: &BodyBatch, [max_speeds, dampings]: &mut KeyColumns) -> Result<()> {
    let group = &state.model().groups[batch.group];
    let step = state.model().mechanics.clock.step;
    let substep = state.store().substep();
    state.read_numbers(&group.max_speed, batch, max_speeds)?;
    state.read_numbers(&group.damping, batch, dampings)?;
    // A share costs a power, and most neighbours have the same damping.
    if substep.of > 1 {
        dampings.chunk_by_mut(|a, b| a == b).for_each(|alike| alike.fill(substep.share_of_damping(alike[0])));
    }

    let mut columns = state.store_mut().columns_to_move(batch);
    let mut positions = columns.vectors(row::POS);
    let mut velocities = columns.vectors(row::VEL);
    let accelerations = columns.vectors(row::ACC);
    let mut steps = group.last_step.map(|slots| [columns.vectors(slots.start), columns.vectors(slots.stride)]);
    // A body that has wrapped in this frame has jumped, whatever its later steps do.
    if let Some(slots) = group.last_step.filter(|_| substep.is_first()) {
        columns.numbers(slots.has_jumped).fill(0.0);
    }
    for (place, (max_speed, damping)) in max_speeds.iter().zip(&*dampings).enumerate() {
        let vel = accelerated(velocities.get(place), accelerations.get(place), step).limit(*max_speed) * *damping;
        let start = positions.get(place);
        let stride = vel * step;
        if !(start + stride).is_finite() {
            let key = if vel.is_finite() { "pos" } else { "vel" };
            return Err(not_finite(state.store(), batch.body_at(place), key, &group.span));
        }
        velocities.set(place, vel);
        positions.set(place, start + stride);
        if let Some([starts, strides]) = &mut steps {
            starts.set(place, start);
            strides.set(place, stride);
        }
    }
    Ok(())
}

#[inline]
fn accelerated(vel: Vec2, acc: Vec2, step: f64) -> Vec2 {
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

pub fn grow_older(state: &mut State, batch: &BodyBatch, decays: &mut Vec<f64>) -> Result<()> {
    state.read_numbers(&state.model().groups[batch.group].decay, batch, decays)?;
    let mut columns = state.store_mut().columns_mut(batch);
    columns.numbers(row::LIFE).iter_mut().zip(decays).for_each(|(life, decay)| *life -= *decay);
    columns.numbers(row::AGE).iter_mut().for_each(|age| *age += 1.0);
    Ok(())
}
