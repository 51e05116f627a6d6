//! Four cosines at once, with the same bits as `libm::cos` and none of its branches.
//!
//! The method and its constants are fdlibm's: Copyright (C) 1993 by Sun Microsystems, Inc. All rights reserved.
//! Permission to use, copy, modify, and distribute this software is freely granted, provided that this notice is preserved.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;

/// From each of these angles on, one more quarter turn is taken off.
const OCTANTS: [f64; 2] = [f64::from_bits(0x3fe9_21fc << 32), f64::from_bits(0x4002_d97d << 32)];
/// The first 33 bits of π/2, and the rest.
const QUARTER_TURN: [f64; 2] = [1.5707963267341256, 6.077100506506192e-11];
/// An angle this near to a quarter or a half turn needs more bits of π than those.
const TOO_NEAR: f64 = 1e-5;

const SINE_TERMS: [f64; 6] = [
    -0.16666666666666632,
    0.00833333333332249,
    -0.0001984126982985795,
    2.7557313707070068e-06,
    -2.5050760253406863e-08,
    1.58969099521155e-10,
];
const COSINE_TERMS: [f64; 6] = [
    0.0416666666666666,
    -0.001388888888887411,
    2.480158728947673e-05,
    -2.7557314351390663e-07,
    2.087572321298175e-09,
    -1.1359647557788195e-11,
];

/// The angles are from 0 to π, or NaN.
#[inline(always)]
pub fn cosines<S: Simd>(simd: S, angles: f64x4<S>) -> f64x4<S> {
    let zero = f64x4::splat(simd, 0.0);
    let is_turned = angles.simd_ge(OCTANTS[0]);
    let is_half_turned = angles.simd_ge(OCTANTS[1]);
    let quarters = is_half_turned.select(zero + 2.0, is_turned.select(zero + 1.0, zero));
    let rough = angles - quarters * QUARTER_TURN[0];
    let rest = rough - quarters * QUARTER_TURN[1];
    let tail = (rough - rest) - quarters * QUARTER_TURN[1];
    if (is_turned & rest.abs().simd_lt(TOO_NEAR)).any_true() {
        return f64x4::from_slice(simd, &<[f64; 4]>::from(angles).map(libm::cos));
    }
    let cosine = small_cosine(simd, rest, tail);
    is_half_turned.select(-cosine, is_turned.select(-small_sine(rest, tail), cosine))
}

/// Of `x + tail`, which is within π/4 of 0.
#[inline(always)]
fn small_sine<S: Simd>(x: f64x4<S>, tail: f64x4<S>) -> f64x4<S> {
    let [s1, s2, s3, s4, s5, s6] = SINE_TERMS;
    let square = x * x;
    let cube = square * x;
    let series = square * (square * s4 + s3) + s2 + square * (square * square) * (square * s6 + s5);
    x - ((square * (tail * 0.5 - cube * series) - tail) - cube * s1)
}

/// Of `x + tail`, which is within π/4 of 0.
#[inline(always)]
fn small_cosine<S: Simd>(simd: S, x: f64x4<S>, tail: f64x4<S>) -> f64x4<S> {
    let [c1, c2, c3, c4, c5, c6] = COSINE_TERMS;
    let one = f64x4::splat(simd, 1.0);
    let square = x * x;
    let fourth = square * square;
    let series = square * (square * (square * c3 + c2) + c1) + fourth * fourth * (square * (square * c6 + c5) + c4);
    let rough = one - square * 0.5;
    rough + (((one - rough) - square * 0.5) + (square * series - x * tail))
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use fearless_simd::{Level, dispatch};

    use super::*;

    #[test]
    fn each_cosine_has_the_bits_of_libm() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut angles: Vec<_> = (0..200_000).map(|_| random.f64() * PI).collect();
        for seam in [0.0, OCTANTS[0], PI / 2.0, OCTANTS[1], PI] {
            for power in 0..60 {
                let gap = libm::ldexp(1.0 + random.f64(), -power);
                angles.extend([seam - gap, seam, seam + gap].map(|angle| angle.clamp(0.0, PI)));
            }
        }
        for level in [Level::new(), Level::fallback()] {
            for angle in &angles {
                let cosine = dispatch!(level, simd => cosines(simd, f64x4::splat(simd, *angle))[0]);
                assert_eq!(cosine.to_bits(), libm::cos(*angle).to_bits(), "at {angle}");
            }
        }
    }
}
