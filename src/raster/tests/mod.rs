//! Unit tests of painting, with pictures that no scene makes.

mod agreement;
mod blends;
mod effects;
mod filler;
mod images;
pub mod kit;
mod moved;
mod panes;
