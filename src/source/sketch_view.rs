//! Places a sketch's marks in the figure's pixels, through the camera if there is one.

use std::collections::HashSet;

use crate::draw::Projection;
use crate::pen::{Affine, Bounds};
use crate::picture::{Area, Blend, Mark, Outline, Viewport};
use crate::sketch::{Additions, CanvasSize};
use crate::vector::{Vec2, vec2};

/// How a figure shows a sketch's canvas.
pub struct SketchView {
    area: Area,
    size: CanvasSize,
    /// The figure's pixels for each of the canvas's units.
    scale: f64,
    /// Only a camera that pans needs it.
    scenery: Option<Scenery>,
}

/// Tells the marks that stand still from those that move, by the fingerprints of their geometry.
#[derive(Default)]
struct Scenery {
    /// Those that were on the canvas a frame ago.
    earlier: HashSet<u64>,
    latest: Vec<u64>,
    was_wiped: bool,
}

impl SketchView {
    pub fn new(viewport: Viewport, size: CanvasSize, pans: bool) -> Self {
        Self { area: viewport.area, size, scale: viewport.scale, scenery: pans.then(Scenery::default) }
    }

    /// Takes note of what a frame has drawn.
    pub fn observe(&mut self, additions: &Additions) {
        let Some(Scenery { earlier, latest, was_wiped }) = &mut self.scenery else { return };
        if std::mem::replace(was_wiped, additions.wipe.is_some()) {
            earlier.clear();
        }
        earlier.extend(latest.drain(..));
        latest.extend(additions.marks().map(|mark| mark.geometry.fingerprint()));
    }

    pub fn place<'a>(&self, marks: impl Iterator<Item = &'a Mark>, count: usize, projection: Projection) -> Vec<Mark> {
        let mut placed = Vec::with_capacity(count);
        if projection.has_camera() {
            let [exact, scenery] = [projection, projection.scenery()].map(|projection| self.to_pixels(projection));
            let to_pixels = |mark| if self.is_scenery(mark) { &scenery } else { &exact };
            placed.extend(marks.filter_map(|mark| self.fade(mark).or_else(|| self.project(mark, to_pixels(mark)))));
        } else {
            let scale = self.scale / self.size.density;
            let scaled = |mark: &Mark| if scale == 1.0 { mark.clone() } else { mark.scaled(scale) };
            placed.extend(marks.map(|mark| self.fade(mark).unwrap_or_else(|| scaled(mark))));
        }
        placed
    }

    /// A fade covers the whole pane, whose size is rounded.
    #[inline]
    fn fade(&self, mark: &Mark) -> Option<Mark> {
        (mark.blend == Blend::Fade).then(|| Mark::cover(self.area.size(), mark.paint.colour(), Blend::Fade))
    }

    fn is_scenery(&self, mark: &Mark) -> bool {
        self.scenery.as_ref().is_some_and(|scenery| scenery.earlier.contains(&mark.geometry.fingerprint()))
    }

    /// From the canvas's pixels to the figure's.
    pub fn to_pixels(&self, projection: Projection) -> Affine {
        let scaling = |factor: f64| Affine::upright(Vec2::ZERO, vec2(factor, factor));
        scaling(self.scale).after(&projection.to_affine()).after(&scaling(1.0 / self.size.density))
    }

    /// Nothing if it cannot show. The camera may see past the canvas's edges, but a mark ends there.
    fn project(&self, mark: &Mark, to_pixels: &Affine) -> Option<Mark> {
        let bounds_of = |[width, height]: [u32; 2]| Bounds::at(Vec2::ZERO, vec2(width.into(), height.into()));
        let pane = bounds_of(self.area.size());
        let canvas = bounds_of(self.size.pixels()).mapped(to_pixels);
        let bounds = Bounds::of_mark(mark).mapped(to_pixels);
        let mut placed = mark.transformed(&to_pixels.to_transform().filter(|_| bounds.grown(1.0).overlaps(pane))?);
        let shown = [bounds.low, bounds.high].map(|corner| pane.nearest_to(corner));
        if !shown.iter().all(|corner| canvas.grown(0.5).contains(*corner)) {
            let at = Affine::upright(canvas.low, canvas.size()).to_transform()?;
            placed.add_clip(Outline::unit_square().clone(), at, false);
        }
        Some(placed)
    }
}
