//! Lays a gradient over whatever a pen has filled, so that no shape needs to know about gradients.

use std::sync::Arc;

use tiny_skia::Transform;

use super::bounds::Bounds;
use super::primitives::Pen;
use crate::colour::Rgba;
use crate::picture::{Gradient, GradientCourse, Mark, Paint};
use crate::vector::{Vec2, vec2};

/// How far past the canvas, in pixels, a shape is followed to find its top and its bottom.
const BEYOND_THE_CANVAS: f64 = 16_384.0;

/// A gradient in a pen's units. The shape that it fills supplies any end that it lacks.
#[derive(Clone)]
pub struct GradientFill {
    /// At least one, by place from 0 to 1.
    pub stops: Vec<(f32, Rgba)>,
    pub from: Option<Vec2>,
    pub to: Option<Vec2>,
    /// It makes the gradient radial, about `from`.
    pub radius: Option<f64>,
    /// It multiplies the alpha of each stop.
    pub alpha: u8,
}

/// What a pen must remember while it draws a shape that has a gradient.
pub struct GradientStart {
    first_mark: usize,
    view: Bounds,
}

impl GradientFill {
    /// As it fills a shape with these bounds. `at` takes their units to pixels.
    pub fn over(&self, shape: Bounds, at: Transform) -> Gradient {
        let gradient = Gradient { course: self.course(shape), at, stops: self.stops.clone() };
        if !gradient.is_void() {
            return gradient;
        }
        // It has shrunk to nothing, so everything lies past its end.
        let course = GradientCourse::Linear { from: Vec2::ZERO, to: vec2(0.0, 1.0) };
        Gradient { course, at: Transform::identity(), stops: self.stops[self.stops.len() - 1..].to_vec() }
    }

    /// As it fills a canvas of this size, which is drawn at this scale.
    pub fn over_canvas(&self, size: Vec2, scale: f64) -> Arc<Gradient> {
        Arc::new(self.over(Bounds::at(Vec2::ZERO, size), Transform::from_scale(scale as f32, scale as f32)))
    }

    /// Its colour at one point of a shape, but for the alpha.
    pub fn colour_at(&self, point: Vec2, shape: Bounds) -> Rgba {
        let place = match self.course(shape) {
            GradientCourse::Linear { from, to } => (point - from).dot(to - from) / (to - from).mag_squared(),
            GradientCourse::Radial { centres, radii } => point.dist(centres[0]) / radii[1],
            GradientCourse::Conic { .. } => unreachable!("a fill is linear or radial"),
        };
        self.stops.array_windows().fold(self.stops[0].1, |colour, [(from, _), (to, next)]| {
            let share = (place - f64::from(*from)) / f64::from(to - from);
            if share > 0.0 { colour.mix(*next, share.min(1.0)) } else { colour }
        })
    }

    /// Its mean colour over a shape, but for the alpha.
    pub fn mean_over(&self, shape: Bounds) -> Rgba {
        const SIDE: u32 = 16;
        let mut sums = [0; 4];
        for sample in 0..SIDE * SIDE {
            let [x, y] = [sample % SIDE, sample / SIDE].map(|place| (f64::from(place) + 0.5) / f64::from(SIDE));
            let colour = self.colour_at(shape.low + vec2(x * shape.size().x, y * shape.size().y), shape);
            sums.iter_mut().zip(colour.0).for_each(|(sum, channel)| *sum += u32::from(channel));
        }
        Rgba(sums.map(|sum| (sum / (SIDE * SIDE)) as u8))
    }

    fn course(&self, shape: Bounds) -> GradientCourse {
        if let Some(radius) = self.radius {
            let centre = self.from.unwrap_or(shape.centre());
            return GradientCourse::Radial { centres: [centre; 2], radii: [0.0, radius.max(0.0)] };
        }
        let x = self.from.or(self.to).unwrap_or(shape.centre()).x;
        let from = self.from.unwrap_or(vec2(x, shape.low.y));
        GradientCourse::Linear { from, to: self.to.unwrap_or(vec2(x, shape.high.y)) }
    }
}

impl Pen {
    /// Call it before drawing a shape in [`Paint::Gradient`], and [`Self::finish_gradient`] afterwards.
    pub fn start_gradient(&mut self) -> GradientStart {
        let start = GradientStart { first_mark: self.marks().len(), view: self.view() };
        self.set_view(start.view.grown(BEYOND_THE_CANVAS));
        start
    }

    /// Gives the gradient to the marks that have waited for it. Without a `shape`, it spans those marks.
    pub fn finish_gradient(&mut self, start: GradientStart, fill: &GradientFill, shape: Option<Bounds>) {
        self.set_view(start.view);
        let mut marks = self.marks()[start.first_mark..].to_vec();
        self.undo_to(start.first_mark);
        let Some(at) = self.to_pixels().to_transform() else { return };
        let waits = |mark: &Mark| matches!(mark.paint, Paint::Gradient { .. });
        let shape = shape.unwrap_or_else(|| extent_of(marks.iter().filter(|mark| waits(mark)), &at));
        let gradient = Arc::new(fill.over(shape, at));
        for mark in marks.iter_mut().filter(|mark| waits(mark)) {
            let paint = mark.paint.map_colours(|colour| colour.with_alpha(fill.alpha));
            *mark = Mark { paint, ..mark.clone() }.shaded(Some(gradient.clone()));
        }
        marks.retain(|mark| !mark.paint.is_invisible() && Bounds::of_mark(mark).overlaps(start.view.grown(1.0)));
        self.repeat(&marks);
    }
}

/// The bounds of some marks, in the units that `at` takes to pixels.
fn extent_of<'m>(marks: impl Iterator<Item = &'m Mark>, at: &Transform) -> Bounds {
    let corners_of = |mark: &Mark| {
        let (outline, placed) = mark.geometry.to_outline()?;
        let rect = outline.path.clone().transform(placed.post_concat(at.invert()?))?.compute_tight_bounds()?;
        Some([vec2(rect.left().into(), rect.top().into()), vec2(rect.right().into(), rect.bottom().into())])
    };
    Bounds::around(marks.filter_map(corners_of).flatten())
}
