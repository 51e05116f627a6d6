//! A path that many marks may share, and what is known about it.

use std::sync::{Arc, LazyLock, OnceLock};

use tiny_skia::{Path, PathBuilder, Point, Rect};

use super::crossing;
use super::stencil::Stencil;
use super::writing::Glyph;
use crate::fingerprint::{mix, pair};

static UNIT_SQUARE: LazyLock<Arc<Outline>> = LazyLock::new(|| {
    Outline::simple(PathBuilder::from_rect(Rect::from_xywh(0.0, 0.0, 1.0, 1.0).expect("a unit square is a rectangle")))
});

/// A path of lines and Béziers that many marks may share.
pub struct Outline {
    pub path: Path,
    pub rule: FillRule,
    pub fingerprint: u64,
    /// What it stands for, if it is a letter or the edge of one.
    pub glyph: Option<Box<Glyph>>,
    /// Its coverage, unless that is too large to keep. The threads that paint work it out for a piece of a coat.
    pub stencil: OnceLock<Option<Stencil>>,
    may_cross_itself: OnceLock<bool>,
}

/// Which points are inside a path, by how many times it winds around them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FillRule {
    #[default]
    NonZero,
    EvenOdd,
}

impl Outline {
    /// Filled by the non-zero rule.
    pub fn new(path: Path) -> Arc<Self> {
        Self::of_glyph(path, None)
    }

    pub fn of_glyph(path: Path, glyph: Option<Glyph>) -> Arc<Self> {
        Arc::new(Self { glyph: glyph.map(Box::new), ..Self::with(path, FillRule::NonZero, OnceLock::new()) })
    }

    pub fn even_odd(path: Path) -> Arc<Self> {
        // Even parts that never meet may lie inside each other, which adding up edges would get wrong.
        Arc::new(Self::with(path, FillRule::EvenOdd, true.into()))
    }

    /// For a path that is known not to cross itself.
    pub fn simple(path: Path) -> Arc<Self> {
        Arc::new(Self::with(path, FillRule::NonZero, false.into()))
    }

    /// From 0 to 1 each way. Where it is placed upright, it is painted faster than any other path.
    pub fn unit_square() -> &'static Arc<Self> {
        &UNIT_SQUARE
    }

    /// A circle of radius 1 about the origin, with a hole of this radius if that is above 0.
    pub fn unit_ring(hole: f32) -> Option<Arc<Self>> {
        let mut path = PathBuilder::new();
        push_circle(&mut path, 1.0, 1.0);
        if hole > 0.0 {
            push_circle(&mut path, hole.min(1.0), -1.0);
        }
        path.finish().map(Self::simple)
    }

    fn with(path: Path, rule: FillRule, may_cross_itself: OnceLock<bool>) -> Self {
        let start = path.len() as u64 | (rule as u64) << 63;
        let fingerprint = path.points().iter().fold(start, |sum, point| mix(sum, pair(point.x, point.y)));
        Self { path, rule, fingerprint, glyph: None, stencil: OnceLock::new(), may_cross_itself }
    }

    #[inline]
    pub fn is_unit_square(&self) -> bool {
        std::ptr::eq(self, Arc::as_ptr(&UNIT_SQUARE))
    }

    /// It is worked out when it is first asked, which is on the threads that paint.
    pub fn may_cross_itself(&self) -> bool {
        *self.may_cross_itself.get_or_init(|| crossing::may_cross_itself(&self.path))
    }
}

/// `way` is 1 for clockwise, and -1 for the other way.
fn push_circle(path: &mut PathBuilder, radius: f32, way: f32) {
    /// How far a quarter's control points lie from its ends.
    const HANDLE: f32 = 0.551_915;
    let mut from = Point::from_xy(radius, 0.0);
    path.move_to(from.x, from.y);
    for _ in 0..4 {
        let to = Point::from_xy(-from.y * way, from.x * way);
        let [x1, y1] = [from.x + HANDLE * to.x, from.y + HANDLE * to.y];
        let [x2, y2] = [to.x + HANDLE * from.x, to.y + HANDLE * from.y];
        path.cubic_to(x1, y1, x2, y2, to.x, to.y);
        from = to;
    }
    path.close();
}
