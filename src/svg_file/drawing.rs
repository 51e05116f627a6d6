//! What an SVG file becomes: a flat list of filled outlines.

use std::sync::Arc;

use tiny_skia::{Path, Transform};

use crate::pen::Bounds;
use crate::picture::{FillRule, Mark, Outline};
use crate::vector::{Vec2, vec2};

/// Editors round their numbers, so a shape may pass an edge by this share of the size and still count as inside.
const ROUNDING: f64 = 1e-4;

/// The picture in an SVG file, in the file's own pixels.
pub struct SvgDrawing {
    pub size: Vec2,
    /// Bottom first. They are not yet cut to the size.
    pub parts: Vec<SvgPart>,
}

/// The fill or the stroke of one element.
pub struct SvgPart {
    pub mark: Mark,
    /// Whether whoever draws it chooses its colour. Only the alpha of the mark's then counts.
    pub has_current_colour: bool,
    pub bounds: Bounds,
}

/// The area of one shape, in the drawing's units.
pub struct FilledPath {
    pub path: Path,
    pub rule: FillRule,
}

impl FilledPath {
    pub fn into_outline(self) -> Arc<Outline> {
        match self.rule {
            FillRule::NonZero => Outline::new(self.path),
            FillRule::EvenOdd => Outline::even_odd(self.path),
        }
    }
}

impl SvgDrawing {
    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        self.parts.iter().map(|part| part.mark.bytes()).sum()
    }
}

impl SvgPart {
    pub fn lies_within(&self, area: Bounds) -> bool {
        let area = area.grown(ROUNDING * area.size().mag());
        area.contains(self.bounds.low) && area.contains(self.bounds.high)
    }

    pub(super) fn clip_count(&self) -> usize {
        self.mark.clip().map_or(0, |clip| clip.chain().count())
    }

    /// Keeps only what lies inside an outline, or if `is_inverted` outside it.
    pub(super) fn add_clip(&mut self, outline: Arc<Outline>, is_inverted: bool) {
        self.mark.add_clip(outline, Transform::identity(), is_inverted);
    }
}

/// Of the curve itself, and not of its control points.
pub fn bounds_of(path: &Path) -> Bounds {
    let rect = path.compute_tight_bounds().unwrap_or(path.bounds());
    Bounds { low: vec2(rect.left().into(), rect.top().into()), high: vec2(rect.right().into(), rect.bottom().into()) }
}
