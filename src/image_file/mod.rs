//! Reads image files as a browser shows them: upright, and in sRGB.

mod colour_space;
mod curve;
mod decode;
mod icc;
mod jpeg_segments;
mod matrix;
mod png_colours;

pub use decode::decode;
