//! Runs one panel's simulation: its set-up, and the order of the work in each frame.

use super::checks::CheckResults;
use super::state::State;
use super::store::Store;
use super::view::StateView;
use super::{actions, collisions, forces, motion, spawning};
use crate::diagnostic::Result;
use crate::formula::{Body, Dice, Focus, GroupId};
use crate::scene::{Model, Role, Setup, row};
use crate::vector::Vec2;

/// A body that has moved, or changed its velocity, by fewer pixels than this looks the same.
const UNSEEN_PIXELS: f64 = 0.5;

/// A model in motion.
pub struct Simulation<'m> {
    state: State<'m>,
    /// For each emitter, the fraction of a birth that is left over from earlier frames.
    partial_births: Vec<f64>,
    checks: CheckResults,
    dice_after_setup: Dice,
}

/// The position and velocity of each member of each group.
pub struct Snapshot(Vec<Vec<[Vec2; 2]>>);

impl<'m> Simulation<'m> {
    /// A simulation with no bodies, before its set-up.
    pub fn new(model: &'m Model) -> Self {
        let state = State::new(model);
        Self {
            dice_after_setup: state.dice().clone(),
            state,
            partial_births: vec![0.0; model.groups.len()],
            checks: CheckResults::new(model),
        }
    }

    /// Runs frame 0.
    pub fn set_up(&mut self) -> Result<()> {
        let state = &mut self.state;
        for step in &state.model().setup {
            match step {
                Setup::Variable(init) => spawning::initialise(state, init, &Focus::WORLD)?,
                Setup::Members(group) => spawning::populate(state, *group)?,
            }
        }
        self.dice_after_setup = state.dice().clone();
        Ok(())
    }

    /// Runs the next frame, up to the point where its picture is drawn.
    pub fn step(&mut self) -> Result<()> {
        let state = &mut self.state;
        let model = state.model();
        let groups = || model.groups.iter().enumerate();
        state.begin_frame();

        let mouse = &model.input.mouse;
        let pos = state.value(&mouse.pos, &Focus::WORLD)?;
        state.assign(Body::WORLD, mouse.slot, pos, &mouse.span)?;
        model.events.rules_before.iter().try_for_each(|rule| actions::run_rule(state, rule))?;
        groups().try_for_each(|(id, _)| motion::place_if_target(state, id))?;

        let movers = || groups().filter(|(_, group)| matches!(group.role, Role::Mover)).map(|(id, _)| id);
        movers().try_for_each(|id| forces::sum(state, id))?;
        movers().try_for_each(|id| motion::advance(state, id))?;
        for (id, group) in groups() {
            if let Role::Emitter(emission) = &group.role {
                spawning::emit(state, id, emission, &mut self.partial_births[id])?;
                forces::sum(state, id)?;
                motion::advance(state, id)?;
            }
        }

        model.events.collisions.iter().try_for_each(|collision| collisions::collide(state, collision))?;
        model.events.rules_after.iter().try_for_each(|rule| actions::run_rule(state, rule))
    }

    /// Tests the scene's claims against the frame that has just run.
    pub fn run_checks(&mut self) -> Result<()> {
        self.checks.test(&mut self.state.view())
    }

    /// Starts another lap: the bodies go on, while the dice, the input and the frame begin again.
    pub fn start_lap(&mut self) {
        self.state.rewind(self.dice_after_setup.clone());
        self.partial_births.fill(0.0);
    }

    pub fn store(&self) -> &Store<'m> {
        self.state.store()
    }

    pub fn view(&mut self) -> StateView<'_> {
        self.state.view()
    }

    /// Where each body is and how it moves, for comparing two laps.
    pub fn snapshot(&self) -> Snapshot {
        let store = self.store();
        let motion = |body| [store.vector(body, row::POS), store.vector(body, row::VEL)];
        Snapshot((0..store.model().groups.len()).map(|group| store.members(group).map(motion).collect()).collect())
    }

    /// The name of a body that is visibly not as it was in `before`, or of a group with another count.
    pub fn changed_since(&self, before: &Snapshot) -> Option<String> {
        let store = self.store();
        let differs = |(a, b): (&[Vec2; 2], &[Vec2; 2])| a.iter().zip(b).any(|(a, b)| a.dist(*b) > UNSEEN_PIXELS);
        let now = self.snapshot();
        let changed_in = |group: GroupId| {
            if before.0[group].len() != now.0[group].len() {
                return Some(store.model().groups[group].name.clone());
            }
            let index = before.0[group].iter().zip(&now.0[group]).position(differs)?;
            Some(store.name_of(Body { group, index }))
        };
        (0..now.0.len()).find_map(changed_in)
    }
}
