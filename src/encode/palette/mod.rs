//! Reduces an animation to as few colours as hold its fidelity, for a GIF, or a WebP or APNG with a `quality`.
//!
//! For each window of frames, the [`Fitter`] grows the palette to serve them, and [`mapping`] gives each changed pixel
//! one or two entries that are good enough. The compressor picks whichever suits it. Gradients get a [`dither`]
//! instead of that choice.

mod colour_needs;
mod dither;
mod fitter;
mod mapping;
mod merge;
mod refine;
mod shown;
mod table;

pub use fitter::{Fitter, coarseness};
pub use mapping::Choice;
pub use merge::merge;
pub use shown::ShownEntries;
pub use table::{BACKGROUND, CAPACITY, Palette, TRANSPARENT};
