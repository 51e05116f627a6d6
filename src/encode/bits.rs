//! Packs numbers into bytes, as GIF, deflate and WebP all do.

/// Bits, from the lowest of each byte up.
#[derive(Default)]
pub struct Bits {
    bytes: Vec<u8>,
    /// Less than a byte.
    pending: u64,
    pending_count: u32,
}

impl Bits {
    /// `count` is at most 32, and `value` must fit in it.
    #[inline]
    pub fn push(&mut self, value: u32, count: u32) {
        self.push_wide(value.into(), count);
    }

    /// `count` is at most 56. It stores whether or not a byte is full, since a branch on that could not be predicted.
    #[inline]
    pub fn push_wide(&mut self, value: u64, count: u32) {
        let pending = self.pending | value << self.pending_count;
        let count = self.pending_count + count;
        let length = self.bytes.len() + count as usize / 8;
        self.bytes.extend_from_slice(&pending.to_le_bytes());
        self.bytes.truncate(length);
        self.pending = pending >> (count & !7);
        self.pending_count = count % 8;
    }

    /// Pushes a number of `count` bits for each item. `count` is at most 14.
    #[inline]
    pub fn push_all<T: Copy>(&mut self, items: &[T], count: u32, number: impl Fn(T) -> u32) {
        let (fours, rest) = items.as_chunks::<4>();
        let join = |four: &[T; 4]| four.iter().rev().fold(0, |joined, item| joined << count | u64::from(number(*item)));
        self.push_words(fours.iter().map(join), 4 * count);
        rest.iter().for_each(|item| self.push(number(*item), count));
    }

    /// With room made beforehand, each takes one store and no branch. `count` is at most 56.
    #[inline]
    fn push_words(&mut self, words: impl ExactSizeIterator<Item = u64>, count: u32) {
        let mut place = self.bytes.len();
        self.bytes.resize(place + 7 * words.len() + 16, 0);
        let mut pending = self.pending;
        let mut pending_count = self.pending_count;
        for word in words {
            self.bytes[place..place + 8].copy_from_slice(&pending.to_le_bytes());
            place += pending_count as usize / 8;
            pending = pending >> (pending_count & !7) | word << (pending_count % 8);
            pending_count = pending_count % 8 + count;
        }
        self.bytes[place..place + 8].copy_from_slice(&pending.to_le_bytes());
        self.bytes.truncate(place + pending_count as usize / 8);
        self.pending = pending >> (pending_count & !7);
        self.pending_count = pending_count % 8;
    }

    pub fn len(&self) -> usize {
        8 * self.bytes.len() + self.pending_count as usize
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    pub fn append(&mut self, more: &Self) {
        let (words, rest) = more.bytes.as_chunks::<7>();
        self.push_words(words.iter().map(|&[a, b, c, d, e, f, g]| u64::from_le_bytes([a, b, c, d, e, f, g, 0])), 56);
        rest.iter().for_each(|byte| self.push((*byte).into(), 8));
        self.push(more.pending as u32, more.pending_count);
    }

    /// The last byte is filled with zeros.
    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.extend((self.pending_count > 0).then_some(self.pending as u8));
        self.bytes
    }
}
