//! What must hold for any scene, tried on generated ones. `SEEDS=5000` tries more than usual.

#[path = "../common/mod.rs"]
mod common;
mod formats;
mod generator;
mod neighbours;
mod refusals;
mod tex;
