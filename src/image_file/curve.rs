//! The tone curves of colour profiles, as tables.

use moxcms::ToneReprCurve;

/// A formula is sampled in this many steps, so that each 8-bit level falls on one.
const STEPS: u16 = 255 * 16;

/// Evenly spaced values of a curve over 0 to 1. There are at least two.
#[derive(Clone)]
pub struct ToneCurve(Vec<f32>);

impl ToneCurve {
    pub fn from_samples(samples: Vec<f32>) -> Option<Self> {
        (samples.len() > 1).then_some(Self(samples))
    }

    pub fn from_formula(formula: impl Fn(f64) -> f64) -> Self {
        Self((0..=STEPS).map(|step| formula(f64::from(step) / f64::from(STEPS)).clamp(0.0, 1.0) as f32).collect())
    }

    pub fn power(gamma: f64) -> Self {
        Self::from_formula(|x| libm::pow(x, gamma))
    }

    /// From an sRGB level to light.
    pub fn srgb() -> Self {
        Self::from_formula(|x| if x <= 0.04045 { x / 12.92 } else { libm::pow((x + 0.055) / 1.055, 2.4) })
    }

    /// From light to an sRGB level.
    pub fn inverse_srgb() -> Self {
        Self::from_formula(|x| if x <= 0.003_130_8 { x * 12.92 } else { 1.055 * libm::pow(x, 1.0 / 2.4) - 0.055 })
    }

    pub fn from_icc(curve: &ToneReprCurve) -> Option<Self> {
        match curve {
            ToneReprCurve::Lut(table) => match table[..] {
                [] => Some(Self::power(1.0)),
                [gamma] => Some(Self::power(f64::from(gamma) / 256.0)),
                _ => Self::from_samples(table.iter().map(|value| f32::from(*value) / 65_535.0).collect()),
            },
            ToneReprCurve::Parametric(numbers) => {
                // The five forms of ICC.1, in its letters, each as a case of the last.
                let [g, a, b, c, d, e, f] = match numbers.iter().copied().map(f64::from).collect::<Vec<_>>()[..] {
                    [g] => [g, 1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
                    [g, a, b] => [g, a, b, 0.0, -b / a, 0.0, 0.0],
                    [g, a, b, c] => [g, a, b, 0.0, -b / a, c, c],
                    [g, a, b, c, d] => [g, a, b, c, d, 0.0, 0.0],
                    [g, a, b, c, d, e, f] => [g, a, b, c, d, e, f],
                    _ => return None,
                };
                Some(Self::from_formula(|x| if x >= d { libm::pow((a * x + b).max(0.0), g) + e } else { c * x + f }))
            }
        }
    }

    #[inline]
    pub fn at(&self, x: f32) -> f32 {
        let (below, share) = place_among(x, self.0.len());
        self.0[below] + (self.0[below + 1] - self.0[below]) * share
    }
}

/// Of `count` points from 0 to 1, the one below `x`, and how far `x` lies towards the next.
#[inline]
pub fn place_among(x: f32, count: usize) -> (usize, f32) {
    let place = x.clamp(0.0, 1.0) * (count - 1) as f32;
    let below = (place as usize).min(count - 2);
    (below, place - below as f32)
}
