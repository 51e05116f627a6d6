//! Reads a scene's sketch, and runs it far enough to know its canvas.

mod opening;
mod probes;
mod program;
mod replace;
mod scripts;

pub use opening::open;
pub use probes::probed_keys;
pub use program::read_program;
