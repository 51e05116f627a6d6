//! The simulation. It knows no pixels and no files.
//!
//! A [`Simulation`] steps a `State`, whose [`Store`] holds the bodies. Formulas are evaluated only inside a call
//! that returns their fault. Drawing gets a [`StateView`], which can change no body and has no dice.

mod actions;
mod activity;
mod batch;
mod bounce;
mod box_tree;
mod checks;
mod circle;
mod collisions;
mod column;
mod contacts;
mod edges;
mod evaluator;
mod faults;
mod flock;
mod forces;
mod glide;
mod grid;
mod laps;
mod laws;
mod links;
mod members;
mod motion;
mod nearest;
mod neighbours;
mod numbers;
mod probes;
mod reactions;
mod runaway;
mod simulation;
mod spawning;
mod state;
mod store;
mod substep;
mod targets;
mod triggers;
mod view;

pub use activity::{Activity, Attempt};
pub use evaluator::Evaluator;
pub use glide::Glide;
pub use laps::Snapshot;
pub use simulation::Simulation;
pub use store::Store;
pub use targets::is_too_far;
pub use triggers::{EntryFrames, known_beforehand};
pub use view::StateView;
