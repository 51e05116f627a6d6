//! From the state of a simulation to the marks of its pane: bodies, arrows, labels and plots all end here.

mod arrow;
mod bodies;
mod characters;
mod chart;
mod drawer;
mod field;
mod grid;
mod history;
mod input;
mod label;
mod label_layout;
mod layers;
mod pass;
mod reader;
mod repeats;
mod shapes;
mod spring;
mod strobe;
mod trail;

pub use drawer::Drawer;
pub use reader::caption;
