//! A picture and its panes: rectangles that each have a background, marks, and a rule for earlier paint.

use std::sync::Arc;

use super::area::Area;
use super::effects::Gradient;
use super::mark::Mark;
use crate::colour::Rgba;

/// One frame of a figure, not yet painted.
#[derive(Clone)]
pub struct Picture {
    pub size: [u32; 2],
    /// The first covers the whole picture. Each later one replaces its area.
    pub panes: Vec<Pane>,
}

/// A canvas, a caption, or the page that they lie on. All but its area may change from frame to frame.
#[derive(Clone)]
pub struct Pane {
    pub area: Area,
    /// Opaque or clear. It is what the pane starts as, is wiped with, and fades towards.
    pub background: Rgba,
    /// An opaque gradient that takes the place of the background, which is then its mean colour.
    pub backdrop: Option<Arc<Gradient>>,
    pub old_paint: OldPaint,
    /// In the pane's own pixels, bottom first.
    pub marks: Vec<Mark>,
    /// How many of the marks, from the bottom, are left for the next frame to keep. The rest lie over them for
    /// this frame only.
    pub lasting: usize,
}

/// What a pane does, before its marks are painted, with the paint that earlier frames have left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OldPaint {
    /// Replaces it with the background.
    Wipe,
    /// Moves it `fade` 255ths of the way to the background. Unless that is 0, it arrives exactly in the end.
    Keep { fade: u8 },
}

impl Pane {
    /// A pane that needs no earlier frame, and leaves nothing to a later one.
    pub const fn wiped(area: Area, background: Rgba, marks: Vec<Mark>) -> Self {
        Self { area, background, backdrop: None, old_paint: OldPaint::Wipe, marks, lasting: 0 }
    }

    /// The same pane with no marks.
    #[must_use]
    pub fn bare(&self) -> Self {
        Self { backdrop: self.backdrop.clone(), marks: Vec::new(), lasting: 0, ..*self }
    }

    /// Cuts its ties to other frames, and keeps its marks.
    pub const fn stand_alone(&mut self) {
        self.old_paint = OldPaint::Wipe;
        self.lasting = 0;
    }
}
