//! Writes files, with a module for each format.
//!
//! An animation is an [`Encoder`], which is handed what each picture changes. A still is a function
//! of its pixels or of a [`VectorStill`], and CSV of a frame's rows.

mod apng;
pub mod csv;
mod encoder;
mod formats;
mod gif;
#[cfg(feature = "mp4")]
mod h264_level;
#[cfg(feature = "mp4")]
mod mp4;
mod pacing;
mod packed_jpeg;
mod packed_png;
pub mod pdf;
mod pdf_deflate;
mod pdf_effects;
mod pdf_fonts;
mod pdf_image;
mod pdf_page;
mod pdf_path;
mod pdf_reading;
mod pdf_subset;
mod pdf_text;
pub mod png;
mod replay;
pub mod svg;
mod svg_effects;
mod svg_image;
mod svg_text;
mod vector_still;
mod webp;
mod y4m;
mod yuv;

pub use encoder::{AnimationInfo, Encoder, Frame, SizeError};
pub use formats::{Clock, animation, clock, stored_size};
pub use vector_still::VectorStill;
