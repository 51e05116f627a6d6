//! What the canvas's edges do to the bodies that have passed them.

use super::batch::BodyBatch;
use super::faults::not_finite;
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::scene::{EdgeKind, Edges, row};
use crate::vector::vec2;

/// A side that a body has passed.
struct Crossing {
    axis: usize,
    is_low: bool,
    /// Where the side is, and where the one that faces it is.
    limit: f64,
    opposite: f64,
}

/// The edges of the groups that walls or links hold wait for the solver, which may keep a body from reaching them.
pub fn meet_late(state: &mut State) -> Result<()> {
    let mut margins = Vec::new();
    for (id, _) in state.model().groups.iter().enumerate().filter(|(_, group)| group.reactions.is_some()) {
        state.store().batches_to_move(id).try_for_each(|batch| meet(state, &batch, &mut margins))?;
        state.store_mut().sweep(id);
    }
    Ok(())
}

pub fn meet(state: &mut State, batch: &BodyBatch, margins: &mut Vec<f64>) -> Result<()> {
    let Some(edges) = &state.model().groups[batch.group].edges else { return Ok(()) };
    let canvas = state.model().size;
    state.read_numbers(&edges.margin, batch, margins)?;
    for (body, &margin) in batch.bodies().zip(&*margins) {
        let pos = state.store().vector(body, row::POS);
        for axis in 0..2 {
            let far = canvas[axis] - margin;
            let crossing = match edges.sides[axis] {
                [true, _] if pos[axis] < margin => Crossing { axis, is_low: true, limit: margin, opposite: far },
                [_, true] if pos[axis] > far => Crossing { axis, is_low: false, limit: far, opposite: margin },
                _ => continue,
            };
            turn_back(state, body, edges, crossing)?;
        }
    }
    Ok(())
}

#[inline(never)]
fn turn_back(state: &mut State, body: Body, edges: &Edges, crossing: Crossing) -> Result<()> {
    let group = &state.model().groups[body.group];
    let focus = Focus::on(body);
    let [pos, vel] = [row::POS, row::VEL].map(|slot| slot.part(crossing.axis));
    let mut at = state.store().get(body, pos).number();
    let mut speed = state.store().get(body, vel).number();
    let is_heading_out = if crossing.is_low { speed < 0.0 } else { speed > 0.0 };
    match edges.kind {
        EdgeKind::Remove => state.store_mut().remove(body),
        EdgeKind::Wrap => {
            at = crossing.opposite;
            if let Some(slots) = group.last_step {
                state.store_mut().set(body, slots.has_jumped, true);
            }
        }
        EdgeKind::Stop => {
            at = crossing.limit;
            if is_heading_out {
                speed = 0.0;
            }
        }
        EdgeKind::Bounce => {
            let clamps = state.value(&edges.clamp, &focus)?.is_true();
            if clamps {
                at = crossing.limit;
            }
            if is_heading_out || !clamps {
                speed *= -state.value(&edges.restitution, &focus)?.number();
            }
        }
    }
    let store = state.store_mut();
    if !vec2(at, speed).is_finite() {
        return Err(not_finite(store, body, "edges", &group.span));
    }
    store.set(body, pos, at);
    store.set(body, vel, speed);
    Ok(())
}
