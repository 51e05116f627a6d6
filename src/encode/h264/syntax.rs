//! Spells a macroblock as bins, each in the context that clause 9.3.3.1 gives it.

use super::cabac::BinSink;
use super::headers::zigzag;
use super::macroblock::{AdjacentMacroblocks, BLOCK_ORDER, Macroblock, MacroblockLevels, Partition, Prediction};

// The first context of each part of the syntax.
const KEY_TYPE: usize = 3;
const SKIP: usize = 11;
const INTER_TYPE: usize = 14;
const INTRA_TYPE: usize = 17;
const QUARTER_TYPE: usize = 21;
const VECTOR_ERRORS: [usize; 2] = [40, 47];
const QUANTISER_STEP: usize = 60;
const CHROMA_MODE: usize = 64;
const IS_LIKELY_MODE: usize = 68;
const OTHER_MODE: usize = 69;
const LUMA_PATTERN: usize = 73;
const CHROMA_PATTERN: usize = 77;

/// The first contexts of one kind of block.
#[derive(Clone, Copy)]
pub struct BlockContexts {
    is_coded: usize,
    pub is_significant: usize,
    pub is_last: usize,
    size: usize,
    /// How many larger levels its contexts tell apart.
    most_larger: usize,
}

impl BlockContexts {
    pub const LUMA_MEANS: Self = Self::new([0, 0, 0], 4);
    pub const LUMA_DETAIL: Self = Self::new([4, 15, 10], 4);
    pub const LUMA: Self = Self::new([8, 29, 20], 4);
    pub const CHROMA_MEANS: Self = Self::new([12, 44, 30], 3);
    pub const CHROMA_DETAIL: Self = Self::new([16, 47, 39], 4);

    const fn new([coded, place, size]: [usize; 3], most_larger: usize) -> Self {
        Self { is_coded: 85 + coded, is_significant: 105 + place, is_last: 166 + place, size: 227 + size, most_larger }
    }
}

/// The sizes of a block's levels so far, which are written from the last to the first.
#[derive(Clone, Copy, Default)]
pub struct SizesSeen {
    ones: usize,
    larger: usize,
}

impl SizesSeen {
    #[inline(always)]
    pub fn write(self, size: u32, contexts: BlockContexts, sink: &mut impl BinSink) {
        const MOST_UNARY: u32 = 13;
        sink.put(contexts.size + if self.larger > 0 { 0 } else { 4.min(1 + self.ones) }, size > 1);
        if size > 1 {
            sink.put_unary(size - 2, MOST_UNARY, |_| contexts.size + 5 + self.larger.min(contexts.most_larger));
            if let Some(rest) = (size - 2).checked_sub(MOST_UNARY) {
                sink.put_exp_golomb(rest, 0);
            }
        }
    }

    #[inline(always)]
    pub fn see(&mut self, size: u32) {
        self.ones += usize::from(size == 1);
        self.larger += usize::from(size > 1);
    }
}

/// What the bins of a macroblock depend on.
#[derive(Clone, Copy)]
pub struct MacroblockSyntax<'a> {
    pub around: AdjacentMacroblocks<'a>,
    pub is_key: bool,
    pub last_quantiser: u8,
    /// Whether the macroblock before changed the quantiser.
    pub has_stepped: bool,
}

impl MacroblockSyntax<'_> {
    /// Of the macroblocks left and above.
    #[inline(always)]
    fn count(&self, weight_above: usize, holds: impl Fn(&Macroblock) -> bool) -> usize {
        usize::from(self.around.left.is_some_and(&holds))
            + weight_above * usize::from(self.around.above.is_some_and(&holds))
    }

    #[inline(always)]
    pub fn write_skip(&self, is_skipped: bool, sink: &mut impl BinSink) {
        sink.put(SKIP + self.count(1, |other| other.prediction != Prediction::Skip), is_skipped);
    }

    /// All but the levels.
    pub fn write_header(&self, own: &Macroblock, sink: &mut impl BinSink) {
        if !self.is_key {
            self.write_skip(own.prediction == Prediction::Skip, sink);
        }
        match own.prediction {
            Prediction::Skip => return,
            Prediction::Inter(partition) => self.write_motion(own, partition, sink),
            Prediction::Intra16(_) | Prediction::Intra4 => self.write_modes(own, sink),
        }
        if !own.is_intra16() {
            self.write_pattern(own, sink);
        }
        if own.has_levels() {
            let step = zigzag(i32::from(own.quantiser) - i32::from(self.last_quantiser));
            let context = |place: usize| if place == 0 { self.has_stepped.into() } else { 3.min(place + 1) };
            sink.put_unary(step, u32::MAX, |place| QUANTISER_STEP + context(place));
        }
    }

    fn write_motion(&self, own: &Macroblock, partition: Partition, sink: &mut impl BinSink) {
        const MOST_UNARY: u32 = 9;
        let is_halved = matches!(partition, Partition::TopAndBottom | Partition::LeftAndRight);
        sink.put(INTER_TYPE, false);
        sink.put(INTER_TYPE + 1, is_halved);
        sink.put(
            INTER_TYPE + 2 + usize::from(is_halved),
            matches!(partition, Partition::TopAndBottom | Partition::Quarters),
        );
        if partition == Partition::Quarters {
            (0..4).for_each(|_| sink.put(QUARTER_TYPE, true));
        }
        for part in partition.parts() {
            let beside = self.around.beside::<2>(own, part[0]);
            for (axis, first) in VECTOR_ERRORS.into_iter().enumerate() {
                let near: i16 = beside.iter().flatten().map(|(other, at)| other.vector_errors[*at][axis].abs()).sum();
                let start = usize::from(near > 2) + usize::from(near > 32);
                let error = own.vector_errors[part[0]][axis];
                let size = error.unsigned_abs().into();
                sink.put_unary(size, MOST_UNARY, |place| first + if place == 0 { start } else { 6.min(place + 2) });
                if let Some(rest) = size.checked_sub(MOST_UNARY) {
                    sink.put_exp_golomb(rest, 3);
                }
                if error != 0 {
                    sink.put_even(error < 0);
                }
            }
        }
    }

    fn write_modes(&self, own: &Macroblock, sink: &mut impl BinSink) {
        let (first, [luma, any_chroma, all_chroma, high, low]) = if self.is_key {
            (KEY_TYPE + self.count(1, Macroblock::is_intra16), [3, 4, 5, 6, 7].map(|step| KEY_TYPE + step))
        } else {
            sink.put(INTER_TYPE, true);
            (INTRA_TYPE, [1, 2, 2, 3, 3].map(|step| INTRA_TYPE + step))
        };
        sink.put(first, own.is_intra16());
        if let Prediction::Intra16(mode) = own.prediction {
            sink.put_no_end();
            sink.put(luma, own.coded_luma != 0);
            sink.put_unary(own.chroma_pattern().into(), 2, |place| [any_chroma, all_chroma][place]);
            sink.put(high, mode & 2 != 0);
            sink.put(low, mode & 1 != 0);
        } else {
            for block in BLOCK_ORDER {
                write_block_mode(own.block_modes[block], self.around.likely_mode(own, block), sink);
            }
        }
        let start = self.count(1, |other| other.chroma_mode != 0);
        sink.put_unary(own.chroma_mode.into(), 3, |place| CHROMA_MODE + if place == 0 { start } else { 3 });
    }

    fn write_pattern(&self, own: &Macroblock, sink: &mut impl BinSink) {
        for quarter in 0..4 {
            let [left, above] = self.around.beside::<2>(own, quarter);
            let is_empty = |side: Option<(&Macroblock, usize)>| side.is_some_and(|(other, at)| !other.has_quarter(at));
            sink.put(
                LUMA_PATTERN + usize::from(is_empty(left)) + 2 * usize::from(is_empty(above)),
                own.has_quarter(quarter),
            );
        }
        let context = |place: usize| 4 * place + self.count(2, |other| usize::from(other.chroma_pattern()) > place);
        sink.put_unary(own.chroma_pattern().into(), 2, |place| CHROMA_PATTERN + context(place));
    }

    pub fn write_levels(&self, own: &Macroblock, levels: &MacroblockLevels, sink: &mut impl BinSink) {
        let means = |plane: usize| self.coded_beside::<1>(own, 0, |other, _| other.coded_means[plane]);
        if own.is_intra16() {
            write_block(&levels.luma_means, BlockContexts::LUMA_MEANS, means(0), sink);
        }
        let (contexts, first) =
            if own.is_intra16() { (BlockContexts::LUMA_DETAIL, 1) } else { (BlockContexts::LUMA, 0) };
        for (_, &block) in BLOCK_ORDER.iter().enumerate().filter(|(turn, _)| own.has_quarter(turn / 4)) {
            let beside = self.coded_beside::<4>(own, block, |other, at| other.coded_luma >> at & 1 == 1);
            write_block(&levels.luma[block][first..], contexts, beside, sink);
        }
        if own.chroma_pattern() > 0 {
            for plane in 0..2 {
                write_block(&levels.chroma_means[plane], BlockContexts::CHROMA_MEANS, means(1 + plane), sink);
            }
        }
        if own.chroma_pattern() > 1 {
            for (plane, block) in (0..2).flat_map(|plane| (0..4).map(move |block| (plane, block))) {
                let beside = self.coded_beside::<2>(own, block, |other, at| other.coded_chroma[plane] >> at & 1 == 1);
                write_block(&levels.chroma[plane][block][1..], BlockContexts::CHROMA_DETAIL, beside, sink);
            }
        }
    }

    /// The context that says which of the blocks left of and above one have levels.
    #[inline(always)]
    fn coded_beside<const SIDE: usize>(
        &self,
        own: &Macroblock,
        block: usize,
        is_coded: impl Fn(&Macroblock, usize) -> bool,
    ) -> usize {
        let [left, above] = self.around.beside::<SIDE>(own, block);
        let flag = |side: Option<_>| usize::from(side.map_or(own.is_intra(), |(other, at)| is_coded(other, at)));
        flag(left) + 2 * flag(above)
    }
}

#[inline]
fn write_block_mode(mode: u8, likely: u8, sink: &mut impl BinSink) {
    sink.put(IS_LIKELY_MODE, mode == likely);
    if mode != likely {
        let other = mode - u8::from(mode > likely);
        (0..3).for_each(|bit| sink.put(OTHER_MODE, other >> bit & 1 == 1));
    }
}

fn write_block(levels: &[i16], contexts: BlockContexts, beside: usize, sink: &mut impl BinSink) {
    let last = levels.iter().rposition(|level| *level != 0);
    sink.put(contexts.is_coded + beside, last.is_some());
    let Some(last) = last else { return };
    // If the block gets as far as its final place, that must be the last level.
    for (place, level) in levels[..levels.len() - 1].iter().enumerate().take(last + 1) {
        sink.put(contexts.is_significant + place, *level != 0);
        if *level != 0 {
            sink.put(contexts.is_last + place, place == last);
        }
    }
    let mut seen = SizesSeen::default();
    for level in levels[..=last].iter().rev().filter(|level| **level != 0) {
        let size = level.unsigned_abs().into();
        seen.write(size, contexts, sink);
        sink.put_even(*level < 0);
        seen.see(size);
    }
}
