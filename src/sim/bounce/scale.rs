//! Fits the solver's tolerances, which are written in pixels and frames, to a scene in any units.

use crate::scene::Mechanics;
use crate::vector::Vec2;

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
    /// `balls` gives the radius and the acceleration of each that gives way.
    pub fn new(mechanics: &Mechanics, balls: impl Iterator<Item = (f64, Vec2)>) -> Self {
        if mechanics.is_plain() {
            return Self { pixel_a_frame: 1.0, steps_a_frame: 1.0, settled: SETTLED };
        }
        let steps_a_frame = f64::from(mechanics.clock.substeps);
        let [mut count, mut radii, mut strongest] = [0.0; 3];
        for (radius, acc) in balls {
            count += 1.0;
            radii += radius;
            strongest = acc.mag().max(strongest);
        }
        let pixel = radii / f64::max(count, 1.0) / TYPICAL_RADIUS;
        Self { pixel_a_frame: pixel / steps_a_frame, steps_a_frame, settled: SETTLED_SHARE * strongest + 1e-10 * pixel }
    }
}
