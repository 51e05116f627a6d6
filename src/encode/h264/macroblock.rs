//! How one macroblock of 16 x 16 pixels is coded, and what its neighbours predict of that.

/// Right and down, in quarters of a pixel.
pub type MotionVector = [i16; 2];

/// A macroblock's 4 x 4 blocks of luma, counted row by row, in the order that they are written: quarter by quarter.
pub const BLOCK_ORDER: [usize; 16] = [0, 1, 4, 5, 2, 3, 6, 7, 8, 9, 12, 13, 10, 11, 14, 15];
/// The 4 x 4 mode that predicts the mean of the neighbours.
pub const MEAN_MODE: u8 = 2;

/// Where a macroblock's prediction comes from.
#[derive(Clone, Copy, PartialEq)]
pub enum Prediction {
    /// The last picture, moved as its neighbours are, with no residual.
    Skip,
    Inter(Partition),
    /// Its neighbours in this picture, with one mode.
    Intra16(u8),
    /// The same, with a mode for each 4 x 4 block.
    Intra4,
}

/// How a macroblock is cut into parts that each have a motion vector.
#[derive(Clone, Copy, PartialEq)]
pub enum Partition {
    Whole,
    TopAndBottom,
    LeftAndRight,
    Quarters,
}

impl Partition {
    /// The coarsest that gives each quarter its vector.
    pub fn of([a, b, c, d]: [MotionVector; 4]) -> Self {
        match (a == b && c == d, a == c && b == d) {
            (true, true) => Self::Whole,
            (true, false) => Self::TopAndBottom,
            (false, true) => Self::LeftAndRight,
            (false, false) => Self::Quarters,
        }
    }

    /// The quarters of each part.
    pub const fn parts(self) -> &'static [&'static [usize]] {
        match self {
            Self::Whole => &[&[0, 1, 2, 3]],
            Self::TopAndBottom => &[&[0, 1], &[2, 3]],
            Self::LeftAndRight => &[&[0, 2], &[1, 3]],
            Self::Quarters => &[&[0], &[1], &[2], &[3]],
        }
    }
}

/// All that is written of a macroblock but its levels.
#[derive(Clone, Copy)]
pub struct Macroblock {
    pub prediction: Prediction,
    pub quantiser: u8,
    /// For each quarter, its vector, and how far that is from the predicted one.
    pub vectors: [MotionVector; 4],
    pub vector_errors: [MotionVector; 4],
    pub block_modes: [u8; 16],
    pub chroma_mode: u8,
    /// A bit for each 4 x 4 block that has levels, row by row: of luma, and of each chroma plane.
    pub coded_luma: u16,
    pub coded_chroma: [u8; 2],
    /// For each plane, whether the blocks' means have levels of their own.
    pub coded_means: [bool; 3],
}

impl Macroblock {
    /// One that shows what the last picture did.
    pub const STILL: Self = Self {
        prediction: Prediction::Skip,
        quantiser: 0,
        vectors: [[0; 2]; 4],
        vector_errors: [[0; 2]; 4],
        block_modes: [MEAN_MODE; 16],
        chroma_mode: 0,
        coded_luma: 0,
        coded_chroma: [0; 2],
        coded_means: [false; 3],
    };

    #[inline]
    pub fn is_intra(&self) -> bool {
        matches!(self.prediction, Prediction::Intra16(_) | Prediction::Intra4)
    }

    #[inline]
    pub fn is_intra16(&self) -> bool {
        matches!(self.prediction, Prediction::Intra16(_))
    }

    #[inline]
    pub fn is_still(&self) -> bool {
        !self.is_intra() && self.vectors == [[0; 2]; 4] && !self.has_levels()
    }

    /// Whether the blocks of a quarter are written.
    #[inline]
    pub fn has_quarter(&self, quarter: usize) -> bool {
        self.coded_luma & if self.is_intra16() { u16::MAX } else { 0x33 << BLOCK_ORDER[4 * quarter] } != 0
    }

    /// 0 if chroma has no levels, 1 if only its means have, and otherwise 2.
    #[inline]
    pub fn chroma_pattern(&self) -> u8 {
        if self.coded_chroma != [0; 2] { 2 } else { (self.coded_means[1] | self.coded_means[2]).into() }
    }

    /// Whether it states a quantiser. If not, it has that of the one before.
    #[inline]
    pub fn has_levels(&self) -> bool {
        self.is_intra16() || self.coded_luma != 0 || self.chroma_pattern() != 0
    }
}

/// Each block's levels, in the order that they are written. Where the means go apart, a block's first is unused.
#[derive(Clone, Copy, Default)]
pub struct MacroblockLevels {
    pub luma: [[i16; 16]; 16],
    pub luma_means: [i16; 16],
    pub chroma: [[[i16; 16]; 4]; 2],
    pub chroma_means: [[i16; 4]; 2],
}

/// The macroblocks around one that are in its slice.
#[derive(Clone, Copy)]
pub struct AdjacentMacroblocks<'a> {
    pub left: Option<&'a Macroblock>,
    pub above: Option<&'a Macroblock>,
    pub above_left: Option<&'a Macroblock>,
    pub above_right: Option<&'a Macroblock>,
}

impl<'a> AdjacentMacroblocks<'a> {
    /// Of the one that follows those that are `done`.
    #[inline]
    pub fn after(done: &'a [Macroblock], column: usize, columns: usize) -> Self {
        let back =
            |count: usize, is_there: bool| done.len().checked_sub(count).filter(|_| is_there).map(|at| &done[at]);
        Self {
            left: back(1, column > 0),
            above: back(columns, true),
            above_left: back(columns + 1, column > 0),
            above_right: back(columns - 1, column + 1 < columns),
        }
    }

    /// What lies left of and above a part of `own`, where a macroblock has `SIDE` parts a side.
    #[inline(always)]
    pub fn beside<'b, const SIDE: usize>(
        &self,
        own: &'b Macroblock,
        part: usize,
    ) -> [Option<(&'b Macroblock, usize)>; 2]
    where
        'a: 'b,
    {
        [
            if !part.is_multiple_of(SIDE) {
                Some((own, part - 1))
            } else {
                self.left.map(|left| (left, part + SIDE - 1))
            },
            if part >= SIDE {
                Some((own, part - SIDE))
            } else {
                self.above.map(|above| (above, part + SIDE * (SIDE - 1)))
            },
        ]
    }

    pub fn likely_mode(&self, own: &Macroblock, block: usize) -> u8 {
        match self.beside::<4>(own, block).map(|side| side.map(|(macroblock, block)| macroblock.block_modes[block])) {
            [Some(left), Some(above)] => left.min(above),
            _ => MEAN_MODE,
        }
    }

    #[inline]
    pub fn skip_vector(&self) -> MotionVector {
        let is_at_rest = |other: Option<&Macroblock>, quarter: usize| {
            other.is_none_or(|other| !other.is_intra() && other.vectors[quarter] == [0; 2])
        };
        if is_at_rest(self.left, 1) || is_at_rest(self.above, 2) {
            return [0; 2];
        }
        self.likely_vector(&Macroblock::STILL, Partition::Whole, 0)
    }

    /// For the part that starts at a quarter, by clause 8.4.1.3. The earlier quarters of `own` must have their vectors.
    pub fn likely_vector(&self, own: &Macroblock, partition: Partition, quarter: usize) -> MotionVector {
        let is_wide = matches!(partition, Partition::Whole | Partition::TopAndBottom);
        let [left, above] = self.beside::<2>(own, quarter);
        let (above_right, above_left) = match (quarter, is_wide) {
            (0, false) => (self.above.zip(Some(3)), self.above_left.zip(Some(3))),
            (0, true) => (self.above_right.zip(Some(2)), self.above_left.zip(Some(3))),
            (1, _) => (self.above_right.zip(Some(2)), self.above.zip(Some(2))),
            (2, false) => (Some((own, 1)), None),
            (2, true) => (None, self.left.zip(Some(1))),
            _ => (None, Some((own, 0))),
        };
        let vector = |side: Option<(&Macroblock, usize)>| {
            side.filter(|(other, _)| !other.is_intra()).map(|(other, quarter)| other.vectors[quarter])
        };
        let [a, b, c] = [vector(left), vector(above), vector(above_right.or(above_left))];
        let favourite = match (partition, quarter) {
            (Partition::TopAndBottom, 0) => b,
            (Partition::TopAndBottom, _) | (Partition::LeftAndRight, 0) => a,
            (Partition::LeftAndRight, _) => c,
            _ => None,
        };
        favourite.unwrap_or_else(|| match (a, b, c) {
            (Some(only), None, None) | (None, Some(only), None) | (None, None, Some(only)) => only,
            _ => {
                let [a, b, c] = [a, b, c].map(Option::unwrap_or_default);
                [0, 1].map(|axis| c[axis].clamp(a[axis].min(b[axis]), a[axis].max(b[axis])))
            }
        })
    }

    /// A macroblock with these vectors and no levels.
    pub fn moved_by(&self, vectors: [MotionVector; 4]) -> Macroblock {
        let partition = Partition::of(vectors);
        let mut own = Macroblock { prediction: Prediction::Inter(partition), vectors, ..Macroblock::STILL };
        for part in partition.parts() {
            let likely = self.likely_vector(&own, partition, part[0]);
            let error = [0, 1].map(|axis| vectors[part[0]][axis] - likely[axis]);
            part.iter().for_each(|quarter| own.vector_errors[*quarter] = error);
        }
        own
    }
}
