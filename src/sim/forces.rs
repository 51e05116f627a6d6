//! Sums the forces on each body into its acceleration.

use super::batch::Batch;
use super::evaluator::Evaluator;
use super::faults::ARITHMETIC;
use super::laws::{self, Load};
use super::state::State;
use super::store::Store;
use super::{flock, runaway};
use crate::diagnostic::{Error, Result};
use crate::formula::{Body, Env, Fault, Focus, GroupId, Reads};
use crate::scene::{Force, Model, row};
use crate::vector::Vec2;

/// Room for the members of one batch, oldest first.
#[derive(Default)]
pub struct Loads {
    masses: Vec<f64>,
    all: Vec<Load>,
}

pub fn sum(state: &mut State, id: GroupId, loads: &mut Loads) -> Result<()> {
    let forces = &state.model().groups[id].forces;
    if forces.is_empty() {
        return Ok(());
    }
    let survey = |evaluator: &mut Evaluator| forces.iter().map(|force| flock::survey(evaluator, id, force)).collect();
    let surveys: Vec<_> = state.view().require(survey)?;
    for batch in state.store().whole(id).split(order_matters(state.model(), forces)) {
        begin(state, &batch, loads)?;
        for (number, (force, survey)) in forces.iter().zip(&surveys).enumerate() {
            let push =
                |evaluator: &mut Evaluator| laws::push_all(evaluator, force, &batch, &mut loads.all, survey.as_deref());
            let attempt = state.with_dice().require(push)?;
            state.activity.note(force.watch, attempt);
            add_pushes(state.store_mut(), &batch, number, &mut loads.all)?;
        }
        refuse_runaways(state, &batch, &loads.all)?;
    }
    Ok(())
}

/// Whether a body must have had all its forces before the next has any. One force that rolls dice rolls them in
/// the same order either way.
fn order_matters(model: &Model, forces: &[Force]) -> bool {
    let reading = |reads| forces.iter().filter(|force| force.reads.any(reads)).count();
    model.memos_read_forces || reading(Reads::FORCES) > 0 || reading(Reads::DICE) > 1
}

fn begin(state: &mut State, batch: &Batch, loads: &mut Loads) -> Result<()> {
    state.read_numbers(&state.model().groups[batch.group].mass, batch, &mut loads.masses)?;
    if let Some((body, mass)) = batch.bodies().zip(&loads.masses).find(|(_, mass)| !is_a_mass(**mass)) {
        return Err(no_mass(state.store(), body, *mass));
    }
    loads.all.clear();
    loads.all.extend(loads.masses.iter().map(|&mass| Load { mass, ..Load::default() }));
    state.store_mut().rows_for_forces(batch).for_each(|mut row| row.set(row::ACC, Vec2::ZERO));
    Ok(())
}

/// Adds what the group's force with this number has just done to the accelerations.
fn add_pushes(store: &mut Store, batch: &Batch, number: usize, loads: &mut [Load]) -> Result<()> {
    let force = &store.model().groups[batch.group].forces[number];
    let step = store.model().mechanics.clock.step;
    let mut lost = None;
    for ((mut row, load), body) in store.rows_for_forces(batch).zip(loads).zip(batch.bodies()) {
        let Load { push, mass, .. } = *load;
        if push.mag_squared() > load.strongest.0 {
            load.strongest = (push.mag_squared(), number);
        }
        let acc = if load.is_at_rest { row.vector(row::VEL) / -step } else { row.vector(row::ACC) + push / mass };
        if !acc.is_finite() {
            lost = Some(body);
            break;
        }
        row.set(row::ACC, acc);
        if let Some(record) = force.record {
            row.set(record, push);
        }
    }
    let Some(body) = lost else { return Ok(()) };
    let message = format!("this force would make the `pos` of `{}` NaN or infinite", store.name_of(body));
    Err(store.error(&force.span, &message).hint(ARITHMETIC).into())
}

fn refuse_runaways(state: &mut State, batch: &Batch, loads: &[Load]) -> Result<()> {
    let model = state.model();
    let group = &model.groups[batch.group];
    let step = model.mechanics.clock.step;
    state.view().require(|evaluator| {
        let members = evaluator.store().group(batch.group);
        for (body, load) in batch.bodies().zip(loads) {
            let stride = members.vector(body.index, row::VEL) * step;
            if runaway::is_thrown_back(stride, members.vector(body.index, row::ACC) * (step * step), model.size)
                && evaluator.number(&group.max_speed, &Focus::on(body)).is_infinite()
            {
                evaluator.fail(Fault::BlowsUp(group.forces[load.strongest.1].span.clone(), body));
            }
        }
    })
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
