//! p5's noise.

use std::cell::RefCell;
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
        LAST_EASED.with_borrow_mut(|last| {
            for octave in 0..self.octaves as usize {
                let [x, y, z] = point;
                let [for_x, for_y, for_z] = &mut last[octave % last.len()];
                let [along_x, along_y, along_z] = [for_x.of(x), for_y.of(y), for_z.of(z)];
                let row = |n: usize| mix(self.table[n % TABLE_LENGTH], self.table[(n + 1) % TABLE_LENGTH], along_x);
                let plane = |n: usize| mix(row(n), row(n + 16), along_y);
                let corner = cell(x) + 16 * cell(y) + 256 * cell(z);
                sum += if z == 0.0 { plane(corner) } else { mix(plane(corner), plane(corner + 256), along_z) } * weight;
                weight *= self.falloff;
                point = [x * 2.0, y * 2.0, z * 2.0];
            }
        });
        sum
    }
}

#[inline]
fn cell(coordinate: f64) -> usize {
    coordinate as u64 as usize % TABLE_LENGTH
}

/// The last coordinate that was eased, and the result. A field or a crowd asks for the same row or time again and again.
#[derive(Clone, Copy)]
struct Eased {
    coordinate: f64,
    share: f64,
}

thread_local! {
    /// For each octave and axis.
    static LAST_EASED: RefCell<[[Eased; 3]; 8]> = const { RefCell::new([[Eased { coordinate: 0.0, share: 0.0 }; 3]; 8]) };
}

impl Eased {
    /// How far a coordinate is from one whole number to the next, eased as p5 does it.
    #[inline]
    fn of(&mut self, coordinate: f64) -> f64 {
        if coordinate != self.coordinate {
            // `fract` is a call into the C library on most builds.
            let fraction = if coordinate < 1e15 { coordinate - coordinate as i64 as f64 } else { coordinate.fract() };
            *self = Self { coordinate, share: 0.5 * (1.0 - libm::cos(fraction * PI)) };
        }
        self.share
    }
}
