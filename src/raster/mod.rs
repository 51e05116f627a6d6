//! Paints pictures into pixels, at a cost that follows what moves.
//!
//! The canvas is cut into fixed bands of rows. Each band goes through a window of pictures on its
//! own, so bands run in parallel even when frames depend on each other, as trails do. Within a band
//! only the tiles whose marks changed are painted again.

mod band;
mod blend;
mod canvas;
mod clip_mask;
mod coat;
mod damage;
mod diff;
mod disc;
mod fade;
mod fractions;
mod geometry;
mod glyphs;
mod gradient;
mod ground;
mod image;
mod image_axis;
mod index;
mod job;
mod kept_paint;
mod layer;
mod modes;
mod offscreen;
mod painter;
mod patch;
mod path;
mod path_filler;
mod plane;
mod rectangle;
mod side_plane;
mod soft_disc;
mod stencil;
mod surface;
#[cfg(test)]
pub mod tests;
mod tiles;
mod weight;
mod winding;

pub use canvas::Canvas;
pub use job::{PaintJob, Shortcuts};
pub use offscreen::Offscreen;
pub use patch::{FlatColour, Patch, Pixel, PixelRun, Pixels, Strip, on_white, pixel_of};
pub use weight::weight;
