//! Measures, places and writes the titles and numerals of charts, axes and grids.

use super::ticks::Numeral;
use crate::pen::{Affine, Bounds, Ink, Pen, Style};
use crate::scene::Model;
use crate::text::{Align, CAP_HEIGHT, Lettering, Prose, TextBlock, Typesetter};
use crate::vector::{Vec2, vec2};

/// The size of numerals, for each unit of `label_size`.
pub const NUMERAL_SIZE: f64 = 0.9;
/// The size of an exponent, and how far it is raised, for each unit of its numeral's size.
/// A font's own raised digits are too small to read in print.
const EXPONENT_SIZE: f64 = 0.78;
const EXPONENT_RISE: f64 = 0.36;

/// The points of a text's bounds that may be put at a place, as shares of its width and height.
pub const TOP_LEFT: Vec2 = vec2(0.0, 0.0);
pub const TOP: Vec2 = vec2(0.5, 0.0);
pub const RIGHT: Vec2 = vec2(1.0, 0.5);

/// A text that has been measured, and can be moved about before it is written.
pub struct Inscription {
    block: TextBlock,
    /// With its place, from the origin.
    exponent: Option<(TextBlock, Vec2)>,
    /// Around its origin, which is on its first baseline.
    extent: Bounds,
    placement: Affine,
}

/// Makes inscriptions, in a model's fonts and with its decimal mark.
pub struct Inscriber<'a, 'm> {
    pub typesetter: &'a mut Typesetter,
    pub model: &'m Model,
}

impl Inscription {
    pub fn bounds(&self) -> Bounds {
        self.extent.mapped(&self.placement)
    }

    pub fn size(&self) -> Vec2 {
        self.bounds().size()
    }

    /// How far it reaches above its first baseline.
    pub fn ascent(&self) -> f64 {
        -self.extent.low.y
    }

    /// How far it reaches below its first baseline.
    pub fn descent(&self) -> f64 {
        self.extent.high.y
    }

    pub fn moved(mut self, by: Vec2) -> Self {
        self.placement.origin += by;
        self
    }

    /// With the point of its bounds that `share` names at `place`.
    pub fn at(self, place: Vec2, share: Vec2) -> Self {
        let (low, size) = (self.bounds().low, self.size());
        self.moved(place - low - vec2(size.x * share.x, size.y * share.y))
    }

    /// With its first baseline through `place`, and this share of its width to the left.
    pub fn on_baseline(self, place: Vec2, share: f64) -> Self {
        let top = place - vec2(0.0, self.ascent());
        self.at(top, vec2(share, 0.0))
    }

    /// Moved no further than it must be to lie inside `room`.
    pub fn within(self, room: Bounds) -> Self {
        let corner = Bounds { high: room.high - self.size(), ..room }.nearest_to(self.bounds().low);
        self.at(corner, TOP_LEFT)
    }

    /// Reading from bottom to top.
    pub fn turned(self) -> Self {
        Self { placement: Affine { across: vec2(0.0, -1.0), down: vec2(1.0, 0.0), ..self.placement }, ..self }
    }

    pub fn write(&self, pen: &mut Pen, ink: Ink) {
        let outer = pen.transform();
        pen.set_transform(outer.after(&self.placement));
        self.block.write(pen, Vec2::ZERO, &Style::filled(ink));
        if let Some((exponent, place)) = &self.exponent {
            exponent.write(pen, *place, &Style::filled(ink));
        }
        pen.set_transform(outer);
    }
}

impl<'m> Inscriber<'_, 'm> {
    pub fn lettering(&self, size: f64, align: Align) -> Lettering<'m> {
        Lettering::new(&self.model.fonts, size, align)
    }

    pub fn words(&mut self, words: &Prose, lettering: Lettering<'m>) -> Inscription {
        let block = self.typesetter.set(words.clone(), &lettering);
        Inscription { extent: block.bounds(Vec2::ZERO), block, exponent: None, placement: Affine::IDENTITY }
    }

    /// Wrapped to a width, and set smaller if that is not enough.
    pub fn fitted(&mut self, words: &Prose, lettering: Lettering<'m>, width: f64) -> Inscription {
        let whole = self.words(words, lettering);
        if whole.size().x <= width {
            return whole;
        }
        let words = self.typesetter.wrap(words, &lettering, width.max(6.0 * lettering.size));
        let shrink = (width / self.words(&words, lettering).size().x).clamp(0.0, 1.0);
        self.words(&words, Lettering { size: lettering.size * shrink, ..lettering })
    }

    /// Its bounds are those of its digits' height, so that it can be centred on a tick.
    pub fn numeral(&mut self, numeral: &Numeral, size: f64) -> Inscription {
        let times_ten = if numeral.exponent.is_some() { "×10" } else { "" };
        let digits = self.model.typography.numeral(&numeral.digits) + times_ten;
        let mut inscription = self.words(&digits.into(), self.lettering(size, Align::Left));
        inscription.extent.low.y = -CAP_HEIGHT * size;
        inscription.extent.high.y = 0.0;
        if let Some(exponent) = numeral.exponent {
            let small = self.lettering(size * EXPONENT_SIZE, Align::Left);
            let raised = self.typesetter.set(exponent.to_string().replace('-', "−"), &small);
            let place = vec2(inscription.extent.high.x, -EXPONENT_RISE * size);
            inscription.extent.high.x += raised.width();
            inscription.exponent = Some((raised, place));
        }
        inscription
    }
}
