//! Packs numbers into bytes, as GIF, deflate and WebP all do.

/// Bits, from the lowest of each byte up.
#[derive(Default)]
pub struct Bits {
    bytes: Vec<u8>,
    pending: u64,
    pending_count: u32,
}

impl Bits {
    /// `count` is at most 32, and `value` must fit in it.
    #[inline]
    pub fn push(&mut self, value: u32, count: u32) {
        self.pending |= u64::from(value) << self.pending_count;
        self.pending_count += count;
        if self.pending_count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_count -= 32;
        }
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    pub fn append(&mut self, more: &Self) {
        self.reserve(more.bytes.len() + 16);
        more.bytes.as_chunks().0.iter().for_each(|word| self.push(u32::from_le_bytes(*word), 32));
        self.push(more.pending as u32, more.pending_count);
    }

    /// The last byte is filled with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.extend_from_slice(&self.pending.to_le_bytes()[..self.pending_count.div_ceil(8) as usize]);
        self.bytes
    }
}
