//! Turns geometry in a canvas's units into marks in pixels. It knows no scene.
//!
//! A [`Pen`] draws discs, polygons, lines, outlines and images. Everything else is a function that uses one.

mod affine;
mod bounds;
mod curves;
mod gradient_fill;
mod growing_line;
mod held_lines;
mod kept_lines;
mod mark_list;
mod paths;
mod pieces;
mod primitives;
mod ribbon;
pub mod shapes;
mod snap;
mod stroker;
mod style;
#[cfg(test)]
mod tests;
mod texts;
mod tracing;

pub use affine::Affine;
pub use bounds::{Bounds, length, length_along};
pub use curves::Curves;
pub use gradient_fill::GradientFill;
pub use growing_line::GrowingLine;
pub use paths::Whereabouts;
pub use primitives::Pen;
pub use style::{Ink, Stroke, Style};
