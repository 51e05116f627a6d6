//! Chooses how to code a macroblock: of the ways that look promising, the one with the least error for its bits.

use super::block_canvas::BlockCanvas;
use super::cabac::BitMeter;
use super::intra::{Border, CHROMA_MODES, LUMA_MODES};
use super::macroblock::{BLOCK_ORDER, Macroblock, MotionVector, Partition, Prediction};
use super::reference::{ReferencePicture, quarter_corner};
use super::residual::{Coding, EMPTY_BLOCK_BITS, ResidualCoder};
use super::samples::{MacroblockSamples, absolute_error, part_of, set_part};
use super::search::{FoundVector, VectorSearch, is_within, vector_bits};
use super::syntax::MacroblockSyntax;
use super::transform::add_inverse;

// The bits that a macroblock must be worth for each next step to be tried.
const BITS_TO_SEARCH: f32 = 24.0;
const BITS_TO_PARTITION: u32 = 80;
const BITS_TO_TRY_INTRA: f32 = 40.0;
const BITS_TO_TRY_BLOCKS: f32 = 24.0;
/// Intra prediction is given up when its absolute error is this many times that of motion: as a whole, and by blocks.
const WHOLE_LEEWAY: f32 = 1.2;
const BLOCKS_LEEWAY: f32 = 0.8;

/// One macroblock, and all that the choice depends on.
pub struct CodingChoice<'a> {
    pub syntax: MacroblockSyntax<'a>,
    pub coder: ResidualCoder<'a>,
    pub reference: &'a ReferencePicture,
    /// Its column and row in the picture.
    pub at: [usize; 2],
    /// The slice's planes as far as they have been decoded, their width in macroblocks, and its row in them.
    pub decoded: [&'a [u8]; 3],
    pub columns: usize,
    pub row_in_slice: usize,
    /// How it, and those right of it and below it, moved in the last picture.
    pub earlier_vectors: [[MotionVector; 4]; 3],
}

impl CodingChoice<'_> {
    /// For one whose pixels have not changed, but whose neighbours would drag it along if it were skipped.
    pub fn stay(&self) -> Coding {
        let still = self.without_levels(self.syntax.around.moved_by([[0; 2]; 4]));
        self.skipped().filter(|skipped| skipped.cost < still.cost).unwrap_or(still)
    }

    pub fn best(&self) -> Coding {
        if self.syntax.is_key {
            return self.intra(f32::MAX).expect("some mode is always possible");
        }
        let bit_cost = self.coder.quantiser.bit_cost;
        let mut best = self.skipped().unwrap_or_else(|| self.stay());
        if best.cost < BITS_TO_SEARCH * bit_cost {
            return best;
        }
        let whole = self.search_whole();
        let parts = (whole.cost > BITS_TO_PARTITION * self.absolute_bit_cost()).then(|| self.search_parts(whole));
        keep_better(&mut best, self.moved(parts.flatten().unwrap_or([whole.vector; 4])));
        if best.cost > BITS_TO_TRY_INTRA * bit_cost {
            let limit = absolute_error(&self.coder.wanted.luma, &best.predicted.luma) as f32;
            if let Some(intra) = self.intra(limit + 16.0 * self.absolute_bit_cost() as f32) {
                keep_better(&mut best, intra);
            }
        }
        best
    }

    /// The absolute error that a bit is worth.
    fn absolute_bit_cost(&self) -> u32 {
        (self.coder.quantiser.bit_cost.sqrt() / 2.0 + 1.0) as u32
    }

    fn add_header_cost(&self, coding: &mut Coding) {
        coding.macroblock.quantiser = self.coder.quantiser.number;
        let mut meter = BitMeter { odds: self.coder.odds, bits: 0.0 };
        self.syntax.write_header(&coding.macroblock, &mut meter);
        coding.cost += meter.bits * self.coder.quantiser.bit_cost;
    }

    fn without_levels(&self, macroblock: Macroblock) -> Coding {
        let mut coding = Coding::new(macroblock, self.reference.moved(self.at, macroblock.vectors));
        coding.cost = self.coder.error(&coding.predicted);
        self.add_header_cost(&mut coding);
        coding
    }

    fn skipped(&self) -> Option<Coding> {
        let vector = self.syntax.around.skip_vector();
        is_within(vector, self.reference.reach(self.at))
            .then(|| self.without_levels(Macroblock { vectors: [vector; 4], ..Macroblock::STILL }))
    }

    fn moved(&self, vectors: [MotionVector; 4]) -> Coding {
        let mut coding = Coding::new(self.syntax.around.moved_by(vectors), self.reference.moved(self.at, vectors));
        self.coder.code_luma(&mut coding);
        self.coder.code_chroma(&mut coding);
        self.add_header_cost(&mut coding);
        coding
    }

    /// For the whole macroblock, or for a quarter.
    fn search<const N: usize, const HALF: usize>(
        &self,
        quarter: usize,
        likely: MotionVector,
    ) -> VectorSearch<'_, N, HALF> {
        let MacroblockSamples { luma, chroma: [blue, red] } = self.coder.wanted;
        VectorSearch {
            reference: self.reference,
            luma: part_of(luma, quarter),
            chroma: [part_of(blue, quarter), part_of(red, quarter)],
            corner: quarter_corner(self.at, quarter),
            reach: self.reference.reach(self.at),
            likely,
            bit_cost: self.absolute_bit_cost(),
        }
    }

    fn search_whole(&self) -> FoundVector {
        let around = self.syntax.around;
        let likely = around.likely_vector(&Macroblock::STILL, Partition::Whole, 0);
        let of = |other: Option<&Macroblock>, quarter: usize| other.map_or([0; 2], |other| other.vectors[quarter]);
        let [own, right, below] = self.earlier_vectors;
        let guesses = [
            likely,
            [0; 2],
            of(around.left, 1),
            of(around.above, 2),
            of(around.above_right, 2),
            own[0],
            own[3],
            right[0],
            below[0],
        ];
        self.search::<16, 8>(0, likely).best(&guesses)
    }

    /// A vector for each quarter, if that looks better than one for all.
    fn search_parts(&self, whole: FoundVector) -> Option<[MotionVector; 4]> {
        let around = self.syntax.around;
        let mut own = Macroblock::STILL;
        let searches: [VectorSearch<8, 4>; 4] = std::array::from_fn(|quarter| {
            let search = self.search(quarter, around.likely_vector(&own, Partition::Quarters, quarter));
            let [left, above] =
                around.beside::<2>(&own, quarter).map(|side| side.map_or([0; 2], |(other, at)| other.vectors[at]));
            let guesses = [search.likely, whole.vector, [0; 2], left, above, self.earlier_vectors[0][quarter]];
            own.vectors[quarter] = search.best(&guesses).vector;
            VectorSearch { bit_cost: 0, ..search }
        });
        // Each part of a partition takes whichever vector of its quarters suits it best.
        let mut errors = [[None; 4]; 4];
        let mut error = |quarter: usize, source: usize| {
            *errors[quarter][source].get_or_insert_with(|| {
                let mut found = FoundVector { cost: u32::MAX, ..whole };
                searches[quarter].try_vector::<true>(own.vectors[source], &mut found);
                found.cost
            })
        };
        let bit_cost = self.absolute_bit_cost();
        let mut best = (whole.cost, [whole.vector; 4]);
        for partition in [Partition::TopAndBottom, Partition::LeftAndRight, Partition::Quarters] {
            let mut trial = Macroblock::STILL;
            let mut cost = 0;
            for &part in partition.parts() {
                let likely = around.likely_vector(&trial, partition, part[0]);
                let costs = part.iter().map(|&source| {
                    let errors: u32 = part.iter().map(|quarter| error(*quarter, source)).sum();
                    (errors + bit_cost * (1 + vector_bits(own.vectors[source], likely)), own.vectors[source])
                });
                let (part_cost, vector) = costs.min()?;
                part.iter().for_each(|quarter| trial.vectors[*quarter] = vector);
                cost += part_cost;
            }
            best = best.min((cost, trial.vectors));
        }
        (best.1 != [whole.vector; 4]).then_some(best.1)
    }

    fn border<const N: usize>(&self, plane: usize) -> Border<N> {
        Border::read(self.decoded[plane], N * self.columns, [N * self.at[0], N * self.row_in_slice])
    }

    /// There is none unless its luma can be predicted about as well as `rival_error`.
    fn intra(&self, rival_error: f32) -> Option<Coding> {
        let wanted = self.coder.wanted;
        let border = self.border(0);
        let lumas = (0..).zip(LUMA_MODES).filter_map(|(number, mode)| Some((number, border.predict(mode)?)));
        let (mode, luma) = lumas.min_by_key(|(_, luma)| absolute_error(&wanted.luma, luma))?;
        let error = absolute_error(&wanted.luma, &luma) as f32;
        if error > WHOLE_LEEWAY * rival_error {
            return None;
        }
        let [blue, red] = [self.border(1), self.border(2)];
        let chromas = (0..)
            .zip(CHROMA_MODES)
            .filter_map(|(number, mode)| Some((number, [blue.predict(mode)?, red.predict(mode)?])));
        let (chroma_mode, chroma) = chromas.min_by_key(|(number, chroma)| {
            let errors = absolute_error(&wanted.chroma[0], &chroma[0]) + absolute_error(&wanted.chroma[1], &chroma[1]);
            errors + u32::from(*number) * self.absolute_bit_cost()
        })?;
        let macroblock = Macroblock { prediction: Prediction::Intra16(mode), chroma_mode, ..Macroblock::STILL };
        let mut whole = Coding::new(macroblock, MacroblockSamples { luma, chroma });
        self.coder.code_chroma(&mut whole);
        let mut blocks = whole;
        self.coder.code_luma_with_means(&mut whole);
        self.add_header_cost(&mut whole);
        let luma_bits = (whole.cost - blocks.cost) / self.coder.quantiser.bit_cost;
        if luma_bits > BITS_TO_TRY_BLOCKS && self.predict_blocks(&mut blocks, BLOCKS_LEEWAY * rival_error) {
            self.add_header_cost(&mut blocks);
            keep_better(&mut whole, blocks);
        }
        Some(whole)
    }

    /// Predicts and codes each 4 x 4 block from those before it. It gives up when their error passes the limit.
    fn predict_blocks(&self, coding: &mut Coding, limit: f32) -> bool {
        let Coding { macroblock: own, predicted, levels, cost } = coding;
        own.prediction = Prediction::Intra4;
        let beyond = self.syntax.around.above_right.and_then(|_| {
            let start = 16 * ((16 * self.row_in_slice - 1) * self.columns + self.at[0] + 1);
            self.decoded[0][start..].first_chunk().copied()
        });
        let mut canvas = BlockCanvas::new(self.border(0), beyond);
        let bit_cost = self.absolute_bit_cost();
        let mut total = 0;
        for block in BLOCK_ORDER {
            let wanted = part_of(&self.coder.wanted.luma, block);
            let predictions = canvas.predictions(block);
            let likely = self.syntax.around.likely_mode(own, block);
            let mut best = (u32::MAX, 0, [[0; 4]; 4]);
            for mode in std::iter::once(likely).chain((0..9).filter(|mode| *mode != likely)) {
                let bits = if mode == likely { 0 } else { 3 * bit_cost };
                if bits < best.0
                    && let Some(square) = predictions.get(mode)
                {
                    let error = absolute_error(&wanted, &square) + bits;
                    best = if error < best.0 { (error, mode, square) } else { best };
                }
            }
            let (error, mode, square) = best;
            total += error;
            if total as f32 > limit {
                return false;
            }
            own.block_modes[block] = mode;
            set_part(&mut predicted.luma, block, &square);
            let [error, gain] = self.coder.code_block(block, &square, &mut levels.luma[block]);
            *cost += error - gain + EMPTY_BLOCK_BITS * self.coder.quantiser.bit_cost;
            own.coded_luma |= u16::from(gain > 0.0) << block;
            let residual = (gain > 0.0).then(|| self.coder.quantiser.decode(&levels.luma[block]));
            canvas.set(block, &residual.map_or(square, |residual| add_inverse(residual, square)));
        }
        true
    }
}

fn keep_better(best: &mut Coding, other: Coding) {
    if other.cost < best.cost {
        *best = other;
    }
}
