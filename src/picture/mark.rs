//! A mark: one disc, path or image, with its paint, its blend mode and its clip.

use std::num::NonZeroU32;
use std::sync::Arc;

use tiny_skia::{PathBuilder, Rect, Transform};

use super::effects::Effects;
use super::outline::Outline;
use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::fingerprint::{mix, pair};

/// One thing to paint.
#[derive(Clone)]
pub struct Mark {
    pub geometry: Geometry,
    pub paint: Paint,
    pub blend: Blend,
    pub effects: Option<Arc<Effects>>,
    pub coat: Option<Coat>,
}

/// Paths that follow each other with the same coat are the pieces of one opaque line, and are painted as if they were
/// one path. A line that grows is cut into pieces so that only the new ones need painting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Coat(pub NonZeroU32);

/// The pixels that a mark covers.
#[derive(Clone)]
pub enum Geometry {
    Disc(Disc),
    /// Filled by the non-zero rule. Strokes and letters have become outlines by now.
    Path(Arc<Outline>, Transform),
    /// The transform places a unit square. Of the paint, only the alpha applies.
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
}

/// How a mark's paint combines with what lies below it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blend {
    /// It covers it, as far as its alpha goes.
    Over,
    /// Their light adds up.
    Add,
}

impl Paint {
    /// The one colour that stands for it, as when another colour is mixed from it.
    #[inline]
    pub const fn colour(self) -> Rgba {
        let Self::Solid { colour, .. } = self;
        colour
    }

    /// The same paint, with each of its colours changed.
    #[must_use]
    pub fn map_colours(self, change: impl Fn(Rgba) -> Rgba) -> Self {
        let Self::Solid { colour, is_computed } = self;
        Self::Solid { colour: change(colour), is_computed }
    }

    #[inline]
    pub const fn is_invisible(self) -> bool {
        let Self::Solid { colour, .. } = self;
        colour.alpha() == 0
    }

    #[inline]
    pub const fn is_opaque(self) -> bool {
        let Self::Solid { colour, .. } = self;
        colour.alpha() == 255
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
            Self::Path(outline, at) => outline.path.bounds().transform(*at),
            Self::Image(_, at) => Rect::from_xywh(0.0, 0.0, 1.0, 1.0).and_then(|square| square.transform(*at)),
        };
        placed.map_or([0.0; 4], |rect| [rect.left(), rect.top(), rect.right(), rect.bottom()])
    }

    /// A number that differs whenever the geometry does, but for a chance of one in 2^64.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let placed = |content, at: &Transform| {
            [pair(at.sx, at.sy), pair(at.kx, at.ky), pair(at.tx, at.ty)].into_iter().fold(content, mix)
        };
        match self {
            Self::Disc(disc) => mix(mix(0, pair(disc.x, disc.y)), pair(disc.radius, disc.hole)),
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

    /// One mark for paths that have the same placement and paint.
    pub fn joined(paths: &[Self]) -> Option<Self> {
        let mut joined = PathBuilder::new();
        let mut placement = Transform::identity();
        for mark in paths {
            if let Geometry::Path(outline, at) = &mark.geometry {
                joined.push_path(&outline.path);
                placement = *at;
            }
        }
        Some(Self {
            geometry: Geometry::Path(Outline::new(joined.finish()?), placement),
            coat: None,
            ..paths[0].clone()
        })
    }

    /// A number that differs whenever anything that decides its pixels does.
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        let Self { geometry, paint: Paint::Solid { colour, .. }, blend, effects: _, coat } = self;
        mix(
            geometry.fingerprint(),
            u64::from(u32::from_le_bytes(colour.0)) << 8 | u64::from(coat.is_some()) << 7 | *blend as u64,
        )
    }
}
