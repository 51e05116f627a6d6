//! Moves bodies by one step, and applies the canvas's edges.

use super::faults::not_finite;
use super::state::State;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId};
use crate::scene::{EdgeKind, Edges, Group, Role, row};
use crate::vector::vec2;

/// Puts each member of a group of targets where its `pos` says.
pub fn place_if_target(state: &mut State, id: GroupId) -> Result<()> {
    let group = &state.model().groups[id];
    let Role::Target { placed, follows } = &group.role else { return Ok(()) };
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
        let store = state.store_mut();
        store.set(body, row::VEL, pos - store.vector(body, *placed));
        store.set(body, *placed, pos);
        grow_older(state, body, group)?;
    }
    Ok(())
}

/// Moves each member of a group by its velocity, after adding its acceleration to that.
pub fn advance(state: &mut State, id: GroupId) -> Result<()> {
    let group = &state.model().groups[id];
    for body in state.store().in_turn(id) {
        let focus = Focus::on(body);
        let max_speed = state.value(&group.max_speed, &focus)?.number();
        let damping = state.value(&group.damping, &focus)?.number();
        let store = state.store_mut();
        let vel = (store.vector(body, row::VEL) + store.vector(body, row::ACC)).limit(max_speed) * damping;
        let pos = store.vector(body, row::POS) + vel;
        if !pos.is_finite() {
            return Err(not_finite(store, body, if vel.is_finite() { "pos" } else { "vel" }, &group.span));
        }
        store.set(body, row::VEL, vel);
        store.set(body, row::POS, pos);
        grow_older(state, body, group)?;
        if let Some(edges) = &group.edges {
            meet_edges(state, body, edges, group)?;
        }
    }
    state.store_mut().sweep(id);
    Ok(())
}

#[inline]
fn grow_older(state: &mut State, body: Body, group: &Group) -> Result<()> {
    let decay = state.value(&group.decay, &Focus::on(body))?.number();
    let store = state.store_mut();
    store.set(body, row::LIFE, store.get(body, row::LIFE).number() - decay);
    store.set(body, row::AGE, store.get(body, row::AGE).number() + 1.0);
    Ok(())
}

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
            EdgeKind::Wrap => at = opposite,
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
