//! A path that many marks may share, and what is known about it.

use std::sync::{Arc, OnceLock};

use tiny_skia::Path;

use super::crossing;
use crate::fingerprint::{mix, pair};

/// A path of lines and Béziers that many marks may share.
pub struct Outline {
    pub path: Path,
    pub fingerprint: u64,
    may_cross_itself: OnceLock<bool>,
}

impl Outline {
    pub fn new(path: Path) -> Arc<Self> {
        let fingerprint = path.points().iter().fold(path.len() as u64, |sum, point| mix(sum, pair(point.x, point.y)));
        Arc::new(Self { path, fingerprint, may_cross_itself: OnceLock::new() })
    }

    /// It is worked out when it is first asked, which is on the threads that paint.
    pub fn may_cross_itself(&self) -> bool {
        *self.may_cross_itself.get_or_init(|| crossing::may_cross_itself(&self.path))
    }
}
