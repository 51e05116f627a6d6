//! A fast hash that tells things apart, and that is the same on every machine.

use tiny_skia::Transform;

/// Adds a word to a fingerprint. The order of the words matters.
#[inline]
pub fn mix(fingerprint: u64, word: u64) -> u64 {
    let product = u128::from(fingerprint.rotate_left(23) ^ word ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// Two numbers as one word.
#[inline]
pub fn pair(a: f32, b: f32) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}

/// Adds a placement to a fingerprint.
#[inline]
pub fn placed(fingerprint: u64, at: &Transform) -> u64 {
    [pair(at.sx, at.sy), pair(at.kx, at.ky), pair(at.tx, at.ty)].into_iter().fold(fingerprint, mix)
}
