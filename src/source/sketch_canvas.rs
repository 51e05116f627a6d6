//! Turns what a sketch has drawn into panes: a whole one for a still, or just what is new for an animation.

use std::collections::HashSet;

use super::sketch_backlog::Backlog;
use super::sketch_fades::folded;
use super::sketch_view::SketchView;
use crate::colour::Rgba;
use crate::draw::{Projection, ghost_of};
use crate::limits;
use crate::picture::{Area, Blend, Geometry, Mark, OldPaint, Pane, Viewport};
use crate::raster::Offscreen;
use crate::scene::Model;
use crate::sketch::{Additions, Artwork, CanvasSize, Seen};
use crate::vector::Vec2;

/// A sketch's canvas, as the figure shows it.
pub struct SketchCanvas {
    area: Area,
    size: CanvasSize,
    view: SketchView,
    has_moving_camera: bool,
    artwork: Artwork,
    /// Only a camera that pans needs it, and a file of vectors must do without.
    backlog: Option<Backlog>,
    /// Whether the last frame wiped it.
    was_wiped: bool,
    /// What the painter has kept from the panes so far, with the background and the projection that it has for that.
    kept: Option<(Seen, Rgba, Projection)>,
    /// In the canvas's own pixels.
    ghosts: Vec<Mark>,
    /// For telling whether it is opaque, and how much of the artwork is on it.
    painted: Option<(Offscreen, Seen)>,
}

impl SketchCanvas {
    pub fn new(viewport: Viewport, size: CanvasSize, model: &Model, keeps_vectors: bool) -> Self {
        Self {
            area: viewport.area,
            size,
            view: SketchView::new(viewport, size, model.has_panning_camera()),
            has_moving_camera: model.has_moving_camera(),
            artwork: Artwork::default(),
            backlog: (model.has_panning_camera() && !keeps_vectors).then(Backlog::default),
            was_wiped: false,
            kept: None,
            ghosts: Vec::new(),
            painted: None,
        }
    }

    pub fn add(&mut self, additions: &Additions) {
        self.was_wiped = additions.wipe.is_some();
        // What this frame adds stays out of the backlog, since it is not yet known to stand still.
        if let Some(backlog) = &mut self.backlog {
            if self.was_wiped {
                *backlog = Backlog::default();
            } else if backlog.grow(&self.artwork) {
                self.kept = None;
            }
        }
        self.artwork.apply(additions);
        self.view.observe(additions);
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

    fn folds_fades(&self) -> bool {
        self.has_moving_camera && self.artwork.has_fades() && self.ghosts.is_empty()
    }

    /// Every mark since the last wipe.
    pub fn whole_pane(&mut self, projection: Projection) -> Pane {
        let marks = if self.folds_fades() {
            let marks = folded(self.artwork.marks());
            self.view.place(marks.iter(), marks.len(), projection)
        } else if let Some(marks) = self.marks_over_backlog(projection) {
            marks
        } else {
            let (place, ghosts) = self.ghosts_to_insert();
            let count = self.artwork.mark_count() + ghosts.len();
            let marks = self.artwork.marks().take(place).chain(ghosts).chain(self.artwork.marks().skip(place));
            self.view.place(marks, count, projection)
        };
        Pane::wiped(self.area, self.artwork.background(), marks)
    }

    /// The image of the backlog and then the later marks, if an image will do.
    fn marks_over_backlog(&mut self, projection: Projection) -> Option<Vec<Mark>> {
        let backlog = self.backlog.as_mut().filter(|_| !projection.is_zooming() && self.ghosts.is_empty())?;
        let image = backlog.image(&self.artwork, self.size.pixels(), &self.view.to_pixels(projection.scenery()))?;
        let later = self.artwork.batches()[backlog.batches()..].iter().flat_map(|batch| &batch.marks);
        let mut marks = self.view.place(later.clone(), later.count(), projection);
        marks.insert(0, image);
        Some(marks)
    }

    /// The pane to paint after the last one that this gave.
    pub fn next_pane(&mut self, projection: Projection) -> Pane {
        // A sketch that wiped will probably wipe again. If its paint is not kept, only what moves is painted anew.
        if self.was_wiped || self.folds_fades() {
            self.kept = None;
            return self.whole_pane(projection);
        }
        // All of the artwork is painted again if the camera has moved, or if a mark will move as it becomes scenery.
        let is_exact = projection.scenery().point(Vec2::ZERO) == projection.point(Vec2::ZERO);
        let Some((mut seen, mut background, _)) = self.kept.filter(|(.., before)| *before == projection && is_exact)
        else {
            let whole = self.whole_pane(projection);
            self.kept = Some((self.artwork.all_seen(), whole.background, projection));
            return Pane { lasting: whole.marks.len(), ..whole };
        };
        let additions = self.artwork.catch_up(&mut seen);
        let mut marks = self.view.place(additions.marks(), additions.mark_count(), projection);
        let mut old_paint = OldPaint::Keep { fade: 0 };
        if let Some(wipe) = additions.wipe {
            old_paint = OldPaint::Wipe;
            background = wipe;
        } else if marks.first().is_some_and(|first| first.blend == Blend::Fade) {
            let colour = marks.remove(0).paint.colour();
            old_paint = OldPaint::Keep { fade: colour.alpha() };
            background = colour.with_alpha(255);
        }
        self.kept = Some((seen, background, projection));
        Pane { area: self.area, background, backdrop: None, old_paint, lasting: marks.len(), marks }
    }

    /// A canvas that is never wiped shows its past already.
    pub fn leave_ghosts(&mut self, strength: f64, paper: Rgba) {
        if self.was_wiped && self.ghosts.len() < limits::SHAPES {
            self.ghosts.extend(self.artwork.marks().map(|mark| ghost_of(mark.clone(), strength, paper)));
        }
    }

    /// The ghosts of what has moved, and their place: just under the first mark that has, and so over any backdrop.
    fn ghosts_to_insert(&self) -> (usize, Vec<&Mark>) {
        if self.ghosts.is_empty() {
            return (0, Vec::new());
        }
        let shape_of = |mark: &Mark| mark.geometry.fingerprint();
        let present: HashSet<_> = self.artwork.marks().map(shape_of).collect();
        let past: HashSet<_> = self.ghosts.iter().map(shape_of).collect();
        let unmoved = self.artwork.marks().take_while(|mark| past.contains(&shape_of(mark))).count();
        let mut moved: Vec<_> = self.ghosts.iter().filter(|ghost| !present.contains(&shape_of(ghost))).collect();
        // The ghosts of a readout would overprint it, so letters have none unless they are all that moves.
        let is_letter = |mark: &&Mark| matches!(&mark.geometry, Geometry::Path(outline, _) if outline.glyph.is_some());
        if !moved.iter().all(is_letter) {
            moved.retain(|ghost| !is_letter(ghost));
        }
        (unmoved, moved)
    }
}
