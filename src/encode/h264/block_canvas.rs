//! Predicts each 4 x 4 block of a macroblock from the samples around it, in one of nine directions, by clause 8.3.1.

use super::intra::{Border, mean};
use super::macroblock::MEAN_MODE;
use super::samples::{Square, write_square};

/// A macroblock's luma as its blocks are decoded, with the row above it and the column on its left.
pub struct BlockCanvas {
    samples: [u8; 17 * Self::STRIDE],
    has_left: bool,
    has_above: bool,
    has_above_right: bool,
}

impl BlockCanvas {
    const STRIDE: usize = 24;

    /// `beyond` starts the row above the next macroblock, if that has been decoded.
    pub fn new(Border { left, above, corner }: Border<16>, beyond: Option<[u8; 4]>) -> Self {
        let mut samples = [corner; _];
        samples[1..17].copy_from_slice(&above.unwrap_or_default());
        (1..).zip(left.unwrap_or_default()).for_each(|(y, sample)| samples[y * Self::STRIDE] = sample);
        samples[17..21].copy_from_slice(&beyond.unwrap_or_default());
        Self { samples, has_left: left.is_some(), has_above: above.is_some(), has_above_right: beyond.is_some() }
    }

    pub fn predictions(&self, block: usize) -> BlockPredictions {
        /// A bit for each block below the first row whose neighbour above and to the right comes before it.
        const AFTER_ABOVE_RIGHT: u16 = 0b0101_0111_0101_0000;
        let [x, y] = [1 + 4 * (block % 4), 1 + 4 * (block / 4)];
        let Border { left, above, corner } = Border::read(&self.samples, Self::STRIDE, [x, y]);
        let has_beyond = match block {
            0..3 => self.has_above,
            3 => self.has_above_right,
            _ => AFTER_ABOVE_RIGHT >> block & 1 == 1,
        };
        let beyond = self.samples[(y - 1) * Self::STRIDE + x + 4..].first_chunk().copied().filter(|_| has_beyond);
        let border = Border {
            left: left.filter(|_| x > 1 || self.has_left),
            above: above.filter(|_| y > 1 || self.has_above),
            corner,
        };
        BlockPredictions::new(border, beyond)
    }

    pub fn set(&mut self, block: usize, square: &Square<4>) {
        write_square(
            square,
            &mut self.samples[(1 + 4 * (block / 4)) * Self::STRIDE + 1 + 4 * (block % 4)..],
            Self::STRIDE,
        );
    }
}

/// The samples around a 4 x 4 block as one line: up its left side, through its corner, and along twice its width.
/// The ends are repeated, so that a filter can run over them.
const LINE: usize = 18;
const CORNER: usize = 7;

/// The nine predictions of a 4 x 4 block.
pub struct BlockPredictions {
    /// The line, its means of two, its smoothed samples, and the mean of the two sides.
    values: [u8; 64],
    has_left: bool,
    has_above: bool,
}

impl BlockPredictions {
    /// `beyond` is what lies above the block on its right, if that has been decoded.
    fn new(border: Border<4>, beyond: Option<[u8; 4]>) -> Self {
        let [a, b, c, d] = border.left.unwrap_or_default();
        let [e, f, g, h] = border.above.unwrap_or_default();
        let [i, j, k, l] = beyond.unwrap_or([h; 4]);
        let line = [d, d, d, d, c, b, a, border.corner, e, f, g, h, i, j, k, l, l, l].map(u16::from);
        let mut values = [mean(border.left.as_ref(), border.above.as_ref()); 64];
        for at in 1..LINE - 1 {
            values[at] = line[at] as u8;
            values[LINE + at] = ((line[at] + line[at + 1] + 1) >> 1) as u8;
            values[2 * LINE + at] = ((line[at - 1] + 2 * line[at] + line[at + 1] + 2) >> 2) as u8;
        }
        Self { values, has_left: border.left.is_some(), has_above: border.above.is_some() }
    }

    /// There is none if the mode needs a side that is missing.
    #[inline(always)]
    pub fn get(&self, mode: u8) -> Option<Square<4>> {
        let is_possible = match mode {
            MEAN_MODE => true,
            0 | 3 | 7 => self.has_above,
            1 | 8 => self.has_left,
            _ => self.has_above && self.has_left,
        };
        let mut square = [[0; 4]; 4];
        for (sample, source) in square.as_flattened_mut().iter_mut().zip(SOURCES[usize::from(mode)]) {
            *sample = self.values[usize::from(source) % 64];
        }
        is_possible.then_some(square)
    }
}

/// For each mode and sample, which of the values it takes.
const SOURCES: [[u8; 16]; 9] = {
    let mut sources = [[0; 16]; 9];
    let mut place = 0;
    while place < 9 * 16 {
        sources[place / 16][place % 16] = source(place / 16, place as i32 % 4, place as i32 / 4 % 4) as u8;
        place += 1;
    }
    sources
};

const fn source(mode: usize, x: i32, y: i32) -> i32 {
    const PLAIN: i32 = CORNER as i32;
    const BETWEEN: i32 = PLAIN + LINE as i32;
    const SMOOTH: i32 = BETWEEN + LINE as i32;
    match mode {
        // Downwards, rightwards, the mean, and the two diagonals.
        0 => PLAIN + x + 1,
        1 => PLAIN - y - 1,
        2 => 0,
        3 => SMOOTH + x + y + 2,
        4 => SMOOTH + x - y,
        // Down and a little right; right and a little down.
        5 if 2 * x - y < -1 => SMOOTH + 1 - y,
        5 => (if y % 2 == 0 { BETWEEN } else { SMOOTH }) + x - y / 2,
        6 if 2 * y - x < -1 => SMOOTH + x - 1,
        6 => (if x % 2 == 0 { BETWEEN - 1 } else { SMOOTH }) + x / 2 - y,
        // Down and a little left; right and a little up.
        7 => (if y % 2 == 0 { BETWEEN } else { SMOOTH + 1 }) + x + y / 2 + 1,
        _ => (if x % 2 == 0 { BETWEEN } else { SMOOTH }) - y - x / 2 - 2,
    }
}
