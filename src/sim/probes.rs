//! Makes a probe's group what the probe has read from the sketch.

use std::collections::HashMap;

use super::motion::record_move;
use super::spawning::{initialise, require_room};
use super::state::State;
use super::store::Store;
use super::targets::is_too_far;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId, Slot, Value};
use crate::rows::ProbeRows;
use crate::scene::{Role, row};
use crate::vector::Vec2;

/// Which of the sketch's objects each member of a probe stands for, oldest first.
#[derive(Clone, Default)]
pub struct ProbedObjects(Vec<u64>);

impl ProbedObjects {
    /// A member whose object is gone is removed, and a new object becomes the youngest member.
    pub fn update(&mut self, state: &mut State, id: GroupId, rows: &ProbeRows) -> Result<()> {
        let group = &state.model().groups[id];
        let Role::Probe { slots, displaced } = &group.role else { unreachable!("only a probe has rows") };
        let width = slots.iter().map(|slot| slot.width).sum::<usize>();
        let numbers = |place: usize| &rows.numbers[place * width..][..width];
        let mut places: HashMap<_, _> = rows.ids.iter().enumerate().map(|(place, object)| (*object, place)).collect();
        let mut indices = vec![0; rows.ids.len()];
        let mut kept = Vec::with_capacity(rows.ids.len());
        let store = state.store_mut();
        for index in 0..store.group(id).len() {
            let body = Body { group: id, index };
            // An action may have removed a member, though not its object. Then they no longer pair off.
            let object = self.0.get(index).filter(|_| self.0.len() == store.group(id).len());
            match object.and_then(|object| places.remove_entry(object)) {
                Some((object, place)) => {
                    let before = store.vector(body, row::POS);
                    fill(store, body, slots, numbers(place), place);
                    note_move(store, body, before, *displaced, !slots.contains(&row::VEL));
                    indices[place] = kept.len();
                    kept.push(object);
                }
                None => store.remove(body),
            }
        }
        store.sweep(id);
        require_room(store, id, places.len() as f64, &group.span)?;
        for (place, object) in rows.ids.iter().enumerate().filter(|(_, object)| places.contains_key(object)) {
            let body = state.store_mut().add_hidden(id);
            fill(state.store_mut(), body, slots, numbers(place), place);
            group.birth.iter().try_for_each(|init| initialise(state, init, &Focus::on(body)))?;
            state.store_mut().reveal(id);
            indices[place] = kept.len();
            kept.push(*object);
        }
        state.store_mut().set_places(id, indices);
        self.0 = kept;
        Ok(())
    }
}

fn fill(store: &mut Store, body: Body, slots: &[Slot], mut numbers: &[f64], place: usize) {
    for slot in slots {
        let mut value = Value::default();
        value.0[..slot.width].copy_from_slice(numbers.split_off(..slot.width).expect("a number for each lane"));
        store.set(body, *slot, value);
    }
    store.set(body, row::NUMBER, place);
}

/// Tells a step from a jump, for trails, and for a velocity that the sketch does not give.
fn note_move(store: &mut Store, body: Body, before: Vec2, displaced: Slot, needs_velocity: bool) {
    let pos = store.vector(body, row::POS);
    let age = store.get(body, row::AGE).number();
    let speed = store.vector(body, displaced).mag().max(store.vector(body, row::VEL).mag());
    // Nothing says how fast it was before its first move.
    let has_jumped = (age > 0.0 || !needs_velocity) && is_too_far(before.dist(pos), speed);
    record_move(store, body, before, has_jumped);
    if needs_velocity && !has_jumped {
        store.set(body, row::VEL, pos - before);
    }
    store.set(body, displaced, pos - before);
    store.set(body, row::AGE, age + 1.0);
}
