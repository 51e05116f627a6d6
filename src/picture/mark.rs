//! A mark: one disc, path or image, with its paint, its blend mode and its clip.

use std::num::NonZeroU32;
use std::sync::Arc;

use tiny_skia::{PathBuilder, Rect, Transform};

use super::blend::Blend;
use super::effects::{Clip, Effects, Gradient};
use super::outline::Outline;
use super::soft_disc::SoftDisc;
use super::writing::{Glyph, WrittenText};
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::fingerprint::{mix, pair, placed};

/// One thing to paint.
#[derive(Clone)]
pub struct Mark {
    pub geometry: Geometry,
    pub paint: Paint,
    pub blend: Blend,
    pub effects: Option<Arc<Effects>>,
    pub coat: Option<Coat>,
}

/// Paths that follow each other with the same coat are the pieces of one line, and are painted as if they were
/// one path. A line that grows is cut into pieces so that only the new ones need painting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coat(pub NonZeroU32);

/// The pixels that a mark covers.
#[derive(Clone)]
pub enum Geometry {
    Disc(Disc),
    SoftDisc(SoftDisc),
    /// Strokes and letters have become outlines by now.
    Path(Arc<Outline>, Transform),
    /// The transform places a unit square. The paint tints it: each channel multiplies the image's.
    Image(Arc<Bitmap>, Transform),
}

/// A filled circle or a ring, in pixels.
#[derive(Clone, Copy)]
pub struct Disc {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    /// Above 0, the disc is a ring.
    pub hole: f32,
}

/// What a mark is filled with.
#[derive(Clone, Copy)]
pub enum Paint {
    Solid {
        colour: Rgba,
        /// Whether a formula worked the colour out, rather than the scene naming it.
        is_computed: bool,
    },
    /// The pen is about to give the mark a gradient. Any paint that is made from this one is solid.
    Gradient {
        /// The one of its colours that stands for it.
        colour: Rgba,
    },
}

impl Paint {
    /// The one colour that stands for it, as when another colour is mixed from it.
    #[inline]
    pub const fn colour(self) -> Rgba {
        let (Self::Solid { colour, .. } | Self::Gradient { colour }) = self;
        colour
    }

    /// A solid paint, in a colour that is made from its own.
    #[must_use]
    pub fn map_colours(self, change: impl Fn(Rgba) -> Rgba) -> Self {
        let is_computed = matches!(self, Self::Solid { is_computed: true, .. });
        Self::Solid { colour: change(self.colour()), is_computed }
    }

    #[inline]
    pub const fn is_invisible(self) -> bool {
        matches!(self, Self::Solid { colour, .. } if colour.alpha() == 0)
    }

    #[inline]
    pub const fn is_opaque(self) -> bool {
        matches!(self, Self::Solid { colour, .. } if colour.alpha() == 255)
    }
}

impl From<Rgba> for Paint {
    fn from(colour: Rgba) -> Self {
        Self::Solid { colour, is_computed: false }
    }
}

impl Geometry {
    /// Its left, top, right and bottom.
    pub fn bounds(&self) -> [f32; 4] {
        let placed = match self {
            Self::Disc(disc) => {
                Rect::from_xywh(disc.x - disc.radius, disc.y - disc.radius, 2.0 * disc.radius, 2.0 * disc.radius)
            }
            Self::SoftDisc(disc) => return disc.bounds(),
            Self::Path(outline, at) => outline.path.bounds().transform(*at),
            Self::Image(_, at) => Rect::from_xywh(0.0, 0.0, 1.0, 1.0).and_then(|square| square.transform(*at)),
        };
        placed.map_or([0.0; 4], |rect| [rect.left(), rect.top(), rect.right(), rect.bottom()])
    }

    /// A disc or a path, as an outline and its placement.
    pub fn to_outline(&self) -> Option<(Arc<Outline>, Transform)> {
        match self {
            Self::Disc(Disc { x, y, radius, hole }) => {
                Some((Outline::unit_ring(hole / radius)?, Transform::from_row(*radius, 0.0, 0.0, *radius, *x, *y)))
            }
            Self::SoftDisc(disc) => Some((Outline::unit_ring(0.0)?, disc.at)),
            Self::Path(outline, at) => Some((outline.clone(), *at)),
            Self::Image(..) => None,
        }
    }

    /// A number that differs whenever the geometry does, but for a chance of one in 2^64.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        match self {
            Self::Disc(disc) => mix(mix(0, pair(disc.x, disc.y)), pair(disc.radius, disc.hole)),
            Self::SoftDisc(disc) => placed(disc.softness.to_bits().into(), &disc.at),
            Self::Path(outline, at) => placed(outline.fingerprint, at),
            Self::Image(bitmap, at) => placed(bitmap.fingerprint, at),
        }
    }
}

impl Mark {
    /// A mark of one colour, laid over what is below it.
    pub fn solid(geometry: Geometry, colour: Rgba) -> Self {
        Self { geometry, paint: colour.into(), blend: Blend::Over, effects: None, coat: None }
    }

    /// A rectangle over the whole of a pane of this size.
    pub fn cover([width, height]: [u32; 2], colour: Rgba, blend: Blend) -> Self {
        let at = Transform::from_scale(width as f32, height as f32);
        Self { blend, ..Self::solid(Geometry::Path(Outline::unit_square().clone(), at), colour) }
    }

    /// The same mark, with a gradient in place of its colour if there is one.
    #[must_use]
    pub fn shaded(self, gradient: Option<Arc<Gradient>>) -> Self {
        if gradient.is_none() {
            return self;
        }
        let effects = self.effects.as_deref().cloned().unwrap_or_default();
        Self { effects: Some(Arc::new(Effects { gradient, ..effects })), ..self }
    }

    /// Keeps only what lies inside a placed outline, or if it `is_inverted` outside it. Earlier clips still hold.
    pub fn add_clip(&mut self, outline: Arc<Outline>, at: Transform, is_inverted: bool) {
        let effects = self.effects.as_deref().cloned().unwrap_or_default();
        let clip = Clip { outline, at, is_inverted, within: effects.clip.clone() };
        self.effects = Some(Arc::new(Effects { clip: Some(Arc::new(clip)), ..effects }));
    }

    /// Whether both are pieces of one line. Pieces that have been faded by different amounts no longer are.
    #[inline]
    pub fn shares_coat_with(&self, other: &Self) -> bool {
        self.coat.is_some() && self.coat == other.coat && self.paint.colour() == other.paint.colour()
    }

    /// One mark for the pieces of a coat.
    pub fn joined(pieces: &[Self]) -> Option<Self> {
        let mut joined = PathBuilder::new();
        for (outline, at) in pieces.iter().filter_map(|piece| piece.geometry.to_outline()) {
            joined.push_path(&outline.path.clone().transform(at)?);
        }
        let geometry = Geometry::Path(Outline::new(joined.finish()?), Transform::identity());
        Some(Self { geometry, coat: None, ..pieces[0].clone() })
    }

    /// A number that differs whenever anything that decides its pixels does.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let Self { geometry, paint, blend, effects, coat } = self;
        let colour = paint.colour();
        let paint = u64::from(u32::from_le_bytes(colour.0)) << 8 | u64::from(coat.is_some()) << 7 | *blend as u64;
        let plain = mix(geometry.fingerprint(), paint);
        effects.as_ref().map_or(plain, |effects| mix(plain, effects.fingerprint()))
    }

    /// About the memory that it holds, with its outline but without a bitmap.
    pub fn bytes(&self) -> usize {
        let outline = match &self.geometry {
            Geometry::Path(outline, _) if !outline.is_unit_square() => {
                size_of::<Outline>() + size_of_val(outline.path.points()) + outline.path.len()
            }
            _ => 0,
        };
        size_of::<Self>() + outline
    }

    /// What takes the place of its colour. An image has none.
    #[inline]
    pub fn gradient(&self) -> Option<&Gradient> {
        self.effects.as_ref()?.gradient.as_deref().filter(|_| !matches!(self.geometry, Geometry::Image(..)))
    }

    #[inline]
    pub fn is_soft(&self) -> bool {
        matches!(self.geometry, Geometry::SoftDisc(_))
    }

    #[inline]
    pub fn clip(&self) -> Option<&Clip> {
        self.effects.as_ref()?.clip.as_deref()
    }

    pub fn is_pixelated(&self) -> bool {
        self.effects.as_ref().is_some_and(|effects| effects.is_pixelated)
    }

    /// The text that it is a part of.
    pub fn text(&self) -> Option<&Arc<WrittenText>> {
        self.effects.as_ref()?.text.as_ref()
    }

    pub fn set_text(&mut self, text: Option<&Arc<WrittenText>>) {
        if text.is_some() || self.text().is_some() {
            let effects = self.effects.as_deref().cloned().unwrap_or_default();
            self.effects = Some(Arc::new(Effects { text: text.cloned(), ..effects }));
        }
    }

    /// Makes it a plain shape that says no character, as a letter's shadow must be.
    pub fn forget_glyph(&mut self) {
        if let Geometry::Path(outline, _) = &mut self.geometry
            && outline.glyph.is_some()
        {
            *outline = Outline::new(outline.path.clone());
        }
    }

    /// Whether both are parts of one text, or neither is of any.
    pub fn shares_text_with(&self, other: &Self) -> bool {
        self.text().map(Arc::as_ptr) == other.text().map(Arc::as_ptr)
    }

    /// The glyph that it is, and the map from its ems to pixels.
    pub fn glyph(&self) -> Option<(&Glyph, Transform)> {
        let Geometry::Path(outline, at) = &self.geometry else { return None };
        Some((outline.glyph.as_deref()?, *at))
    }
}
