//! A model's walls and links, as the solver keeps them from step to step.

use super::ball::Balls;
use super::rods::Rods;
use super::wall_contacts::WallContacts;
use super::walls::Walls;
use crate::diagnostic::Result;
use crate::sim::links::Linker;
use crate::sim::reactions;
use crate::sim::state::State;
use crate::sim::substep::Substep;
use crate::vector::Vec2;

/// It is empty in a scene with neither.
#[derive(Default)]
pub struct Constraints {
    pub(super) walls: Walls,
    pub(super) wall_contacts: WallContacts,
    pub(super) rods: Rods,
    linker: Linker,
}

impl Constraints {
    /// Takes them as they are at frame 0, of the first lap or of a later one.
    pub fn start(&mut self, state: &mut State) -> Result<()> {
        self.walls = Walls::new(state)?;
        // The first step must take these links as new.
        self.linker = Linker::default();
        Linker::default().update(state).map(drop)
    }

    pub fn begin_frame(&mut self, state: &mut State) -> Result<()> {
        reactions::begin_frame(state.store_mut());
        self.walls.place(state)
    }

    pub fn end_frame(&mut self, state: &mut State) -> Result<()> {
        let forces = self.rods.take_forces(state.store());
        reactions::end_frame(state, forces.into_iter())
    }

    pub(super) fn begin_step(&mut self, state: &mut State, balls: &mut Balls) -> Result<()> {
        // A link's formulas say how it ends the frame.
        let substep = state.store().substep();
        state.store_mut().set_substep(Substep::ONLY);
        if self.linker.update(state)? {
            self.rods.relink(state.store(), balls);
        }
        state.store_mut().set_substep(substep);
        self.walls.steps_done = substep.number.into();
        self.wall_contacts.begin_step(balls, &self.walls);
        self.rods.begin_step(balls, (substep.of - substep.number).into());
        Ok(())
    }

    /// Whether nothing in this step needs a push or a pull.
    pub(super) fn are_idle(&self) -> bool {
        self.rods.is_empty() && self.wall_contacts.is_empty()
    }

    /// One pass, counted from 0. Gives the largest correction.
    pub(super) fn correct(&mut self, pass: usize, shifts: &mut [Vec2]) -> f64 {
        let pulled = if pass < self.rods.most_passes() { self.rods.correct(pass, shifts) } else { 0.0 };
        pulled.max(self.wall_contacts.correct(shifts))
    }

    pub(super) fn end_step(&mut self, state: &mut State, balls: &mut Balls) -> Result<()> {
        self.rods.end_step(balls);
        self.wall_contacts.end_step(balls, &self.walls);
        self.walls.spend(state)
    }
}
