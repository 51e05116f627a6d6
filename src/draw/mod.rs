//! From the state of a simulation to the marks of its pane: bodies, arrows, labels and plots all end here.

pub mod added_light;
mod arrow;
mod bodies;
mod characters;
mod depth;
mod drawer;
mod history;
mod input;
mod labels;
mod layers;
mod number_room;
mod pass;
mod progress;
mod projection;
mod reader;
mod repeats;
mod reveal;
mod scales;
mod shapes;
mod strobe;
mod trial;

pub use drawer::{Drawer, unseen_projection};
pub use layers::has_ghosts_to_leave;
pub use projection::Projection;
pub use strobe::ghost_of;
