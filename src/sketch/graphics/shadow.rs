//! The shadows and the blur of `drawingContext`. What is blurred becomes an image.

use tiny_skia::Transform;

use super::backing::bitmap_of;
use crate::colour::Rgba;
use crate::pen::Bounds;
use crate::picture::{Blend, Geometry, Mark};
use crate::pixel_ops::gaussian_blur;
use crate::raster::Offscreen;
use crate::vector::{Vec2, vec2};

/// Past this deviation, in pixels, a blur is as flat as it gets.
const WIDEST_BLUR: f64 = 500.0;

/// A canvas's shadow. Its lengths are in pixels, whatever the transform.
#[derive(Clone, Copy, Default)]
pub struct Shadow {
    pub colour: Rgba,
    pub offset: Vec2,
    /// Twice the deviation.
    pub blur: f64,
}

/// How far a blur of this deviation spreads paint.
pub fn reach_of(deviation: f64) -> f64 {
    (3.0 * deviation.min(WIDEST_BLUR)).ceil()
}

impl Shadow {
    #[inline]
    pub fn shows(&self) -> bool {
        self.colour.alpha() > 0 && (self.blur > 0.0 || self.offset != Vec2::ZERO)
    }

    /// Where a shape may lie for it or its shadow to fall in `view`.
    pub fn casters(&self, view: Bounds) -> Bounds {
        if !self.shows() {
            return view;
        }
        Bounds::around([view.low, view.high, view.low - self.offset, view.high - self.offset])
            .grown(reach_of(self.blur / 2.0))
    }

    /// The marks that go under these.
    pub fn of(&self, marks: &[Mark], view: Bounds) -> Vec<Mark> {
        let shift = Transform::from_translate(self.offset.x as f32, self.offset.y as f32);
        let moved = marks.iter().map(|mark| mark.transformed(&shift));
        let is_flat = |mark: &Mark| mark.effects.is_none() && !matches!(mark.geometry, Geometry::Image(..));
        if self.blur > 0.0 || !marks.iter().all(is_flat) {
            return blurred(&moved.collect::<Vec<_>>(), self.blur / 2.0, view, Some(self.colour));
        }
        let darken = |colour: Rgba| self.colour.faded(colour.alpha());
        moved.map(|mark| Mark { paint: mark.paint.map_colours(darken), ..mark }).collect()
    }
}

/// One image of some marks, blurred, as far as it lies in `view`. With a `colour`, only their alpha counts.
pub fn blurred(marks: &[Mark], deviation: f64, view: Bounds, colour: Option<Rgba>) -> Vec<Mark> {
    let reach = reach_of(deviation) + 1.0;
    let all = Bounds::around(marks.iter().map(Bounds::of_mark).flat_map(|bounds| [bounds.low, bounds.high]));
    let [low, high] = [all.grown(reach).low, all.grown(reach).high].map(|corner| view.grown(reach).nearest_to(corner));
    let corner = vec2(low.x.floor(), low.y.floor());
    let size = [high.x - corner.x, high.y - corner.y].map(|side| side.ceil() as u32);
    if marks.is_empty() || size.contains(&0) {
        return Vec::new();
    }
    let shift = Transform::from_translate(-corner.x as f32, -corner.y as f32);
    let mut offscreen = Offscreen::new(size);
    offscreen
        .paint(&marks.iter().map(|mark| Mark { blend: Blend::Over, ..mark.transformed(&shift) }).collect::<Vec<_>>());
    let mut pixels = offscreen.to_image();
    gaussian_blur(&mut pixels, deviation.min(WIDEST_BLUR));
    if let Some(colour) = colour {
        pixels.pixels_mut().for_each(|pixel| pixel.0 = colour.faded(pixel[3]).0);
    }
    let at = Transform::from_row(size[0] as f32, 0.0, 0.0, size[1] as f32, corner.x as f32, corner.y as f32);
    vec![Mark { blend: marks[0].blend, ..Mark::solid(Geometry::Image(bitmap_of(pixels), at), Rgba::WHITE) }]
}
