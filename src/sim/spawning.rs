//! Adds bodies to their groups: at the start, at an emitter's rate, and when an action emits them.

use super::activity::Attempt;
use super::state::State;
use super::store::Store;
use crate::diagnostic::{Result, Span};
use crate::formula::{Body, Focus, GroupId, Reach, Value};
use crate::limits;
use crate::scene::{Emission, Init, Model, Role, row};

/// How new members join their group.
#[derive(Clone, Copy)]
pub enum Arrival {
    /// Each appears as soon as it is made, so the next can read it.
    AtOnce,
    /// They start at the body whose action emitted them, if any, and appear when its rule or collision is over.
    Emitted { parent: Option<Body> },
}

/// Works out one stored value of a newborn, or of the world.
pub fn initialise(state: &mut State, init: &Init, focus: &Focus) -> Result<()> {
    if init.reach == Reach::Maybe {
        let value = state.with_dice().unless_missing(|evaluator| evaluator.value(&init.expr, focus))?;
        let value = value.filter(|value| !value.0.iter().any(|lane| lane.is_nan()));
        state.store_mut().set(focus.own, init.slot, value.unwrap_or(Value::from(f64::NAN)));
        return Ok(());
    }
    let value = state.value(&init.expr, focus)?;
    state.assign(focus.own, init.slot, value, &init.span)
}

/// Makes the members that a group starts with.
pub fn populate(state: &mut State, id: GroupId) -> Result<()> {
    let group = &state.model().groups[id];
    let count = state.value(&group.count, &Focus::WORLD)?.number();
    spawn(state, id, count, Arrival::AtOnce, &group.count_span)
}

/// Makes an emitter's members for this frame. `partial` carries the fraction of a birth from frame to frame.
pub fn emit(state: &mut State, group: GroupId, emission: &Emission, partial: &mut f64) -> Result<()> {
    let is_on = state.value(&emission.when, &Focus::WORLD)?.is_true();
    state.activity.note(emission.watch, if is_on { Attempt::Acted } else { Attempt::Waited });
    if !is_on {
        return Ok(());
    }
    let rate = state.value(&emission.rate, &Focus::WORLD)?.number();
    *partial += if rate < 0.0 { 0.0 } else { rate };
    // The small excess lets ten tenths make a whole.
    let count = (*partial + 1e-9).floor();
    *partial -= count;
    spawn(state, group, count, Arrival::AtOnce, &emission.span)
}

/// Makes `count` members, rounded down.
pub fn spawn(state: &mut State, id: GroupId, count: f64, arrival: Arrival, span: &Span) -> Result<()> {
    if count.is_nan() {
        let error = state.store().error(span, "this number of births is NaN");
        return Err(error.hint("look for a division by zero").into());
    }
    if count < 1.0 {
        return Ok(());
    }
    require_room(state.store(), id, count.floor(), span)?;
    let group = &state.model().groups[id];
    let parent = match arrival {
        Arrival::AtOnce => None,
        Arrival::Emitted { parent } => parent,
    };
    let start = parent.map_or(state.model().size / 2.0, |parent| state.store().vector(parent, row::POS));
    let first = state.take_turns(id, count as usize);
    for number in first..first + count as usize {
        let store = state.store_mut();
        let body = store.add_hidden(id);
        store.set(body, row::POS, start);
        store.set(body, row::NUMBER, number);
        let focus = Focus { other: parent, ..Focus::on(body) };
        for init in group.birth.iter().filter(|init| init.is_for(number)) {
            initialise(state, init, &focus)?;
        }
        let store = state.store_mut();
        if let Role::Target { placed, .. } = group.role {
            store.set(body, placed, store.get(body, row::POS));
        }
        if let Arrival::AtOnce = arrival {
            store.reveal(id);
        }
    }
    Ok(())
}

pub fn require_room(store: &Store, id: GroupId, newborns: f64, span: &Span) -> Result<()> {
    let Model { groups, panels, .. } = store.model();
    let mut bodies = newborns;
    let mut numbers = newborns * groups[id].stride as f64;
    for (id, group) in groups.iter().enumerate().skip(1) {
        let held = store.group(id).held();
        bodies += held as f64;
        numbers += (held * group.stride) as f64;
    }
    let refuse = |limit: usize, what: &str, cure: &str| {
        let shared = if *panels > 1 { format!(", which {panels} panels share equally") } else { String::new() };
        let message = format!("this is past the limit of {} {what}{shared}", limits::grouped(limit));
        Err(store.error(span, &message).hint(cure).into())
    };
    if bodies > (limits::BODIES / panels) as f64 {
        refuse(limits::BODIES, "living bodies", "bear fewer, or let them die sooner with `decay`")
    } else if numbers > (limits::STORED_NUMBERS / panels) as f64 {
        refuse(limits::STORED_NUMBERS, "numbers stored in bodies", "bear fewer, or give each fewer `vars` and dice")
    } else {
        Ok(())
    }
}
