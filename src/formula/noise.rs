//! p5's noise.

use std::f64::consts::PI;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x4};

use super::cosine::cosines;
use super::dice::Dice;

const TABLE_LENGTH: usize = 4096;
/// The frequencies of the octaves that are worked out together.
const FREQUENCIES: [f64; 4] = [1.0, 2.0, 4.0, 8.0];

/// The field that p5 gives after `noiseSeed(seed)`.
#[derive(Clone, Debug)]
pub struct Noise {
    table: Box<[f64; TABLE_LENGTH]>,
    pub octaves: u32,
    /// The weight of each octave, as a share of the one before.
    pub falloff: f64,
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        let mut dice = Dice::new(seed);
        Self { table: Box::new(std::array::from_fn(|_| dice.unit())), octaves: 4, falloff: 0.5 }
    }

    /// Keeps its octaves and their falloff.
    pub fn reseed(&mut self, seed: u32) {
        self.table = Self::new(seed).table;
    }

    pub fn at(&self, point: [f64; 3]) -> f64 {
        dispatch!(Level::new(), simd => self.sum_octaves(simd, point))
    }

    #[inline(always)]
    fn sum_octaves<S: Simd>(&self, simd: S, [mut x, mut y, mut z]: [f64; 3]) -> f64 {
        let mut sum = 0.0;
        let mut weight = 0.5;
        for first in (0..self.octaves as usize).step_by(FREQUENCIES.len()) {
            let [across, down, deep] = [NoiseAxis::at(simd, x), NoiseAxis::at(simd, y), NoiseAxis::at(simd, z)];
            let corners = std::array::from_fn(|n| across.cells[n] + 16 * down.cells[n] + 256 * deep.cells[n]);
            let mut octaves = self.plane(simd, corners, 0, across.eased, down.eased);
            if z != 0.0 {
                octaves = mix(octaves, self.plane(simd, corners, 256, across.eased, down.eased), deep.eased);
            }
            for octave in <[f64; 4]>::from(octaves).into_iter().take(self.octaves as usize - first) {
                sum += octave * weight;
                weight *= self.falloff;
            }
            [x, y, z] = [x * 16.0, y * 16.0, z * 16.0];
        }
        sum
    }

    #[inline(always)]
    fn plane<S: Simd>(&self, simd: S, corners: [usize; 4], offset: usize, x: f64x4<S>, y: f64x4<S>) -> f64x4<S> {
        let upper = mix(self.entries(simd, corners, offset), self.entries(simd, corners, offset + 1), x);
        let lower = mix(self.entries(simd, corners, offset + 16), self.entries(simd, corners, offset + 17), x);
        mix(upper, lower, y)
    }

    #[inline(always)]
    fn entries<S: Simd>(&self, simd: S, corners: [usize; 4], offset: usize) -> f64x4<S> {
        f64x4::from_fn(simd, |n| self.table[(corners[n] + offset) % TABLE_LENGTH])
    }
}

/// Where one coordinate lies in four octaves.
struct NoiseAxis<S: Simd> {
    cells: [usize; 4],
    /// How far it is from each cell to the next.
    eased: f64x4<S>,
}

impl<S: Simd> NoiseAxis<S> {
    #[inline(always)]
    fn at(simd: S, coordinate: f64) -> Self {
        // One that a call leaves out needs no cosine.
        if coordinate == 0.0 {
            return Self { cells: [0; 4], eased: f64x4::splat(simd, 0.0) };
        }
        let scaled = f64x4::from_slice(simd, &FREQUENCIES) * coordinate.abs();
        let eased = (f64x4::splat(simd, 1.0) - cosines(simd, (scaled - scaled.floor()) * PI)) * 0.5;
        Self { cells: std::array::from_fn(|n| scaled[n] as u64 as usize % TABLE_LENGTH), eased }
    }
}

#[inline(always)]
fn mix<S: Simd>(a: f64x4<S>, b: f64x4<S>, share: f64x4<S>) -> f64x4<S> {
    a + share * (b - a)
}
