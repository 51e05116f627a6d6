//! A batch of pictures that is small enough to hold, and large enough to paint in parallel.

use crate::diagnostic::Result;
use crate::raster::{self, PaintJob};

/// A window ends at this many jobs or bytes. Neither may depend on the number of threads, because
/// a GIF's palette grows window by window.
const MOST_JOBS: usize = 32;
const MOST_BYTES: usize = 20 << 20;

/// Consecutive jobs that are painted and encoded together.
pub struct Window {
    pub jobs: Vec<PaintJob>,
    bytes: usize,
}

impl Window {
    /// Takes what `next` gives, until it gives nothing or the window is full.
    pub fn gather(mut next: impl FnMut() -> Result<Option<PaintJob>>) -> Result<Self> {
        let mut window = Self { jobs: Vec::new(), bytes: 0 };
        while window.jobs.len() < MOST_JOBS
            && window.bytes < MOST_BYTES
            && let Some(job) = next()?
        {
            window.bytes += raster::weight(&job.picture, window.jobs.last().map(|last| &last.picture));
            window.jobs.push(job);
        }
        Ok(window)
    }

    /// Whether a picture has taken it so far past the bound that three are not worth having at once.
    pub fn is_huge(&self) -> bool {
        self.bytes > 16 * MOST_BYTES
    }
}
