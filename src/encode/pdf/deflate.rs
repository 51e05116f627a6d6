//! Compresses the streams of a PDF.

const LEVEL: i32 = 6;

/// A zlib stream.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    let mut room = vec![0; zlib_rs::compress_bound(bytes.len())];
    zlib_rs::compress_slice(&mut room, bytes, zlib_rs::DeflateConfig::new(LEVEL)).0.to_vec()
}
