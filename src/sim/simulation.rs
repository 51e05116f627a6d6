//! Runs one panel's simulation: its set-up, and the order of the work in each frame.

use super::activity::Activity;
use super::bounce::{Constraints, Solver};
use super::checks::CheckResults;
use super::probes::ProbedObjects;
use super::state::{LapStart, State};
use super::store::Store;
use super::substep::Substep;
use super::triggers::{self, EntryFrames};
use super::view::StateView;
use super::{actions, collisions, forces, motion, spawning, targets};
use crate::diagnostic::Result;
use crate::formula::{Body, Focus, GroupId};
use crate::rows::ProbeRows;
use crate::scene::{Model, Role, Setup};
use crate::vector::Vec2;

/// A model in motion.
pub struct Simulation<'m> {
    state: State<'m>,
    /// For each emitter, the fraction of a birth that is left over from earlier frames.
    partial_births: Vec<f64>,
    /// For each probe, its group and its members' objects.
    probes: Vec<(GroupId, ProbedObjects)>,
    solvers: Vec<Solver>,
    constraints: Constraints,
    checks: CheckResults,
    timeline_frames: Vec<EntryFrames>,
    after_setup: LapStart,
    /// Whether the clock has been put back since the last frame.
    is_new_lap: bool,
    /// These two are kept only for their memory.
    loads: forces::ForceRoom,
    keys: motion::KeyColumns,
}

impl<'m> Simulation<'m> {
    /// A simulation with no bodies, before its set-up.
    pub fn new(model: &'m Model) -> Self {
        let state = State::new(model);
        Self {
            after_setup: state.lap_start(),
            is_new_lap: false,
            loads: Default::default(),
            keys: Default::default(),
            state,
            partial_births: vec![0.0; model.groups.len()],
            probes: (0..model.groups.len())
                .filter(|id| model.groups[*id].is_probe())
                .map(|id| (id, ProbedObjects::default()))
                .collect(),
            solvers: (0..=model.events.collisions.len()).map(|_| Solver::default()).collect(),
            constraints: Constraints::default(),
            checks: CheckResults::new(model),
            timeline_frames: triggers::known_beforehand(model),
        }
    }

    /// Runs frame 0, with what each probe has read by then.
    pub fn set_up(&mut self, probes: &[ProbeRows]) -> Result<()> {
        let state = &mut self.state;
        for step in &state.model().setup {
            match step {
                Setup::Variable(init) => spawning::initialise(state, init, &Focus::WORLD)?,
                Setup::Members(group) => match self.probes.iter_mut().zip(probes).find(|((id, _), _)| id == group) {
                    Some(((_, objects), rows)) => objects.update(state, *group, rows)?,
                    None => spawning::populate(state, *group)?,
                },
            }
        }
        self.after_setup = state.lap_start();
        self.constraints.start(state)
    }

    /// Runs the next frame, up to the point where its picture is drawn. `probe` runs the sketch's, if there is one: it is
    /// given the frame and the mouse, and gives what each probe has read.
    pub fn step(&mut self, probe: impl FnOnce(u32, Vec2) -> Result<Vec<ProbeRows>>) -> Result<()> {
        let state = &mut self.state;
        let model = state.model();
        let groups = || model.groups.iter().enumerate();
        let has_constraints = model.mechanics.has_walls_or_links();
        if std::mem::take(&mut self.is_new_lap) {
            self.constraints.start(state)?;
        }
        state.begin_frame();

        let mouse = &model.input.mouse;
        let pos = state.value(&mouse.pos, &Focus::WORLD)?;
        state.assign(Body::WORLD, mouse.slot, pos, &mouse.span)?;
        for ((id, objects), rows) in self.probes.iter_mut().zip(probe(state.store().frame(), pos.vector())?) {
            objects.update(state, *id, &rows)?;
        }
        model.events.rules_before.iter().try_for_each(|rule| actions::run_rule(state, rule))?;
        groups().try_for_each(|(id, _)| targets::place(state, id))?;

        if has_constraints {
            self.constraints.begin_frame(state)?;
        }
        Substep::all(model.mechanics.clock.substeps).try_for_each(|substep| self.take_step(substep))?;

        let state = &mut self.state;
        model.events.rules_after.iter().try_for_each(|rule| actions::run_rule(state, rule))?;
        state.store_mut().end_step();
        Ok(())
    }

    /// Moves every body by one of the frame's steps, and lets it meet whatever is in its way.
    fn take_step(&mut self, substep: Substep) -> Result<()> {
        let state = &mut self.state;
        let model = state.model();
        let groups = || model.groups.iter().enumerate();
        state.store_mut().set_substep(substep);
        if substep.of > 1 {
            groups().for_each(|(id, _)| targets::glide(state.store_mut(), id));
        }

        let movers = || groups().filter(|(_, group)| matches!(group.role, Role::Mover)).map(|(id, _)| id);
        movers().try_for_each(|id| forces::sum(state, id, &mut self.loads))?;
        movers().try_for_each(|id| motion::advance(state, id, &mut self.keys))?;
        for (id, group) in groups() {
            if let Role::Emitter(emission) = &group.role {
                if substep.is_first() {
                    spawning::emit(state, id, emission, &mut self.partial_births[id])?;
                }
                forces::sum(state, id, &mut self.loads)?;
                motion::advance(state, id, &mut self.keys)?;
            }
        }
        collisions::run(state, &mut self.solvers, &mut self.constraints)
    }

    /// Tests the scene's claims, and its timeline's conditions, against the frame that has just run.
    pub fn run_checks(&mut self) -> Result<()> {
        let (mut view, activity) = self.state.view_and_activity();
        triggers::test(&mut view, &mut self.timeline_frames)?;
        self.checks.test(&mut view, activity)
    }

    /// When each entry of the timeline happens, as far as the frames so far tell.
    pub fn timeline_frames(&self) -> &[EntryFrames] {
        &self.timeline_frames
    }

    /// Takes the share of each entry that has played, for drawing.
    pub fn set_timeline(&mut self, progress: &[f64]) {
        self.state.store_mut().set_timeline(progress);
    }

    /// Starts another lap: the bodies go on, while the dice, the input and the frame begin again.
    pub fn start_lap(&mut self) {
        self.state.rewind(self.after_setup.clone());
        self.partial_births.fill(0.0);
        self.is_new_lap = true;
    }

    pub fn store(&self) -> &Store<'m> {
        self.state.store()
    }

    pub fn view(&mut self) -> StateView<'_> {
        self.state.view()
    }

    pub fn activity(&self) -> &Activity<'m> {
        &self.state.activity
    }

    /// For trying what is drawn, and noting how far it got.
    pub fn view_and_activity(&mut self) -> (StateView<'_>, &mut Activity<'m>) {
        self.state.view_and_activity()
    }
}
