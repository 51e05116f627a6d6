//! Compiles a merged document into a [`Model`](super::Model).
//!
//! The rules about when a formula is evaluated end here. Each key of each group is classed as
//! constant, stored or derived, and dice that are rolled at birth move into hidden stored values,
//! so the evaluator needs no modes.
//!
//! `steps` gives the order of the work. The other files each add one topic to the `Compiler`.

mod actions;
mod backgrounds;
mod birth_order;
mod bodies;
mod camera;
mod charts;
mod code;
mod compiler;
mod context;
mod declarations;
mod declared_group;
mod declared_key;
mod events;
mod forces;
mod frame_spans;
mod gradients;
mod inheritance;
mod input;
mod key_reads;
mod keys;
mod links;
mod looks;
mod marks;
mod mechanics;
mod names;
mod probes;
mod reveal;
mod scope;
mod shapes;
mod sprites;
mod steps;
mod styles;
mod text;
mod timeline;
mod values;
mod walls;
mod watching;

pub use steps::{Compiled, compile, try_looks};
pub use text::{CaptionKeys, in_language};
