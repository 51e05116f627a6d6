//! From the state of a simulation to the marks of its pane: bodies, arrows, labels and plots all end here.

pub mod added_light;
mod arc;
mod arrow;
mod axes;
mod axis;
mod bins;
mod bodies;

mod characters;
mod chart;
mod chart_history;
mod curve;
mod depth;
mod drawer;
mod field;
mod grid;
mod history;
mod input;
mod inscription;
mod label;
mod label_cost;
mod label_layout;
mod label_site;
mod layers;
mod links;
mod measures;
mod number_room;
mod obstacles;
mod pass;
mod reader;
mod repeats;
mod ruler;
mod shapes;
mod spring;
mod sprite;
mod strobe;
mod text;
mod ticks;
mod trail;
mod trial;
mod vectors;

pub use drawer::Drawer;
pub use layers::has_ghosts_to_leave;
pub use strobe::ghost_of;
