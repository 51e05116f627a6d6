//! Codes what a prediction leaves wrong in a macroblock, and decodes it again as a player will.

use super::cabac::BinOdds;
use super::macroblock::{BLOCK_ORDER, Macroblock, MacroblockLevels};
use super::quantiser::{self, LevelChooser, Quantiser};
use super::samples::{MacroblockSamples, Square, part_of, set_part, squared_error};
use super::syntax::BlockContexts;
use super::tables::ZIGZAG;
use super::transform::{add_inverse, forward, hadamard, small_hadamard};

/// No level is written in fewer bits, so a smaller error is not worth a transform.
const LEAST_BITS: f32 = 6.0;
/// About what a block takes to say that it has no levels, where others beside it have.
pub const EMPTY_BLOCK_BITS: f32 = 0.6;
/// A sample of chroma colours four pixels, but the eye minds it less.
const CHROMA_WEIGHT: f32 = 2.0;

/// One way to code a macroblock.
#[derive(Clone, Copy)]
pub struct Coding {
    pub macroblock: Macroblock,
    pub predicted: MacroblockSamples,
    pub levels: MacroblockLevels,
    /// The squared error that it leaves, plus what its bits are worth, as far as they have been counted.
    pub cost: f32,
}

impl Coding {
    pub fn new(macroblock: Macroblock, predicted: MacroblockSamples) -> Self {
        Self { macroblock, predicted, levels: MacroblockLevels::default(), cost: 0.0 }
    }

    /// What a player shows, before it deblocks.
    pub fn decode(&self) -> MacroblockSamples {
        let Self { macroblock: own, levels, .. } = self;
        let mut samples = self.predicted;
        if !own.has_levels() {
            return samples;
        }
        let luma = Quantiser::get(own.quantiser);
        let mut means = [0; 16];
        if own.coded_means[0] {
            (0..16).for_each(|at| means[ZIGZAG[at]] = levels.luma_means[at].into());
            means = hadamard(means).map(|mean| luma.decode_luma_mean(mean));
        }
        add_blocks(&mut samples.luma, &levels.luma, own.coded_luma, &means, luma);
        let chroma = Quantiser::get(quantiser::of_chroma(own.quantiser));
        for (plane, samples) in samples.chroma.iter_mut().enumerate() {
            let means =
                small_hadamard(levels.chroma_means[plane].map(i32::from)).map(|mean| chroma.decode_chroma_mean(mean));
            add_blocks(samples, &levels.chroma[plane], own.coded_chroma[plane].into(), &means, chroma);
        }
        samples
    }
}

fn add_blocks<const N: usize>(
    samples: &mut Square<N>,
    levels: &[[i16; 16]],
    coded: u16,
    means: &[i32],
    quantiser: &Quantiser,
) {
    for block in (0..levels.len()).filter(|block| coded >> block & 1 == 1 || means[*block] != 0) {
        let mut coefficients = quantiser.decode(&levels[block]);
        coefficients[0] += means[block];
        set_part(samples, block, &add_inverse(coefficients, part_of(samples, block)));
    }
}

/// A bit for each block that has levels.
fn coded_blocks(blocks: &[[i16; 16]]) -> u16 {
    blocks.iter().rev().fold(0, |coded, levels| coded << 1 | u16::from(*levels != [0; 16]))
}

/// Chooses the levels of one macroblock, for any prediction of it.
pub struct ResidualCoder<'a> {
    pub wanted: &'a MacroblockSamples,
    pub quantiser: &'a Quantiser,
    pub odds: &'a BinOdds,
}

impl ResidualCoder<'_> {
    fn chooser(&self, contexts: BlockContexts, weight: f32) -> LevelChooser<'_> {
        LevelChooser { odds: self.odds, contexts, bit_cost: self.quantiser.bit_cost / weight }
    }

    /// With no levels.
    pub fn error(&self, predicted: &MacroblockSamples) -> f32 {
        squared_error(&self.wanted.luma, &predicted.luma) + CHROMA_WEIGHT * self.chroma_error(predicted)
    }

    fn chroma_error(&self, predicted: &MacroblockSamples) -> f32 {
        (0..2).map(|plane| squared_error(&self.wanted.chroma[plane], &predicted.chroma[plane])).sum()
    }

    /// Fills in the levels of a 4 x 4 block of luma. Gives its error without them, and what they gain.
    #[inline]
    pub fn code_block(&self, block: usize, predicted: &Square<4>, levels: &mut [i16; 16]) -> [f32; 2] {
        let wanted = part_of(&self.wanted.luma, block);
        let error = squared_error(&wanted, predicted);
        if error < LEAST_BITS * self.quantiser.bit_cost {
            return [error, 0.0];
        }
        let exact = self.quantiser.exact_levels(&forward(&wanted, predicted));
        [error, self.chooser(BlockContexts::LUMA, 1.0).choose(&exact, &self.quantiser.weights, levels)]
    }

    pub fn code_luma(&self, coding: &mut Coding) {
        for blocks in BLOCK_ORDER.as_chunks::<4>().0 {
            let mut gain = -4.0 * EMPTY_BLOCK_BITS * self.quantiser.bit_cost;
            for &block in blocks {
                let [error, own] =
                    self.code_block(block, &part_of(&coding.predicted.luma, block), &mut coding.levels.luma[block]);
                coding.cost += error;
                gain += own;
            }
            if gain > 0.0 {
                coding.cost -= gain;
            } else {
                blocks.iter().for_each(|block| coding.levels.luma[*block] = [0; 16]);
            }
        }
        coding.macroblock.coded_luma = coded_blocks(&coding.levels.luma);
    }

    /// For a macroblock that is predicted as a whole from its neighbours, whose blocks' means go apart.
    pub fn code_luma_with_means(&self, coding: &mut Coding) {
        let Coding { macroblock, predicted, levels, cost } = coding;
        let mut means = [0; 16];
        let chooser = self.chooser(BlockContexts::LUMA_DETAIL, 1.0);
        let mut gain =
            code_detail(&self.wanted.luma, &predicted.luma, self.quantiser, chooser, &mut levels.luma, &mut means);
        if gain <= 0.0 {
            levels.luma = Default::default();
            gain = 0.0;
        }
        let means = hadamard(means);
        let exact = ZIGZAG.map(|at| means[at] as f32 * self.quantiser.inverse_steps[0] / 4.0);
        let weights = [self.quantiser.weights[0]; 16];
        gain += self.chooser(BlockContexts::LUMA_MEANS, 1.0).choose(&exact, &weights, &mut levels.luma_means);
        *cost += squared_error(&self.wanted.luma, &predicted.luma) - gain;
        macroblock.coded_luma = coded_blocks(&levels.luma);
        macroblock.coded_means[0] = levels.luma_means != [0; 16];
    }

    pub fn code_chroma(&self, coding: &mut Coding) {
        let Coding { macroblock, predicted, levels, cost } = coding;
        let error = CHROMA_WEIGHT * self.chroma_error(predicted);
        *cost += error;
        if error < LEAST_BITS * self.quantiser.bit_cost {
            return;
        }
        let quantiser = Quantiser::get(quantiser::of_chroma(self.quantiser.number));
        let mut detail_gain = 0.0;
        for plane in 0..2 {
            let mut means = [0; 4];
            let chooser = self.chooser(BlockContexts::CHROMA_DETAIL, CHROMA_WEIGHT);
            let [wanted, predicted] = [&self.wanted.chroma[plane], &predicted.chroma[plane]];
            detail_gain += code_detail(wanted, predicted, quantiser, chooser, &mut levels.chroma[plane], &mut means);
            let exact = small_hadamard(means).map(|mean| mean as f32 * quantiser.inverse_steps[0] / 2.0);
            let chooser = self.chooser(BlockContexts::CHROMA_MEANS, CHROMA_WEIGHT);
            *cost -=
                CHROMA_WEIGHT * chooser.choose(&exact, &[quantiser.weights[0]; 4], &mut levels.chroma_means[plane]);
            macroblock.coded_means[1 + plane] = levels.chroma_means[plane] != [0; 4];
        }
        if detail_gain > 0.0 {
            *cost -= CHROMA_WEIGHT * detail_gain;
            macroblock.coded_chroma = levels.chroma.map(|blocks| coded_blocks(&blocks) as u8);
        } else {
            levels.chroma = Default::default();
        }
    }
}

/// Fills in each block's mean, and its levels but the first. Gives what those gain, if all the blocks are written.
fn code_detail<const N: usize>(
    wanted: &Square<N>,
    predicted: &Square<N>,
    quantiser: &Quantiser,
    chooser: LevelChooser,
    levels: &mut [[i16; 16]],
    means: &mut [i32],
) -> f32 {
    let mut gain = -(levels.len() as f32) * EMPTY_BLOCK_BITS * chooser.bit_cost;
    for (block, (levels, mean)) in levels.iter_mut().zip(means).enumerate() {
        let [wanted, predicted] = [part_of(wanted, block), part_of(predicted, block)];
        let sum = |square: &Square<4>| square.as_flattened().iter().map(|sample| i32::from(*sample)).sum::<i32>();
        *mean = sum(&wanted) - sum(&predicted);
        if squared_error(&wanted, &predicted) - (*mean * *mean) as f32 / 16.0 >= LEAST_BITS * chooser.bit_cost {
            let exact = quantiser.exact_levels(&forward(&wanted, &predicted));
            gain += chooser.choose(&exact[1..], &quantiser.weights[1..], &mut levels[1..]);
        }
    }
    gain
}
