//! p5's noise.

use std::f64::consts::PI;

use super::dice::Dice;

const TABLE_LENGTH: usize = 4096;

/// The field that p5 gives after `noiseSeed(seed)`.
#[derive(Clone, Debug)]
pub struct Noise {
    table: Vec<f64>,
    pub octaves: u32,
    /// The weight of each octave, as a share of the one before.
    pub falloff: f64,
}

impl Noise {
    pub fn new(seed: u32) -> Self {
        let mut dice = Dice::new(seed);
        Self { table: (0..TABLE_LENGTH).map(|_| dice.unit()).collect(), octaves: 4, falloff: 0.5 }
    }

    /// Keeps its octaves and their falloff.
    pub fn reseed(&mut self, seed: u32) {
        self.table = Self::new(seed).table;
    }

    pub fn at(&self, point: [f64; 3]) -> f64 {
        let mix = |a: f64, b: f64, t: f64| a + t * (b - a);
        let mut point = point.map(f64::abs);
        let mut sum = 0.0;
        let mut weight = 0.5;
        for _ in 0..self.octaves {
            let [x, y, z] = point.map(|coordinate| coordinate as u64 as usize % TABLE_LENGTH);
            let [along_x, along_y, along_z] = point.map(ease);
            let row = |n: usize| mix(self.table[n % TABLE_LENGTH], self.table[(n + 1) % TABLE_LENGTH], along_x);
            let plane = |n: usize| mix(row(n), row(n + 16), along_y);
            let corner = x + 16 * y + 256 * z;
            sum += mix(plane(corner), plane(corner + 256), along_z) * weight;
            weight *= self.falloff;
            point = point.map(|coordinate| coordinate * 2.0);
        }
        sum
    }
}

/// How far a coordinate is from one whole number to the next, eased. One that a call leaves out needs no cosine.
fn ease(coordinate: f64) -> f64 {
    if coordinate == 0.0 { 0.0 } else { 0.5 * (1.0 - libm::cos(coordinate.fract() * PI)) }
}
