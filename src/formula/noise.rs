//! p5's noise.

use std::f64::consts::PI;

use super::dice::Dice;

const TABLE_LENGTH: usize = 4096;
const OCTAVES: usize = 4;

/// The field that p5 gives after `noiseSeed(seed)`.
#[derive(Clone, Debug)]
pub struct Noise(Vec<f64>);

impl Noise {
    pub fn new(seed: u32) -> Self {
        let mut dice = Dice::new(seed);
        Self((0..TABLE_LENGTH).map(|_| dice.unit()).collect())
    }

    pub fn at(&self, point: [f64; 3]) -> f64 {
        let mix = |a: f64, b: f64, t: f64| a + t * (b - a);
        let mut point = point.map(f64::abs);
        let mut sum = 0.0;
        let mut weight = 0.5;
        for _ in 0..OCTAVES {
            let [x, y, z] = point.map(|coordinate| coordinate as u64 as usize % TABLE_LENGTH);
            let [along_x, along_y, along_z] = point.map(|coordinate| 0.5 * (1.0 - libm::cos(coordinate.fract() * PI)));
            let row = |n: usize| mix(self.0[n % TABLE_LENGTH], self.0[(n + 1) % TABLE_LENGTH], along_x);
            let plane = |n: usize| mix(row(n), row(n + 16), along_y);
            let corner = x + 16 * y + 256 * z;
            sum += mix(plane(corner), plane(corner + 256), along_z) * weight;
            weight *= 0.5;
            point = point.map(|coordinate| coordinate * 2.0);
        }
        sum
    }
}
