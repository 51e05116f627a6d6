//! One file or folder for each format.
//!
//! An animation is an [`Encoder`], which is handed what each picture changes. A still is a function
//! of its pixels or of a [`VectorStill`], and CSV reads the world itself.

mod apng;
pub mod csv;
mod gif;
#[cfg(feature = "mp4")]
mod mp4;
mod pacing;
pub mod pdf;
pub mod png;
mod replay;
pub mod svg;
mod webp;
mod y4m;
mod yuv;

use std::io::{self, Write};

use fearless_simd::Level;

use crate::colour::Rgba;
use crate::format::Format;
use crate::picture::Picture;
use crate::raster::Patch;

pub type Sink<'a> = &'a mut (dyn Write + Send);

/// What is known of an animation before its first picture.
#[derive(Clone, Copy)]
pub struct AnimationInfo {
    pub size: [u32; 2],
    /// The colour that the first patch is laid on.
    pub blank: Rgba,
    /// Whether any pixel may be less than opaque.
    pub is_clear: bool,
    /// Times played; 0 is for ever.
    pub loops: u16,
    pub quality: u8,
    /// Pictures a second, in a format where all last alike.
    pub rate: f64,
    pub simd: Level,
}

pub struct Frame {
    pub patch: Patch,
    /// When it gives way to the next, in seconds from the start.
    pub until: f64,
}

pub trait Encoder: Send {
    /// Takes the next few frames. How they are grouped depends on the scene alone.
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()>;
    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// A still, for a format that keeps its shapes.
pub struct VectorStill<'a> {
    /// It has no trails and nothing that adds.
    pub picture: &'a Picture,
    /// The size on screen, in CSS pixels. The picture may be finer.
    pub size: [u32; 2],
    pub width_mm: Option<f64>,
    pub title: Option<&'a str>,
    pub description: Option<&'a str>,
}

/// How a format keeps time.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// Each picture has a delay, and players stretch any that is shorter than this, in seconds.
    Delays(f64),
    /// All pictures last alike.
    Steady,
    /// Nothing plays them.
    None,
}

/// Browsers stretch a shorter delay in an APNG or a WebP.
const LEAST_DELAY_MS: u32 = 11;

pub fn clock(format: Format) -> Clock {
    match format {
        Format::Gif => Clock::Delays(0.02),
        Format::Apng | Format::Webp => Clock::Delays(f64::from(LEAST_DELAY_MS) / 1000.0),
        Format::Mp4 | Format::Y4m => Clock::Steady,
        Format::Png | Format::Svg | Format::Pdf | Format::Csv => Clock::None,
    }
}

/// Why a format cannot store a picture, and what to do.
pub struct SizeError {
    pub cause: String,
    pub cure: &'static str,
}

/// The size at which a format stores a picture.
pub fn stored_size(format: Format, size: [u32; 2]) -> Result<[u32; 2], SizeError> {
    match format {
        #[cfg(feature = "mp4")]
        Format::Mp4 => mp4::stored_size(size),
        #[cfg(not(feature = "mp4"))]
        Format::Mp4 => Err(SizeError {
            cause: "this build has no MP4 encoder".into(),
            cure: "build it with the `mp4` feature, or pipe --format y4m into ffmpeg",
        }),
        Format::Y4m => Ok(yuv::padded(size)),
        _ => Ok(size),
    }
}

/// The encoder for a format that plays in time, and whose [`stored_size`] has been found.
pub fn animation<'a>(format: Format, info: AnimationInfo, out: Sink<'a>) -> io::Result<Box<dyn Encoder + 'a>> {
    Ok(match format {
        Format::Gif => Box::new(gif::Gif::new(info, out)),
        Format::Apng => Box::new(apng::Apng::new(info, out)),
        Format::Webp => Box::new(webp::Webp::new(info, out)),
        #[cfg(feature = "mp4")]
        Format::Mp4 => Box::new(mp4::Mp4::new(info, out)?),
        Format::Y4m => Box::new(y4m::Y4m::new(info, out)?),
        _ => unreachable!("{format:?} does not play in time"),
    })
}

/// A zlib stream.
fn deflate(bytes: &[u8], level: i32) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    zlib_rs::compress_slice(&mut room, bytes, zlib_rs::DeflateConfig::new(level)).0.to_vec()
}

/// Holds a file's body until its header, which counts it, can be written.
fn spool() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(4 << 20)
}
