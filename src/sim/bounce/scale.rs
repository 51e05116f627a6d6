//! Fits the solver's tolerances, which are written in pixels and frames, to a scene in any units.

use super::ball::Ball;
use crate::scene::Mechanics;

/// Where lengths may not be pixels, a typical ball is taken to have this radius.
const TYPICAL_RADIUS: f64 = 10.0;
/// Passes stop once no correction is larger than this, in pixels.
const SETTLED: f64 = 0.002;
/// Or, where forces are measured, than this share of what the strongest does in a step.
const SETTLED_SHARE: f64 = 1e-4;

/// The solver counts time in steps, and so a velocity as the distance of one.
#[derive(Clone, Copy, Default)]
pub struct SolverScale {
    /// What stands for a speed of one pixel a frame.
    pub pixel_a_frame: f64,
    pub steps_a_frame: f64,
    /// A correction that is too small to matter.
    pub settled: f64,
}

impl SolverScale {
    pub fn new(mechanics: &Mechanics, balls: &[Ball]) -> Self {
        if mechanics.is_plain() {
            return Self { pixel_a_frame: 1.0, steps_a_frame: 1.0, settled: SETTLED };
        }
        let steps_a_frame = f64::from(mechanics.clock.substeps);
        let free = || balls.iter().filter(|ball| ball.inverse_mass > 0.0);
        let pixel = free().map(|ball| ball.radius).sum::<f64>() / free().count().max(1) as f64 / TYPICAL_RADIUS;
        let strongest = free().fold(0.0, |most, ball| ball.acc.mag_squared().max(most)).sqrt();
        Self { pixel_a_frame: pixel / steps_a_frame, steps_a_frame, settled: SETTLED_SHARE * strongest + 1e-10 * pixel }
    }
}
