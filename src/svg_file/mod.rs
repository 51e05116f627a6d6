//! Reads an SVG file into marks. It knows no scene, and opens no file.
//!
//! `file` parses the XML, and `walk` goes through its elements. What a mark cannot show is refused where it is used.

mod budget;
mod clip;
mod css;
mod drawing;
mod fault;
mod file;
mod geometry;
mod opacity;
mod paint;
mod path_data;
mod stroke;
mod style;
mod units;
mod unsupported;
mod walk;

pub use drawing::{SvgDrawing, SvgPart};
pub use file::{is_svg, read};
