//! The simulation. It knows no pixels and no files.

mod actions;
mod births;
mod checks;
mod collisions;
mod contacts;
mod faults;
mod flock;
mod forces;
mod grid;
mod members;
mod motion;
mod state;
mod tree;

pub use state::State;

use self::checks::Verdicts;
use crate::diagnostic::Result;
use crate::formula::{Body, Dice, Focus};
use crate::scene::{Model, Role, Setup, row};
use crate::vector::Vec2;

/// A model in motion.
pub struct World<'s> {
    pub state: State<'s>,
    /// For each emitter, the part of a birth that it still owes.
    owed: Vec<f64>,
    verdicts: Verdicts,
    dice_after_setup: Dice,
}

impl<'s> World<'s> {
    /// The world at frame 0.
    pub fn new(model: &'s Model) -> Result<Self> {
        let mut state = State::new(model);
        for step in &model.setup {
            match step {
                Setup::Variable(init) => state.initialise(init, &Focus::WORLD)?,
                Setup::Members(group) => state.populate(*group)?,
            }
        }
        Ok(Self {
            dice_after_setup: state.dice.clone(),
            state,
            owed: vec![0.0; model.groups.len()],
            verdicts: Verdicts::new(model),
        })
    }

    /// Runs the next frame, up to the point where its picture is drawn.
    pub fn step(&mut self, runs_checks: bool) -> Result<()> {
        let model = self.state.model;
        let state = &mut self.state;
        let groups = || model.groups.iter().enumerate();
        state.begin_frame();

        let (slot, mouse, span) = &model.input.mouse;
        let mouse = state.value(mouse, &Focus::WORLD)?;
        state.assign(Body::WORLD, *slot, mouse, span)?;
        model.before.iter().try_for_each(|rule| state.run_rule(rule))?;
        groups().filter(|(_, group)| group.is_target()).try_for_each(|(id, _)| state.place_targets(id))?;

        let movers = || groups().filter(|(_, group)| matches!(group.role, Role::Mover)).map(|(id, _)| id);
        movers().try_for_each(|id| state.sum_forces(id))?;
        movers().try_for_each(|id| state.advance(id))?;
        for (id, group) in groups() {
            if let Role::Emitter(emission) = &group.role {
                state.emit_due(id, emission, &mut self.owed[id])?;
                state.sum_forces(id)?;
                state.advance(id)?;
            }
        }

        model.collisions.iter().try_for_each(|collision| state.collide(collision))?;
        model.after.iter().try_for_each(|rule| state.run_rule(rule))?;
        if runs_checks { self.verdicts.judge(state) } else { Ok(()) }
    }

    /// Starts another lap: the bodies go on, while the dice, the input and the frame begin again.
    pub fn rewind(&mut self) {
        self.state.rewind(self.dice_after_setup.clone());
        self.owed.fill(0.0);
    }

    /// Where each body is and how it moves, for comparing two laps.
    pub fn snapshot(&self) -> Snapshot {
        let of = |group| {
            self.state
                .members(group)
                .map(|body| [row::POS, row::VEL].map(|slot| self.state.vector(body, slot)))
                .collect()
        };
        Snapshot((0..self.state.model.groups.len()).map(of).collect())
    }

    /// The name of a body that is visibly not as it was in `before`, if there is one.
    pub fn changed_since(&self, before: &Snapshot) -> Option<String> {
        const UNSEEN_PIXELS: f64 = 0.5;
        before.0.iter().zip(self.snapshot().0).enumerate().find_map(|(group, (before, now))| {
            let differs =
                |(a, b): (&[_; 2], &[_; 2])| a.iter().zip(b).any(|(a, b): (&Vec2, _)| a.dist(*b) > UNSEEN_PIXELS);
            match before.iter().zip(&now).position(differs) {
                _ if before.len() != now.len() => Some(self.state.model.groups[group].name.clone()),
                index => index.map(|index| self.state.name_of(Body { group, index })),
            }
        })
    }
}

/// The position and velocity of each member of each group.
pub struct Snapshot(Vec<Vec<[Vec2; 2]>>);
