//! Finds where in the last picture a block has come from.

use super::macroblock::MotionVector;
use super::reference::ReferencePicture;
use super::samples::{Square, absolute_error};

const CROSS: [MotionVector; 4] = [[-1, 0], [1, 0], [0, -1], [0, 1]];
const MOST_STEPS: usize = 16;
/// A guess that costs no more than so many bits is taken as it is.
const GOOD_ENOUGH_BITS: u32 = 24;
/// The error of a sample of chroma counts so many times.
const CHROMA_FACTOR: u32 = 2;

/// A vector, and what it leaves wrong plus what it takes to write.
#[derive(Clone, Copy)]
pub struct FoundVector {
    pub vector: MotionVector,
    pub cost: u32,
}

/// The search for a square of `N` pixels, whose chroma has `HALF` samples a side.
pub struct VectorSearch<'a, const N: usize, const HALF: usize> {
    pub reference: &'a ReferencePicture,
    pub luma: Square<N>,
    pub chroma: [Square<HALF>; 2],
    pub corner: [usize; 2],
    pub reach: [MotionVector; 2],
    pub likely: MotionVector,
    /// The absolute error that a bit is worth.
    pub bit_cost: u32,
}

impl<const N: usize, const HALF: usize> VectorSearch<'_, N, HALF> {
    /// Walks downhill from the best of the guesses: by whole pixels on luma alone, and then by parts of one.
    pub fn best(&self, guesses: &[MotionVector]) -> FoundVector {
        let mut best = FoundVector { vector: [0; 2], cost: u32::MAX };
        for (number, guess) in guesses.iter().enumerate() {
            if !guesses[..number].contains(guess) {
                self.try_vector::<true>(*guess, &mut best);
            }
        }
        if best.cost <= GOOD_ENOUGH_BITS * self.bit_cost {
            return best;
        }
        let nearest = best.vector.map(|quarters| (quarters + 2) & !3);
        let mut whole = FoundVector { vector: nearest, cost: u32::MAX };
        self.try_vector::<false>(nearest, &mut whole);
        for _ in 0..MOST_STEPS {
            if !self.step::<false>(4, &mut whole) {
                break;
            }
        }
        if whole.vector != nearest {
            self.try_vector::<true>(whole.vector, &mut best);
        }
        self.step::<true>(2, &mut best);
        self.step::<true>(1, &mut best);
        best
    }

    /// Says whether a step of so many quarters in any direction was better.
    fn step<const WITH_CHROMA: bool>(&self, length: i16, best: &mut FoundVector) -> bool {
        let [x, y] = best.vector;
        for [right, down] in CROSS {
            self.try_vector::<WITH_CHROMA>([x + right * length, y + down * length], best);
        }
        best.vector != [x, y]
    }

    #[inline(never)]
    pub fn try_vector<const WITH_CHROMA: bool>(&self, vector: MotionVector, best: &mut FoundVector) {
        let mut cost = self.bit_cost * vector_bits(vector, self.likely);
        if cost >= best.cost || !is_within(vector, self.reach) {
            return;
        }
        cost += absolute_error(&self.luma, &self.reference.luma(self.corner, vector));
        // Many figures differ from their background more in hue than in lightness.
        for (plane, own) in self.chroma.iter().enumerate() {
            if WITH_CHROMA && cost < best.cost {
                cost += CHROMA_FACTOR * absolute_error(own, &self.reference.chroma(plane, self.corner, vector));
            }
        }
        if cost < best.cost {
            *best = FoundVector { vector, cost };
        }
    }
}

#[inline]
pub fn is_within(vector: MotionVector, [low, high]: [MotionVector; 2]) -> bool {
    (0..2).all(|axis| (low[axis]..=high[axis]).contains(&vector[axis]))
}

/// About what a vector takes to write.
#[inline]
pub fn vector_bits(vector: MotionVector, likely: MotionVector) -> u32 {
    (0..2).map(|axis| 2 * (2 * u32::from(vector[axis].abs_diff(likely[axis])) + 1).ilog2() + 1).sum()
}
