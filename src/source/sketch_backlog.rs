//! Paints the old marks of a sketch that never wipes into one image, which a panning camera only has to shift.
//!
//! Otherwise each picture would paint them all again, and the cost of a run would grow as the square of its length.

use std::sync::Arc;

use tiny_skia::Transform;

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::limits;
use crate::pen::Affine;
use crate::picture::{Geometry, Mark};
use crate::raster::Offscreen;
use crate::sketch::Artwork;
use crate::vector::vec2;

/// The image is renewed when this many marks have piled up over it.
const MOST_LOOSE_MARKS: usize = 4000;
/// A place that is no further than this from a whole pixel is on it.
const ROUNDING: f64 = 1e-4;

/// The oldest marks of an artwork. Which they are depends on the artwork alone, so a still agrees with an animation.
#[derive(Default)]
pub struct Backlog {
    batches: usize,
    marks: usize,
    painted: Option<PaintedBacklog>,
}

/// The first batches of an artwork, at one magnification.
struct PaintedBacklog {
    magnification: f64,
    offscreen: Offscreen,
    batches: usize,
    bitmap: Option<Arc<Bitmap>>,
}

impl Backlog {
    /// How many of the artwork's batches it stands for.
    pub fn batches(&self) -> usize {
        self.batches
    }

    /// Takes in all of the artwork if enough of that is new, and says whether it did.
    pub fn grow(&mut self, artwork: &Artwork) -> bool {
        let grows = artwork.mark_count() > self.marks + MOST_LOOSE_MARKS;
        if grows {
            self.batches = artwork.batches().len();
            self.marks = artwork.mark_count();
        }
        grows
    }

    /// One mark for all of its own, if that looks the same. `to_pixels` places a canvas of this `size` in the figure.
    pub fn image(&mut self, artwork: &Artwork, size: [u32; 2], to_pixels: &Affine) -> Option<Mark> {
        let magnification = to_pixels.across.x;
        let [width, height] = size.map(|side| (f64::from(side) * magnification).round());
        let corner = vec2(to_pixels.origin.x.round(), to_pixels.origin.y.round());
        let fits = (1.0..=limits::SKETCH_PIXELS.into()).contains(&(width * height))
            && limits::check_picture(width, height).is_ok();
        // The pane's background would show through a hole.
        let has_holes = artwork.background().alpha() > 0 && !artwork.is_surely_opaque();
        if self.batches == 0 || !fits || has_holes || corner.dist(to_pixels.origin) > ROUNDING {
            return None;
        }
        self.painted.take_if(|painted| painted.magnification != magnification);
        let painted = self.painted.get_or_insert_with(|| {
            let mut offscreen = Offscreen::new([width as u32, height as u32]);
            offscreen.wipe(artwork.background());
            PaintedBacklog { magnification, offscreen, batches: 0, bitmap: None }
        });
        let bitmap = painted.up_to(self.batches, artwork)?;
        let at = Affine::upright(corner, vec2(width, height)).to_transform()?;
        Some(Mark::solid(Geometry::Image(bitmap, at), Rgba::WHITE))
    }
}

impl PaintedBacklog {
    fn up_to(&mut self, batches: usize, artwork: &Artwork) -> Option<Arc<Bitmap>> {
        if self.batches < batches {
            let magnified = Transform::from_scale(self.magnification as f32, self.magnification as f32);
            for batch in &artwork.batches()[self.batches..batches] {
                self.offscreen.paint(&batch.marks.iter().map(|mark| mark.transformed(&magnified)).collect::<Vec<_>>());
            }
            self.batches = batches;
            self.bitmap = Bitmap::new(self.offscreen.to_image()).map(Arc::new);
        }
        self.bitmap.clone()
    }
}
