//! What the painting is given: each picture with whether it is shown, and the shortcuts that tests can turn off.

use fearless_simd::Level;

use crate::picture::Picture;

/// A picture on its way to the canvas.
pub struct PaintJob {
    pub picture: Picture,
    /// If not, it matters only for the paint that it leaves.
    pub is_shown: bool,
}

/// Ways to go faster that must never change a pixel. Tests turn them off to prove it.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts {
    pub simd: Level,
    pub skips_unchanged: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { simd: Level::new(), skips_unchanged: true }
    }
}
