//! Draws one canvas on another: as its marks where that looks the same, and otherwise as pixels.

use std::sync::Arc;

use image::RgbaImage;

use super::backing::bitmap_of;
use super::canvas::Graphics;
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::pen::{Affine, Bounds};
use crate::picture::{Blend, Effects, Geometry, Mark, Outline};
use crate::vector::{Vec2, vec2};
use crate::words::word_enum;

/// Past this many marks in a frame, an image of them is cheaper than copies.
const MOST_COPIED_MARKS: usize = 20_000;

word_enum! {
    /// How `image()` keeps the shape of what it draws.
    pub enum ImageFit {
        Contain = "contain",
        Cover = "cover",
    }
}

impl ImageFit {
    /// The part of the source and its place. `shares` say where the spare room goes, across and down.
    pub fn apply(self, part: Bounds, place: Bounds, shares: Vec2) -> [Bounds; 2] {
        let shaped_like = |outer: Bounds, shape: Vec2| {
            let size = shape * (outer.size().x / shape.x).min(outer.size().y / shape.y);
            let spare = outer.size() - size;
            Bounds::at(outer.low + vec2(spare.x * shares.x, spare.y * shares.y), size)
        };
        match self {
            Self::Contain => [part, shaped_like(place, part.size())],
            Self::Cover => [shaped_like(part, place.size()), place],
        }
    }
}

/// The canvas that an image is taken from.
pub enum ImageSource<'a> {
    Itself,
    Other(&'a mut Graphics),
}

impl Graphics {
    /// Draws a part of a canvas, which is given in that canvas's units.
    pub fn image(&mut self, mut source: ImageSource, part: Bounds, place: Bounds, tint: Rgba) {
        let whole = match &source {
            ImageSource::Itself => self.bounds(),
            ImageSource::Other(other) => other.bounds(),
        };
        let ratio = vec2(place.size().x / part.size().x, place.size().y / part.size().y);
        let to_place = Affine::upright(place.low, ratio).after(&Affine::upright(-part.low, vec2(1.0, 1.0)));
        let part = Bounds { low: whole.nearest_to(part.low), high: whole.nearest_to(part.high) };
        let place = Bounds { low: to_place.map_point(part.low), high: to_place.map_point(part.high) };
        if self.is_clipping() || !to_place.is_finite() || place.size().x <= 0.0 || place.size().y <= 0.0 {
            return;
        }
        let ink = self.state.ink(tint);
        let magnification = ratio.x.max(ratio.y) * self.pen.pixels_per_unit();
        let is_untouched = self.state.is_plain() && ink.covers() && tint == Rgba::WHITE;
        let other = match &mut source {
            ImageSource::Itself => &mut *self,
            ImageSource::Other(other) => other,
        };
        // Enlarged, its pixels are what the sketch shows.
        let keeps_detail = magnification <= other.size().density * 1.001;
        if keeps_detail && is_untouched && other.can_be_copied() {
            let marks = other.marks_within(part);
            let from_pixels = Affine::upright(Vec2::ZERO, vec2(1.0, 1.0) / other.size().density);
            let to_pixels = self.pen.placement(Vec2::ZERO, vec2(1.0, 1.0)).after(&to_place).after(&from_pixels);
            if let Some(at) = to_pixels.inverse().and(to_pixels.to_transform()) {
                self.pen.repeat(&marks.iter().map(|mark| mark.transformed(&at)).collect::<Vec<_>>());
            }
            return;
        }
        let shares = [
            part.low.x / whole.high.x,
            part.low.y / whole.high.y,
            part.high.x / whole.high.x,
            part.high.y / whole.high.y,
        ];
        let bitmap = other.backing().crop(shares, keeps_detail);
        if is_untouched && self.is_covered_by(place) && bitmap.is_opaque() {
            self.wipe(Rgba::WHITE);
        }
        // One that only this mark and its source hold is new.
        if Arc::strong_count(&bitmap) <= 3 {
            self.took(bitmap.pixels.len());
        }
        let effects = (!self.state.smooths_images).then(|| Effects { is_pixelated: true, ..Effects::default() });
        self.paint_with(ink, effects, |pen, ink| pen.image(&bitmap, place.low, place.size(), ink));
    }

    /// Whether its marks look on another canvas as its pixels would, and are few enough.
    fn can_be_copied(&mut self) -> bool {
        let copied = self.shared.copied_marks.get();
        let artwork = self.backing().artwork();
        let is_simple = |mark: &Mark| mark.blend == Blend::Over && mark.clip().is_none();
        let is_drawn = |mark: &Mark| !matches!(mark.geometry, Geometry::Image(..));
        copied + artwork.mark_count() <= MOST_COPIED_MARKS
            && (artwork.mark_count() == 0 || artwork.marks().any(is_drawn))
            && artwork.marks().all(is_simple)
    }

    /// Its background and its marks, cut to a part of it.
    fn marks_within(&mut self, part: Bounds) -> Vec<Mark> {
        let pixels = Bounds { low: part.low * self.size().density, high: part.high * self.size().density };
        let Some(at) = Affine::upright(pixels.low, pixels.size()).to_transform() else {
            return Vec::new();
        };
        let square = Outline::unit_square();
        let cut = |mark: &Mark| {
            let Bounds { low, high } = Bounds::of_mark(mark);
            let mut mark = mark.clone();
            if !pixels.contains(low) || !pixels.contains(high) {
                mark.add_clip(square.clone(), at, false);
            }
            mark
        };
        let artwork = self.backing().artwork();
        let background = Some(artwork.background()).filter(|colour| colour.alpha() > 0);
        let background = background.map(|colour| Mark::solid(Geometry::Path(square.clone(), at), colour));
        let marks: Vec<_> = background.into_iter().chain(artwork.marks().map(cut)).collect();
        self.shared.copied_marks.update(|copied| copied + marks.len());
        marks
    }

    /// Changes its pixels, which then take the place of its marks.
    pub fn change_pixels(&mut self, change: impl FnOnce(&mut RgbaImage)) {
        let mut pixels = self.backing().pixels();
        change(&mut pixels);
        self.show(bitmap_of(pixels));
    }

    /// Makes it show just this image.
    pub fn show(&mut self, bitmap: Arc<Bitmap>) {
        self.pen.undo_to(0);
        self.backing().show(bitmap);
    }
}
