//! From the state of a simulation to the marks of its pane: bodies, arrows, labels and plots all end here.

mod arrow;
mod bodies;
mod characters;
mod chart;
mod drawer;
mod field;
mod forms;
mod grid;
mod history;
mod input;
mod label;
mod label_layout;
mod layers;
mod pass;
mod plot_ranges;
mod reader;
mod shapes;
mod spring;
mod strobe;
mod trail;

pub use drawer::{Drawer, Viewport};
pub use plot_ranges::PlotRanges;
pub use reader::caption;
