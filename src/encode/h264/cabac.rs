//! CABAC, the arithmetic coder of H.264, and a meter that says what it would spend.

use std::sync::LazyLock;

use super::tables::{CONTEXTS, INTER_CONTEXTS, INTRA_CONTEXTS, STATES_AFTER_UNLIKELY, UNLIKELY_RANGES};

/// Takes the binary decisions that the syntax is made of.
pub trait BinSink {
    fn put(&mut self, context: usize, bin: bool);
    /// For a bin that is as likely to be either.
    fn put_even(&mut self, bin: bool);
    /// Says that the slice goes on.
    fn put_no_end(&mut self);

    /// `number` ones and then a zero, which is left out after `most` ones.
    #[inline]
    fn put_unary(&mut self, number: u32, most: u32, context: impl Fn(usize) -> usize) {
        (0..most.min(number + 1)).for_each(|place| self.put(context(place as usize), place < number));
    }

    fn put_exp_golomb(&mut self, mut number: u32, mut order: u32) {
        while number >= 1 << order {
            self.put_even(true);
            number -= 1 << order;
            order += 1;
        }
        (0..=order).rev().for_each(|bit| self.put_even(number >> bit & 1 == 1));
    }
}

/// The bits that a bin takes, by twice its context's state, plus one if it is the less likely.
static BITS: LazyLock<[f32; 128]> = LazyLock::new(|| {
    std::array::from_fn(|place| {
        let unlikely = 0.5 * libm::powf(0.0375, (place / 2) as f32 / 63.0);
        -libm::log2f(if place % 2 == 1 { unlikely } else { 1.0 - unlikely })
    })
});

/// What the coder has learnt of each kind of bin.
pub struct BinOdds {
    /// Twice the state, plus the more likely bin.
    states: [u8; CONTEXTS],
    bits: &'static [f32; 128],
}

impl BinOdds {
    #[inline(always)]
    pub fn bits(&self, context: usize, bin: bool) -> f32 {
        self.bits[usize::from(self.states[context] ^ u8::from(bin)) % 128]
    }
}

/// Adds up the bits that bins would take, and learns nothing.
pub struct BitMeter<'a> {
    pub odds: &'a BinOdds,
    pub bits: f32,
}

impl BinSink for BitMeter<'_> {
    #[inline(always)]
    fn put(&mut self, context: usize, bin: bool) {
        self.bits += self.odds.bits(context, bin);
    }

    fn put_even(&mut self, _: bool) {
        self.bits += 1.0;
    }

    fn put_no_end(&mut self) {}
}

/// The coder of one slice.
pub struct Cabac {
    pub odds: BinOdds,
    bytes: Vec<u8>,
    /// The start of the interval: nine bits, and above them those that are `waiting` to make a byte.
    low: u32,
    waiting: u32,
    range: u32,
}

impl Cabac {
    /// Its bytes follow those of the slice's header.
    pub fn new(header: Vec<u8>, is_intra: bool, quantiser: u8) -> Self {
        let state = |[slope, offset]: [i8; 2]| {
            let place = (((i32::from(slope) * i32::from(quantiser)) >> 4) + i32::from(offset)).clamp(1, 126) as u8;
            if place < 64 { 2 * (63 - place) } else { 2 * (place - 64) + 1 }
        };
        let states = if is_intra { INTRA_CONTEXTS } else { INTER_CONTEXTS }.map(state);
        Self { odds: BinOdds { states, bits: &BITS }, bytes: header, low: 0, waiting: 0, range: 510 }
    }

    /// Says that the slice ends.
    pub fn finish(mut self) -> Vec<u8> {
        self.low = (self.low + self.range - 2) | 1;
        self.shift(8);
        self.shift(1);
        self.shift((8 - self.waiting) % 8);
        self.bytes
    }

    #[inline(always)]
    fn widen(&mut self) {
        let count = self.range.leading_zeros() - 23;
        self.range <<= count;
        self.shift(count);
    }

    #[inline(always)]
    fn shift(&mut self, count: u32) {
        self.low <<= count;
        self.waiting += count;
        if self.waiting >= 8 {
            self.write_byte();
        }
    }

    fn write_byte(&mut self) {
        let byte = self.low >> (self.waiting + 1);
        self.low &= (2 << self.waiting) - 1;
        self.waiting -= 8;
        if byte > 255 {
            for earlier in self.bytes.iter_mut().rev() {
                *earlier = earlier.wrapping_add(1);
                if *earlier != 0 {
                    break;
                }
            }
        }
        self.bytes.push(byte as u8);
    }
}

impl BinSink for Cabac {
    #[inline(always)]
    fn put(&mut self, context: usize, bin: bool) {
        let both = &mut self.odds.states[context];
        let [state, likely] = [*both / 2 % 64, *both % 2];
        let unlikely_range = UNLIKELY_RANGES[usize::from(state)][self.range as usize >> 6 & 3].into();
        self.range -= unlikely_range;
        if u8::from(bin) == likely {
            *both = 2 * (state + 1).min(62) + likely;
        } else {
            self.low += self.range;
            self.range = unlikely_range;
            *both = 2 * STATES_AFTER_UNLIKELY[usize::from(state)] + (likely ^ u8::from(state == 0));
        }
        self.widen();
    }

    #[inline(always)]
    fn put_even(&mut self, bin: bool) {
        self.low = 2 * self.low + u32::from(bin) * self.range;
        self.waiting += 1;
        self.shift(0);
    }

    #[inline(always)]
    fn put_no_end(&mut self) {
        self.range -= 2;
        self.widen();
    }
}
