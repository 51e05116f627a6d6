//! Turns what a sketch has drawn into panes: a whole one for a still, or just what is new for an animation.

use std::collections::HashSet;

use crate::colour::Rgba;
use crate::draw::ghost_of;
use crate::limits;
use crate::picture::{Area, Blend, Mark, OldPaint, Pane, Viewport};
use crate::raster::Offscreen;
use crate::sketch::{Additions, Artwork, CanvasSize, Seen};

/// A sketch's canvas, as the figure shows it.
pub struct SketchCanvas {
    area: Area,
    size: CanvasSize,
    /// The figure's pixels for each of the canvas's.
    scale: f64,
    artwork: Artwork,
    /// Whether the last frame wiped it.
    was_wiped: bool,
    /// What the painter has kept from the panes so far, and the background that it has for that.
    kept: Option<(Seen, Rgba)>,
    ghosts: Vec<Mark>,
    /// For telling whether it is opaque, and how much of the artwork is on it.
    painted: Option<(Offscreen, Seen)>,
}

impl SketchCanvas {
    pub fn new(viewport: Viewport, size: CanvasSize) -> Self {
        Self {
            area: viewport.area,
            size,
            scale: viewport.scale / size.density,
            artwork: Artwork::default(),
            was_wiped: false,
            kept: None,
            ghosts: Vec::new(),
            painted: None,
        }
    }

    pub fn add(&mut self, additions: &Additions) {
        self.was_wiped = additions.wipe.is_some();
        self.artwork.apply(additions);
    }

    pub fn is_surely_opaque(&self) -> bool {
        self.artwork.is_surely_opaque()
    }

    /// It paints the canvas if it must.
    pub fn is_opaque(&mut self) -> bool {
        if self.is_surely_opaque() {
            return true;
        }
        let (offscreen, seen) =
            self.painted.get_or_insert_with(|| (Offscreen::new(self.size.pixels()), Seen::default()));
        self.artwork.catch_up(seen).paint_on(offscreen, 1.0);
        offscreen.is_opaque()
    }

    fn placed(&self, additions: &Additions) -> Vec<Mark> {
        let place = |mark: &Mark| match mark.blend {
            // The pane's size is rounded, and a fade must still cover it.
            Blend::Fade => Mark::cover(self.area.size(), mark.paint.colour(), Blend::Fade),
            _ if self.scale == 1.0 => mark.clone(),
            _ => mark.scaled(self.scale),
        };
        let mut marks = Vec::with_capacity(additions.batches.iter().map(|batch| batch.marks.len()).sum());
        additions.batches.iter().for_each(|batch| marks.extend(batch.marks.iter().map(place)));
        marks
    }

    /// Every mark since the last wipe.
    pub fn whole_pane(&self) -> Pane {
        let mut marks = self.placed(&self.artwork.catch_up(&mut Seen::default()));
        self.insert_ghosts(&mut marks);
        Pane::wiped(self.area, self.artwork.background(), marks)
    }

    /// The pane to paint after the last one that this gave.
    pub fn next_pane(&mut self) -> Pane {
        // A sketch that wiped will probably wipe again. If its paint is not kept, only what moves is painted anew.
        if self.was_wiped {
            self.kept = None;
            return self.whole_pane();
        }
        let (mut seen, mut background) = self.kept.unwrap_or_default();
        let additions = self.artwork.catch_up(&mut seen);
        let mut marks = self.placed(&additions);
        let mut old_paint = OldPaint::Keep { fade: 0 };
        if let Some(wipe) = additions.wipe {
            old_paint = OldPaint::Wipe;
            background = wipe;
        } else if marks.first().is_some_and(|first| first.blend == Blend::Fade) {
            let colour = marks.remove(0).paint.colour();
            old_paint = OldPaint::Keep { fade: colour.alpha() };
            background = colour.with_alpha(255);
        }
        self.kept = Some((seen, background));
        Pane { area: self.area, background, backdrop: None, old_paint, lasting: marks.len(), marks }
    }

    /// A canvas that is never wiped shows its past already.
    pub fn leave_ghosts(&mut self, strength: f64, paper: Rgba) {
        if self.was_wiped && self.ghosts.len() < limits::SHAPES {
            let marks = self.placed(&self.artwork.catch_up(&mut Seen::default()));
            self.ghosts.extend(marks.into_iter().map(|mark| ghost_of(mark, strength, paper)));
        }
    }

    /// Puts the ghosts of what has moved just under the first mark that has, and so over any backdrop.
    fn insert_ghosts(&self, marks: &mut Vec<Mark>) {
        if self.ghosts.is_empty() {
            return;
        }
        let shapes_of = |marks: &[Mark]| marks.iter().map(|mark| mark.geometry.fingerprint()).collect::<HashSet<_>>();
        let [present, past] = [shapes_of(marks), shapes_of(&self.ghosts)];
        let first_moved =
            marks.iter().position(|mark| !past.contains(&mark.geometry.fingerprint())).unwrap_or(marks.len());
        let moved = self.ghosts.iter().filter(|ghost| !present.contains(&ghost.geometry.fingerprint()));
        marks.splice(first_moved..first_moved, moved.cloned());
    }
}
