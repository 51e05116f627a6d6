//! Moves bodies by one step, and applies the canvas's edges.

use super::faults::not_finite;
use super::state::State;
use super::store::Store;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId};
use crate::scene::{EdgeKind, Edges, Group, row};
use crate::vector::{Vec2, vec2};

/// Moves each member of a group by its velocity, after adding its acceleration to that.
pub fn advance(state: &mut State, id: GroupId) -> Result<()> {
    let group = &state.model().groups[id];
    let step = state.model().mechanics.clock.step;
    let substep = state.store().substep();
    let steady_damping = group.damping.as_constant().map(|damping| substep.share_of_damping(damping.number()));
    let edges = group.edges.as_ref().filter(|_| group.reactions.is_none());
    for body in state.store().in_turn(id) {
        let focus = Focus::on(body);
        let max_speed = state.value(&group.max_speed, &focus)?.number();
        let damping = match steady_damping {
            Some(damping) => damping,
            None => substep.share_of_damping(state.value(&group.damping, &focus)?.number()),
        };
        let store = state.store_mut();
        let vel =
            accelerated(store.vector(body, row::VEL), store.vector(body, row::ACC), step).limit(max_speed) * damping;
        let start = store.vector(body, row::POS);
        let stride = vel * step;
        let pos = start + stride;
        if !pos.is_finite() {
            return Err(not_finite(store, body, if vel.is_finite() { "pos" } else { "vel" }, &group.span));
        }
        store.set(body, row::VEL, vel);
        store.set(body, row::POS, pos);
        // A body that has wrapped in this frame has jumped, whatever its later steps do.
        let has_jumped = !substep.is_first() && has_jumped(store, body);
        record_step(store, body, start, stride, has_jumped);
        if substep.is_last() {
            grow_older(state, body, group)?;
        }
        if let Some(edges) = edges {
            meet_edges(state, body, edges, group)?;
        }
    }
    state.store_mut().sweep(id);
    Ok(())
}

#[inline]
fn accelerated(vel: Vec2, acc: Vec2, step: f64) -> Vec2 {
    // Friction that rests gives exactly this, which rounding would keep from being a full stop.
    if step != 1.0 && acc == vel / -step { Vec2::ZERO } else { vel + acc * step }
}

fn has_jumped(store: &Store, body: Body) -> bool {
    store.model().groups[body.group].last_step.is_some_and(|slots| store.get(body, slots.has_jumped).is_true())
}

/// The edges of the groups that walls or links hold wait for the solver, which may keep a body from reaching them.
pub fn meet_edges_late(state: &mut State) -> Result<()> {
    for (id, group) in state.model().groups.iter().enumerate() {
        if let Some(edges) = group.edges.as_ref().filter(|_| group.reactions.is_some()) {
            state.store().in_turn(id).try_for_each(|body| meet_edges(state, body, edges, group))?;
            state.store_mut().sweep(id);
        }
    }
    Ok(())
}

/// Notes the step that a body has taken, if anything will ask.
#[inline]
pub fn record_step(store: &mut Store, body: Body, start: Vec2, stride: Vec2, has_jumped: bool) {
    if let Some(slots) = store.model().groups[body.group].last_step {
        store.set(body, slots.start, start);
        store.set(body, slots.stride, stride);
        store.set(body, slots.has_jumped, has_jumped);
    }
}

#[inline]
pub fn grow_older(state: &mut State, body: Body, group: &Group) -> Result<()> {
    let decay = state.value(&group.decay, &Focus::on(body))?.number();
    let store = state.store_mut();
    store.set(body, row::LIFE, store.get(body, row::LIFE).number() - decay);
    store.set(body, row::AGE, store.get(body, row::AGE).number() + 1.0);
    Ok(())
}

#[inline]
fn meet_edges(state: &mut State, body: Body, edges: &Edges, group: &Group) -> Result<()> {
    let focus = Focus::on(body);
    let margin = state.value(&edges.margin, &focus)?.number();
    let canvas = state.model().size;
    for (axis, extent) in [canvas.x, canvas.y].into_iter().enumerate() {
        let mut at = state.store().get(body, row::POS.part(axis)).number();
        let mut speed = state.store().get(body, row::VEL.part(axis)).number();
        let is_past_low = match edges.sides[axis] {
            [true, _] if at < margin => true,
            [_, true] if at > extent - margin => false,
            _ => continue,
        };
        let [limit, opposite] = if is_past_low { [margin, extent - margin] } else { [extent - margin, margin] };
        let is_heading_out = if is_past_low { speed < 0.0 } else { speed > 0.0 };
        match edges.kind {
            EdgeKind::Remove => {
                state.store_mut().remove(body);
                break;
            }
            EdgeKind::Wrap => {
                at = opposite;
                if let Some(slots) = group.last_step {
                    state.store_mut().set(body, slots.has_jumped, true);
                }
            }
            EdgeKind::Stop => {
                at = limit;
                if is_heading_out {
                    speed = 0.0;
                }
            }
            EdgeKind::Bounce => {
                let clamps = state.value(&edges.clamp, &focus)?.is_true();
                if clamps {
                    at = limit;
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
        store.set(body, row::POS.part(axis), at);
        store.set(body, row::VEL.part(axis), speed);
    }
    Ok(())
}
