//! One frame as flat lists of discs, paths and images: all that a painter or a vector file needs.

use std::ops::Range;
use std::sync::Arc;

use tiny_skia::{Path, Transform};

use crate::bitmap::Bitmap;
use crate::colour::Rgba;
use crate::fingerprint::mix;

#[derive(Clone)]
pub struct Picture {
    pub size: [u32; 2],
    /// The first covers the whole picture. Each later one replaces its area.
    pub panes: Vec<Pane>,
}

/// A canvas, a caption, or the page that they lie on.
#[derive(Clone)]
pub struct Pane {
    pub area: Area,
    /// Opaque or clear.
    pub background: Rgba,
    /// In the pane's own pixels, bottom first.
    pub marks: Vec<Mark>,
    pub trails: Option<Trails>,
}

/// Makes a pane keep what earlier frames painted.
#[derive(Clone, Copy)]
pub struct Trails {
    /// How far, of 255, old paint moves towards the background at each step.
    pub fade: u8,
    /// How many of the marks stay. The rest are laid on afresh.
    pub lasting: usize,
}

/// A rectangle of whole pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: u32,
    pub top: u32,
    pub width: u32,
    pub height: u32,
}

#[derive(Clone)]
pub struct Mark {
    pub geometry: Geometry,
    pub ink: Ink,
}

#[derive(Clone)]
pub enum Geometry {
    Disc(Disc),
    /// Filled by the non-zero rule. Strokes and letters have become outlines by now.
    Path(Arc<Outline>, Transform),
    /// The transform places a unit square. Only the ink's alpha and blending apply.
    Image(Arc<Bitmap>, Transform),
}

#[derive(Clone, Copy)]
pub struct Disc {
    pub x: f32,
    pub y: f32,
    pub radius: f32,
    /// Above 0, the disc is a ring.
    pub hole: f32,
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub colour: Rgba,
    pub adds: bool,
    /// Whether a formula worked the colour out, rather than the scene naming it.
    pub is_computed: bool,
}

pub struct Outline {
    pub path: Path,
    pub fingerprint: u64,
}

impl Area {
    pub const fn of_size([width, height]: [u32; 2]) -> Self {
        Self { left: 0, top: 0, width, height }
    }

    /// The smallest area that holds both.
    pub fn union(self, other: Self) -> Self {
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        let [right, bottom] = [self.columns().end.max(other.columns().end), self.rows().end.max(other.rows().end)];
        Self { left, top, width: right as u32 - left, height: bottom as u32 - top }
    }

    pub const fn columns(self) -> Range<usize> {
        self.left as usize..(self.left + self.width) as usize
    }

    pub const fn rows(self) -> Range<usize> {
        self.top as usize..(self.top + self.height) as usize
    }
}

impl Pane {
    pub const fn plain(area: Area, background: Rgba, marks: Vec<Mark>) -> Self {
        Self { area, background, marks, trails: None }
    }
}

impl From<Rgba> for Ink {
    fn from(colour: Rgba) -> Self {
        Self { colour, adds: false, is_computed: false }
    }
}

impl Outline {
    pub fn new(path: Path) -> Arc<Self> {
        let fingerprint = path.points().iter().fold(path.len() as u64, |sum, point| mix(sum, pair(point.x, point.y)));
        Arc::new(Self { path, fingerprint })
    }
}

impl Geometry {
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
    #[inline]
    pub fn fingerprint(&self) -> u64 {
        mix(
            self.geometry.fingerprint(),
            u64::from(u32::from_le_bytes(self.ink.colour.0)) << 1 | u64::from(self.ink.adds),
        )
    }
}

fn pair(a: f32, b: f32) -> u64 {
    u64::from(a.to_bits()) << 32 | u64::from(b.to_bits())
}
