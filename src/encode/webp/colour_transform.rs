//! WebP's colour transform, which stores red and blue as their differences from multiples of the other channels.
//!
//! The colours along an edge lie on a line, so one channel nearly gives the rest.

use crate::encode::lz::Matched;

/// About so many literals are looked at.
const SAMPLES: usize = 384;
/// A multiplier counts in 32nds.
const ONE: i32 = 32;
const RED: usize = 0;
const GREEN: usize = 1;
const BLUE: usize = 2;

/// The multipliers. The default changes nothing.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ColourTransform {
    green_to_red: i8,
    green_to_blue: i8,
    red_to_blue: i8,
}

impl ColourTransform {
    /// The one that leaves the least variety in the literals.
    pub fn fit(matched: &Matched<u32>) -> Self {
        let samples = distinct_literals(matched);
        let none = Self::default();
        let reds = [0, ONE as i8, commonest_slope(&samples, GREEN, RED)];
        let reds = reds.map(|green_to_red| Self { green_to_red, ..none });
        let blues = [
            none,
            Self { green_to_blue: ONE as i8, ..none },
            Self { green_to_blue: commonest_slope(&samples, GREEN, BLUE), ..none },
            Self { red_to_blue: commonest_slope(&samples, RED, BLUE), ..none },
        ];
        let best = |choices: &[Self], channel| {
            choices.iter().copied().min_by_key(|choice| choice.variety(&samples, channel)).unwrap_or_default()
        };
        Self { green_to_red: best(&reds, RED).green_to_red, ..best(&blues, BLUE) }
    }

    #[inline(always)]
    pub fn apply(self, pixel: u32) -> u32 {
        let share = |multiplier: i8, level: u8| ((i16::from(multiplier) * i16::from(level as i8)) >> 5) as u8;
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let new_red = red.wrapping_sub(share(self.green_to_red, green));
        let new_blue = blue.wrapping_sub(share(self.green_to_blue, green)).wrapping_sub(share(self.red_to_blue, red));
        u32::from_le_bytes([new_red, green, new_blue, alpha])
    }

    /// As the file stores it.
    pub fn to_pixel(self) -> u32 {
        u32::from_le_bytes([self.red_to_blue as u8, self.green_to_blue as u8, self.green_to_red as u8, 255])
    }

    /// Rises with the entropy of a channel.
    fn variety(self, samples: &[u32], channel: usize) -> i32 {
        let mut counts = [0_u16; 256];
        let mut variety = 0;
        for sample in samples {
            let count = &mut counts[usize::from(self.apply(*sample).to_le_bytes()[channel])];
            *count += 1;
            variety -= (u32::from(*count).pow(2)).ilog2() as i32;
        }
        variety
    }
}

/// Some literals that the colour cache would miss.
fn distinct_literals(matched: &Matched<u32>) -> Vec<u32> {
    let mut seen = [0; 1024];
    let is_new =
        |pixel: &u32| std::mem::replace(&mut seen[(pixel.wrapping_mul(0x9e37_79b1) >> 22) as usize], *pixel) != *pixel;
    let step = matched.literal_count() / (2 * SAMPLES) + 1;
    let literals = matched.steps().step_by(step).flat_map(|(literals, ..)| &matched.values[literals]);
    literals.copied().filter(is_new).take(2 * SAMPLES).collect()
}

/// How one channel most often changes with another, from each sample to the next.
fn commonest_slope(samples: &[u32], from: usize, to: usize) -> i8 {
    const LEAST_STEP: i32 = 6;
    const FULL_VOTE: i32 = 32;
    let mut votes = [0; 256];
    for pair in samples.windows(2) {
        let step = |channel: usize| {
            i32::from(pair[1].to_le_bytes()[channel].wrapping_sub(pair[0].to_le_bytes()[channel]) as i8)
        };
        if step(from).abs() >= LEAST_STEP {
            let place = ((ONE * step(to)) as f32 / step(from) as f32 + 128.5) as i32;
            if let Some(votes) = votes.get_mut(place as usize) {
                *votes += step(from).abs().min(FULL_VOTE);
            }
        }
    }
    let best = (-127..).zip(votes.windows(3)).max_by_key(|(_, near)| near[0] + 2 * near[1] + near[2]);
    best.map_or(0, |(slope, _): (i32, _)| slope as i8)
}
