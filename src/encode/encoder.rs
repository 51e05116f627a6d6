//! The trait that each animated format implements, and what it is given.

use std::io::{self, Write};

use fearless_simd::Level;

use crate::colour::Rgba;
use crate::raster::Patch;

/// For the formats that always lose something.
pub const DEFAULT_QUALITY: u8 = 75;

/// Where an encoder writes its file.
pub type Sink<'a> = &'a mut (dyn Write + Send);

/// A job that any number of threads can share, to be done once.
pub type OtherWork<'a> = &'a mut (dyn FnMut() + Send);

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
    /// From 1 to 100, if the author has given one.
    pub quality: Option<u8>,
    /// Pictures a second, in a format where all last alike.
    pub rate: f64,
    pub simd: Level,
}

/// What one picture of an animation changes, and how long it stays.
pub struct Frame {
    pub patch: Patch,
    /// When it gives way to the next, in seconds from the start.
    pub until: f64,
}

/// Writes an animation in one format.
pub trait Encoder: Send {
    /// Takes the next few frames. How they are grouped depends on the scene alone.
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()>;

    /// Encodes them while other work is done. An encoder whose jobs cannot be shared out may start those first.
    fn encode_beside(&mut self, frames: Vec<Frame>, other: OtherWork) -> io::Result<()> {
        rayon::join(|| self.encode(frames), other).0
    }

    fn finish(self: Box<Self>) -> io::Result<()>;
}

/// Why a format cannot store a picture, and what to do.
pub struct SizeError {
    pub cause: String,
    pub cure: &'static str,
}

/// Holds a file's body until its header, which counts it, can be written.
pub fn spool() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(4 << 20)
}
