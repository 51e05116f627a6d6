//! Turns what walls and links have done over a frame into forces that formulas can read.
//!
//! Each is a mean over the frame, so an impact between two pictures is not missed, and a body at rest reads steady.

use super::forces::mass_of;
use super::state::State;
use super::store::Store;
use crate::diagnostic::Result;
use crate::formula::{Body, Slot};
use crate::scene::row;
use crate::vector::Vec2;

/// Takes the last frame's reactions out of `acc`, where no force will replace them.
pub fn begin_frame(store: &mut Store) {
    for (id, group) in store.model().groups.iter().enumerate() {
        if group.reactions.is_some() && group.forces.is_empty() {
            store.in_turn(id).for_each(|body| store.set(body, row::ACC, Vec2::ZERO));
        }
    }
}

/// `pulls` has the ends of each link, and the mean force with which it has drawn them together.
pub fn end_frame(state: &mut State, pulls: impl Iterator<Item = ([Body; 2], f64)>) -> Result<()> {
    let model = state.model();
    let dt = model.mechanics.clock.dt;
    for (id, group) in model.groups.iter().enumerate() {
        let Some(slots) = group.reactions else { continue };
        for body in state.store().in_turn(id) {
            let mass = mass_of(state, body)?;
            let store = state.store_mut();
            let [normal, grip, change] = [slots.normal_sum, slots.grip_sum, slots.change_sum].map(|sum| {
                let mean = store.vector(body, sum) / dt;
                store.set(body, sum, Vec2::ZERO);
                mean
            });
            add(store, body, row::ACC, change);
            for (slot, force) in [(slots.normal, normal * mass), (slots.grip, grip * mass), (slots.tension, Vec2::ZERO)]
            {
                slot.into_iter().for_each(|slot| store.set(body, slot, force));
            }
        }
    }
    pulls.for_each(|(ends, pull)| add_tension(state.store_mut(), ends, pull));
    Ok(())
}

/// It acts along the link as that lies now, so that its arrow does too.
fn add_tension(store: &mut Store, [first, second]: [Body; 2], pull: f64) {
    for (body, other) in [(first, second), (second, first)] {
        if let Some(slot) = store.model().groups[body.group].reactions.and_then(|slots| slots.tension) {
            let offset = store.vector(other, row::POS) - store.vector(body, row::POS);
            add(store, body, slot, offset.set_mag(pull));
        }
    }
}

pub fn add(store: &mut Store, body: Body, slot: Slot, more: Vec2) {
    store.set(body, slot, store.vector(body, slot) + more);
}
