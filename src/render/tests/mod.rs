//! Unit tests of what users cannot reach: turning shortcuts off, and giving a run another source.

#[path = "../../../tests/properties/generator.rs"]
mod generator;
mod other_source;
mod shortcuts;
mod vector;
