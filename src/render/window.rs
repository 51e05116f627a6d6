//! A batch of pictures that is small enough to hold, and large enough to paint in parallel.

use crate::diagnostic::Result;
use crate::raster::{self, Step};

/// A window ends at this many steps or bytes. Neither may depend on the number of threads, because
/// a GIF's palette grows window by window.
const MOST_STEPS: usize = 32;
const MOST_BYTES: usize = 20 << 20;

/// Consecutive steps that are painted and encoded together.
pub struct Window {
    pub steps: Vec<Step>,
    bytes: usize,
}

impl Window {
    /// Takes what `next` gives, until it gives nothing or the window is full.
    pub fn gather(mut next: impl FnMut() -> Result<Option<Step>>) -> Result<Self> {
        let mut window = Self { steps: Vec::new(), bytes: 0 };
        while window.steps.len() < MOST_STEPS
            && window.bytes < MOST_BYTES
            && let Some(step) = next()?
        {
            window.bytes += raster::weight(&step.picture, window.steps.last().map(|last| &last.picture));
            window.steps.push(step);
        }
        Ok(window)
    }

    /// Whether a picture has taken it so far past the bound that three are not worth having at once.
    pub fn is_huge(&self) -> bool {
        self.bytes > 16 * MOST_BYTES
    }
}
