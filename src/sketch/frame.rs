//! What passes between a sketch's engine and the rest of the program at each frame.

use std::path::PathBuf;

use super::artwork::Additions;
use crate::diagnostic::Span;
use crate::rows::ProbeRows;
use crate::vector::Vec2;

/// The scripted input for one frame.
#[derive(Clone, PartialEq)]
pub struct FrameInput {
    pub pointer: Vec2,
    pub is_pressed: bool,
    /// The keys that are down, by the names that [`super::keyboard::key_named`] knows.
    pub keys: Vec<String>,
    /// Whether it is the first of another lap, so that the dice and `frameCount` start again.
    pub starts_lap: bool,
    /// Whether marks must say which text they are part of.
    pub keeps_words: bool,
}

/// The size of a sketch's canvas.
#[derive(Clone, Copy, PartialEq)]
pub struct CanvasSize {
    /// Its `width` and `height`.
    pub units: Vec2,
    /// Its `pixelDensity()`.
    pub density: f64,
}

impl CanvasSize {
    /// The size that its marks are made for. A browser drops the fractions too.
    pub fn pixels(self) -> [u32; 2] {
        [self.units.x, self.units.y].map(|side| (side * self.density) as u32)
    }
}

/// What one frame of a sketch did. The set-up is frame 0.
pub struct SketchFrame {
    pub additions: Additions,
    pub size: CanvasSize,
    /// The call that gave the canvas another size in this frame, if one did.
    pub resized_at: Option<Span>,
    /// One for each probe.
    pub probes: Vec<ProbeRows>,
    pub frame_rate: f64,
    pub description: Option<String>,
}

impl SketchFrame {
    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let of_probes: usize = self.probes.iter().map(|rows| size_of_val(&rows.numbers[..])).sum();
        of_probes + self.additions.batches.iter().map(|batch| batch.bytes).sum::<usize>()
    }
}

/// The files that a sketch has asked for so far, even in vain.
pub type AskedFiles = std::sync::Arc<std::sync::Mutex<Vec<PathBuf>>>;
