//! The 4 x 4 transforms of H.264, which are exact in whole numbers.

use super::samples::Square;

/// A block's frequencies, row by row.
pub type Coefficients = [i32; 16];

/// Applies a transform of four numbers to each row, and then to each column.
#[inline(always)]
fn both_ways(mut block: Coefficients, transform: impl Fn([i32; 4]) -> [i32; 4]) -> Coefficients {
    for row in block.as_chunks_mut().0 {
        *row = transform(*row);
    }
    for x in 0..4 {
        [block[x], block[4 + x], block[8 + x], block[12 + x]] =
            transform([block[x], block[4 + x], block[8 + x], block[12 + x]]);
    }
    block
}

/// Of what a prediction leaves wrong.
#[inline]
pub fn forward(wanted: &Square<4>, predicted: &Square<4>) -> Coefficients {
    let errors =
        std::array::from_fn(|at| i32::from(wanted.as_flattened()[at]) - i32::from(predicted.as_flattened()[at]));
    both_ways(errors, |[a, b, c, d]| [a + b + c + d, 2 * (a - d) + (b - c), (a + d) - (b + c), (a - d) - 2 * (b - c)])
}

/// Adds a residual to its prediction.
#[inline]
pub fn add_inverse(coefficients: Coefficients, mut samples: Square<4>) -> Square<4> {
    let residual = both_ways(coefficients, |[a, b, c, d]| {
        let [outer, inner] = [b + (d >> 1), (b >> 1) - d];
        [a + c + outer, a - c + inner, a - c - inner, a + c - outer]
    });
    for (sample, residual) in samples.as_flattened_mut().iter_mut().zip(residual) {
        *sample = (i32::from(*sample) + ((residual + 32) >> 6)).clamp(0, 255) as u8;
    }
    samples
}

/// For the means of a macroblock's sixteen blocks. But for a factor, it is its own inverse.
pub fn hadamard(means: Coefficients) -> Coefficients {
    both_ways(means, |[a, b, c, d]| [a + b + c + d, a + b - c - d, a - b - c + d, a - b + c - d])
}

/// The same for the four of a chroma plane.
pub fn small_hadamard([a, b, c, d]: [i32; 4]) -> [i32; 4] {
    [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d]
}
