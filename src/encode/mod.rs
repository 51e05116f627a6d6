//! Writes files, with a module for each format.
//!
//! An animation is an [`Encoder`], which is handed what each picture changes. A still is a function
//! of its pixels or of a [`VectorStill`], and CSV of a frame's rows.

mod apng;
mod bits;
pub mod csv;
mod encoder;
mod formats;
mod gif;
#[cfg(feature = "mp4")]
mod h264;
mod lz;
#[cfg(feature = "mp4")]
mod mp4;
mod pacing;
mod packed_jpeg;
mod packed_png;
mod palette;
pub mod pdf;
pub mod png;
mod replay;
pub mod svg;
mod vector_still;
mod webp;
mod y4m;
mod yuv;

pub use encoder::{AnimationInfo, Encoder, Frame, SizeError};
pub use formats::{Clock, animation, clock, stored_size};
pub use vector_still::VectorStill;
