//! Unit tests of painting, with pictures that no scene makes.

mod filler;
mod panes;
