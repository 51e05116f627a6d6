//! LZ77 and Huffman codes, which WebP and APNG both consist of.
//!
//! A library's compressor must keep the bytes that it is given. Most of a frame can be written in several ways, since
//! a pixel that stays may also be transparent, and the [`matcher`] takes whichever continues a copy.

mod frames;
mod huffman;
mod matcher;
mod prediction;

pub use frames::{Change, ExactFrames, IndexedFrames, Method};
pub use huffman::{Bucket, HuffmanCode, PackedLengths};
pub use matcher::{Costs, Matched, PixelValue};
pub use prediction::{difference, residuals};
