//! The simulation. It knows no pixels and no files.
//!
//! A [`Simulation`] steps a `State`, whose [`Store`] holds the bodies. Formulas are evaluated only inside a call
//! that returns their fault. Drawing gets a [`StateView`], which can change no body and has no dice.

mod actions;
mod checks;
mod circle;
mod collisions;
mod contacts;
mod evaluator;
mod faults;
mod flock;
mod forces;
mod grid;
mod members;
mod motion;
mod nearest;
mod simulation;
mod spawning;
mod state;
mod store;
mod view;

pub use evaluator::Evaluator;
pub use simulation::{Simulation, Snapshot};
pub use store::Store;
pub use view::StateView;
