//! Sums the forces on each body into its acceleration.

use super::batch::{BodyBatch, TurnOrder};
use super::evaluator::Evaluator;
use super::faults::ARITHMETIC;
use super::flock::Survey;
use super::laws::{Load, Turns};
use super::runaway;
use super::state::State;
use super::store::Store;
use crate::diagnostic::{Error, Result};
use crate::formula::{Body, Env, Fault, Focus, GroupId, Reads};
use crate::scene::{Force, Law, Model, row};
use crate::vector::Vec2;

/// Room for the members of one batch, oldest first.
#[derive(Default)]
pub struct ForceRoom {
    masses: Vec<f64>,
    loads: Vec<Load>,
    /// What each force does to each of them, force by force.
    pushes: Vec<Vec2>,
}

pub fn sum(state: &mut State, id: GroupId, room: &mut ForceRoom) -> Result<()> {
    let forces = &state.model().groups[id].forces;
    if forces.is_empty() {
        return Ok(());
    }
    let mut surveys = vec![Survey::default(); forces.len()];
    for batch in state.store().whole(id).split(order_for(state.model(), forces)) {
        begin(state, &batch, room)?;
        let ForceRoom { loads, pushes, .. } = room;
        pushes.resize(forces.len() * loads.len(), Vec2::ZERO);
        for ((force, survey), pushes) in forces.iter().zip(&mut surveys).zip(pushes.chunks_mut(loads.len())) {
            let push =
                |evaluator: &mut Evaluator| Turns { evaluator, force, batch: &batch, loads, pushes }.push_all(survey);
            let attempt = state.with_dice().require(push)?;
            state.activity.note(force.watch, attempt);
            add_pushes(state.store_mut(), &batch, force, loads, pushes)?;
        }
        state.view().require(|evaluator| refuse_runaways(evaluator, &batch, pushes))?;
    }
    Ok(())
}

fn order_for(model: &Model, forces: &[Force]) -> TurnOrder {
    let reading = |reads| forces.iter().filter(|force| force.reads.any(reads)).count();
    match reading(Reads::DICE) {
        _ if model.memos_read_forces || reading(Reads::FORCES) > 0 => TurnOrder::OneByOne,
        0 => TurnOrder::Any,
        1 => TurnOrder::InTurn,
        _ => TurnOrder::OneByOne,
    }
}

#[inline]
fn begin(state: &mut State, batch: &BodyBatch, ForceRoom { masses, loads, .. }: &mut ForceRoom) -> Result<()> {
    state.read_numbers(&state.model().groups[batch.group].mass, batch, masses)?;
    if let Some(place) = masses.iter().position(|mass| !is_a_mass(*mass)) {
        return Err(no_mass(state.store(), batch.body_at(place), masses[place]));
    }
    loads.clear();
    loads.extend(masses.iter().map(|&mass| Load { mass, stiffness: 0.0, is_at_rest: false }));
    state.store_mut().columns_for_forces(batch).vectors(row::ACC).fill_from(loads.iter().map(|_| Vec2::ZERO));
    Ok(())
}

#[inline]
fn add_pushes(store: &mut Store, batch: &BodyBatch, force: &Force, loads: &[Load], pushes: &[Vec2]) -> Result<()> {
    let step = store.model().mechanics.clock.step;
    let may_rest = matches!(force.law, Law::RestingFriction(_));
    let mut columns = store.columns_for_forces(batch);
    let velocities = columns.vectors(row::VEL);
    let mut accelerations = columns.vectors(row::ACC);
    for (place, (load, push)) in loads.iter().zip(pushes).enumerate() {
        let is_held = may_rest && load.is_at_rest;
        let acc = if is_held { velocities.get(place) / -step } else { accelerations.get(place) + *push / load.mass };
        if !acc.is_finite() {
            return Err(lost(store, batch.body_at(place), force));
        }
        accelerations.set(place, acc);
    }
    if let Some(record) = force.record {
        columns.vectors(record).fill_from(pushes.iter().copied());
    }
    Ok(())
}

#[cold]
fn lost(store: &Store, body: Body, force: &Force) -> Error {
    let message = format!("this force would make the `pos` of `{}` NaN or infinite", store.name_of(body));
    store.error(&force.span, &message).hint(ARITHMETIC).into()
}

/// A body that is thrown back with no limit to its speed is a fault of the strongest force on it.
#[inline]
fn refuse_runaways(evaluator: &mut Evaluator, batch: &BodyBatch, pushes: &[Vec2]) {
    let model = evaluator.store().model();
    let group = &model.groups[batch.group];
    let step = model.mechanics.clock.step;
    let members = evaluator.store().group(batch.group);
    let velocities = members.vectors(row::VEL);
    for body in batch.bodies() {
        let acc = || members.vector(body.index, row::ACC) * (step * step);
        if runaway::is_thrown_back(velocities.get(body.index) * step, acc, model.size)
            && evaluator.number(&group.max_speed, &Focus::on(body)).is_infinite()
        {
            let own = pushes[batch.place_of(body)..].iter().step_by(batch.indices.len()).map(|push| push.mag_squared());
            let strongest = own.zip(&group.forces).min_by(|a, b| b.0.total_cmp(&a.0)).expect("it has a force").1;
            evaluator.fail(Fault::BlowsUp(strongest.span.clone(), body));
        }
    }
}

pub fn mass_of(state: &mut State, body: Body) -> Result<f64> {
    let mass = state.value(&state.model().groups[body.group].mass, &Focus::on(body))?.number();
    if is_a_mass(mass) { Ok(mass) } else { Err(no_mass(state.store(), body, mass)) }
}

/// NaN is not.
fn is_a_mass(mass: f64) -> bool {
    mass > 0.0
}

#[cold]
fn no_mass(store: &Store, body: Body, mass: f64) -> Error {
    let message = format!("the `mass` of `{}` is {mass}, and it must be above 0", store.name_of(body));
    store.error(&store.model().groups[body.group].mass_span, &message).hint("hold it up, as in `max(x, 0.1)`").into()
}
