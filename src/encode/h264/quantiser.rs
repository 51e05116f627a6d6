//! Turns coefficients into levels, each of which must remove more error than its bits are worth.

use std::sync::LazyLock;

use super::cabac::{BinOdds, BitMeter};
use super::headers::CHROMA_FINER;
use super::syntax::{BlockContexts, SizesSeen};
use super::tables::{CHROMA_QUANTISERS, LEVEL_SCALES, ZIGZAG};
use super::transform::Coefficients;

const COARSEST: u8 = 51;

/// The step between levels, for each of a block's coefficients in the order that they are written.
pub struct Quantiser {
    pub number: u8,
    /// What a level of 1 is decoded as.
    scales: [i32; 16],
    /// Turns a coefficient into levels.
    pub inverse_steps: [f32; 16],
    /// The squared error of pixels that being a level off makes.
    pub weights: [f32; 16],
    /// The squared error that a bit is worth.
    pub bit_cost: f32,
}

impl Quantiser {
    #[inline]
    pub fn get(number: u8) -> &'static Self {
        static ALL: LazyLock<Vec<Quantiser>> = LazyLock::new(|| (0..=COARSEST).map(Quantiser::new).collect());
        &ALL[usize::from(number)]
    }

    fn new(number: u8) -> Self {
        let odd_frequencies = ZIGZAG.map(|place| place % 2 + place / 4 % 2);
        let scales = odd_frequencies.map(|odd| LEVEL_SCALES[usize::from(number % 6)][odd] << (number / 6));
        // The transforms are not normalised: there and back has one gain, and the forward one another.
        let step = |at: usize| scales[at] as f32 * [16.0, 20.0, 25.0][odd_frequencies[at]] / 64.0;
        Self {
            number,
            scales,
            inverse_steps: std::array::from_fn(|at| 1.0 / step(at)),
            weights: std::array::from_fn(|at| step(at) * step(at) / [16.0, 40.0, 100.0][odd_frequencies[at]]),
            bit_cost: 0.85 * libm::exp2f((f32::from(number) - 12.0) / 3.0),
        }
    }

    /// A block's coefficients in levels, not yet rounded.
    #[inline]
    pub fn exact_levels(&self, coefficients: &Coefficients) -> [f32; 16] {
        std::array::from_fn(|at| coefficients[ZIGZAG[at]] as f32 * self.inverse_steps[at])
    }

    #[inline]
    pub fn decode(&self, levels: &[i16; 16]) -> Coefficients {
        let mut coefficients = [0; 16];
        (0..16).for_each(|at| coefficients[ZIGZAG[at]] = i32::from(levels[at]) * self.scales[at]);
        coefficients
    }

    /// Scales the mean of a block of luma, once the means have been transformed back.
    pub fn decode_luma_mean(&self, mean: i32) -> i32 {
        (mean * self.scales[0] + 2) >> 2
    }

    pub fn decode_chroma_mean(&self, mean: i32) -> i32 {
        (mean * self.scales[0]) >> 1
    }
}

/// The quantiser of a macroblock's chroma.
#[inline]
pub fn of_chroma(luma: u8) -> u8 {
    let number = luma.saturating_sub(CHROMA_FINER);
    number.checked_sub(30).map_or(number, |over| CHROMA_QUANTISERS[usize::from(over)])
}

/// What some levels are chosen by.
#[derive(Clone, Copy)]
pub struct LevelChooser<'a> {
    pub odds: &'a BinOdds,
    pub contexts: BlockContexts,
    /// The squared error that a bit is worth.
    pub bit_cost: f32,
}

impl LevelChooser<'_> {
    /// Fills in `levels`, which must be zeros. Gives the error that they remove, less the cost of their bits.
    pub fn choose(&self, exact: &[f32], weights: &[f32], levels: &mut [i16]) -> f32 {
        /// A block that has levels must say so.
        const FLAG_BITS: f32 = 1.0;
        let Some(last) = exact.iter().rposition(|exact| exact.abs() > 0.55) else { return 0.0 };
        let Self { odds, contexts, bit_cost } = *self;
        // Nothing is said of the final place.
        let flag = |first: usize, at: usize, bin: bool| {
            if at + 1 < exact.len() { bit_cost * odds.bits(first + at, bin) } else { 0.0 }
        };
        let mut gains = [0.0; 16];
        let mut seen = SizesSeen::default();
        for at in (0..=last).rev() {
            let wanted = exact[at].abs();
            let nearest = (wanted + 0.5) as u32;
            let mut best = 0;
            gains[at] = -flag(contexts.is_significant, at, false);
            for size in nearest.saturating_sub(1).max(1)..=nearest {
                let mut meter = BitMeter { odds, bits: 1.0 };
                seen.write(size, contexts, &mut meter);
                let flags = flag(contexts.is_significant, at, true) + flag(contexts.is_last, at, false);
                let gain = weights[at] * size as f32 * (2.0 * wanted - size as f32) - bit_cost * meter.bits - flags;
                if gain > gains[at] {
                    gains[at] = gain;
                    best = size;
                }
            }
            seen.see(best);
            levels[at] = if exact[at] < 0.0 { -(best as i16) } else { best as i16 };
        }
        // Ending the block sooner saves the flags of the zeros before its last level too.
        let mut best = (0.0, 0);
        let mut sum = -bit_cost * FLAG_BITS;
        for at in 0..=last {
            sum += gains[at];
            if levels[at] != 0 {
                let gain = sum + flag(contexts.is_last, at, false) - flag(contexts.is_last, at, true);
                best = if gain > best.0 { (gain, at + 1) } else { best };
            }
        }
        levels[best.1..].fill(0);
        best.0
    }
}
