//! Fills and strokes [`Curves`] with a pen, and the two shapes that crowds are made of: rectangles and plain lines.
//!
//! Béziers stay Béziers, so the marks can be scaled afterwards.

use tiny_skia::{PathBuilder, Transform};

use super::bounds::Bounds;
use super::curves::Curves;
use super::primitives::Pen;
use super::ribbon::cap;
use super::stroker::{StrokeShape, path_through};
use super::style::{Ink, Stroke};
use crate::picture::{FillRule, Geometry, Outline};
use crate::vector::{Vec2, vec2};

/// A path that reaches further from the canvas, in pixels, is cut into straight pieces and clipped.
const FAR: f64 = 30_000.0;
/// A path is stroked at this many times its size, since round caps and joins are made to a quarter of a unit.
const MAGNIFICATION: f64 = 4.0;

/// Where some bounds lie, seen from the canvas.
#[derive(PartialEq)]
pub enum Whereabouts {
    Unseen,
    Near,
    Far,
}

impl Pen {
    /// `margin` is how far paint may reach past the bounds, in the same units.
    #[inline]
    pub fn whereabouts(&self, bounds: Bounds, margin: f64) -> Whereabouts {
        let pixels = bounds.grown(margin).mapped(&self.to_pixels());
        if !self.view().grown(FAR).holds(pixels) {
            Whereabouts::Far
        } else if pixels.overlaps(self.view()) {
            Whereabouts::Near
        } else {
            Whereabouts::Unseen
        }
    }

    pub fn fill_curves(&mut self, curves: &Curves, rule: FillRule, ink: Ink) {
        let path = match self.whereabouts(Bounds::around(curves.points()), 0.0) {
            Whereabouts::Unseen => None,
            Whereabouts::Near => curves.to_path(|point| self.pixel(point)),
            Whereabouts::Far => {
                let mut clipped = PathBuilder::new();
                for contour in curves.flattened() {
                    let corners = contour.points.into_iter().map(|point| self.pixel(point)).collect();
                    if let Some(part) = path_through(&self.view().grown(2.0).polygon(corners), true) {
                        clipped.push_path(&part);
                    }
                }
                clipped.finish()
            }
        };
        if let Some(path) = path {
            let outline = if rule == FillRule::EvenOdd { Outline::even_odd(path) } else { Outline::new(path) };
            self.push(Geometry::Path(outline, Transform::identity()), ink);
        }
    }

    pub fn stroke_curves(&mut self, curves: &Curves, stroke: &Stroke) {
        let Some(origin) = curves.points().next() else { return };
        match self.whereabouts(Bounds::around(curves.points()), stroke.weight * stroke.miter_limit.max(1.5) / 2.0) {
            Whereabouts::Unseen => {}
            Whereabouts::Near => {
                // Measured from its own start, a shape that only moves or turns keeps its outline.
                let unit = self.pixels_per_unit() * MAGNIFICATION;
                if let Some(path) = curves.to_path(|point| (point - origin) * unit)
                    && let Some(at) = self.placement(origin, vec2(1.0, 1.0) / unit).to_transform()
                    && let Some(outline) = self.stroker().along_path(&path, StrokeShape::of(stroke, unit))
                {
                    self.push(Geometry::Path(outline, at), stroke.ink);
                }
            }
            Whereabouts::Far => {
                curves.flattened().iter().for_each(|contour| self.line(&contour.points, contour.is_closed, stroke));
            }
        }
    }

    /// Fills a rectangle, which needs no outline of its own.
    #[inline]
    pub fn fill_rect(&mut self, rect: Bounds, ink: Ink) {
        match self.whereabouts(rect, 0.0) {
            Whereabouts::Unseen => {}
            Whereabouts::Near => {
                if let Some(at) = self.placement(rect.low, rect.size()).to_transform() {
                    self.push(Geometry::Path(Outline::unit_square().clone(), at), ink);
                }
            }
            Whereabouts::Far => self.fill_polygon(&rect.corners(), ink),
        }
    }

    /// One straight line without dashes.
    pub fn segment(&mut self, from: Vec2, to: Vec2, stroke: &Stroke) {
        match self.whereabouts(Bounds::around([from, to]), stroke.weight) {
            Whereabouts::Unseen => {}
            Whereabouts::Far => self.line(&[from, to], false, stroke),
            Whereabouts::Near => {
                let along = (to - from).normalize();
                let radius = self.pixel_vector(along * (stroke.weight / 2.0));
                let side = self.pixel_vector(along.quarter_turn() * (stroke.weight / 2.0));
                let mut path = PathBuilder::with_capacity(7, 14);
                cap(&mut path, self.pixel(to), radius, side, stroke.cap);
                cap(&mut path, self.pixel(from), -radius, -side, stroke.cap);
                path.close();
                if let Some(path) = path.finish() {
                    self.push(Geometry::Path(Outline::simple(path), Transform::identity()), stroke.ink);
                }
            }
        }
    }
}
