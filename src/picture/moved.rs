//! Moves a finished mark, with its gradient and its clips: through any affine map, or to another scale.

use std::sync::Arc;

use tiny_skia::Transform;

use super::effects::{Clip, Effects, Gradient};
use super::mark::{Disc, Geometry, Mark};
use super::soft_disc::SoftDisc;

/// Sums of whole numbers may be off by this much.
const ROUNDING: f64 = 1e-6;

/// The whole pixel for an edge at `at` pixels, if it lies on a whole unit of a canvas that is drawn at this scale.
#[inline]
pub fn whole_pixel(at: f64, scale: f64) -> Option<f64> {
    let unit = (at / scale).round();
    ((at / scale - unit).abs() < ROUNDING).then(|| (unit * scale + 0.5).floor())
}

impl Mark {
    /// The same mark under an affine map.
    #[must_use]
    pub fn transformed(&self, by: &Transform) -> Self {
        self.moved(by, |at, _| at.post_concat(*by))
    }

    /// The same mark at another scale. Edges of upright rectangles that lie on whole pixels stay on whole pixels.
    #[must_use]
    pub fn scaled(&self, scale: f64) -> Self {
        let by = Transform::from_scale(scale as f32, scale as f32);
        self.moved(&by, |at, is_square| {
            if !is_square || at.has_skew() {
                return at.post_concat(by);
            }
            let [tx, sx] = scaled_side(at.tx, at.sx, scale);
            let [ty, sy] = scaled_side(at.ty, at.sy, scale);
            Transform::from_row(sx, 0.0, 0.0, sy, tx, ty)
        })
    }

    /// `place` gives the new placement for an old one, and is told whether that is of a unit square.
    fn moved(&self, by: &Transform, place: impl Fn(&Transform, bool) -> Transform) -> Self {
        let geometry = match &self.geometry {
            Geometry::Disc(disc) => moved_disc(disc, by),
            Geometry::SoftDisc(disc) => Geometry::SoftDisc(SoftDisc { at: place(&disc.at, false), ..*disc }),
            Geometry::Path(outline, at) => Geometry::Path(outline.clone(), place(at, outline.is_unit_square())),
            Geometry::Image(bitmap, at) => Geometry::Image(bitmap.clone(), place(at, true)),
        };
        let effects = self.effects.as_ref().map(|effects| moved_effects(effects, &place));
        Self { geometry, effects, ..*self }
    }
}

/// The start and the length of one side of a rectangle.
fn scaled_side(start: f32, length: f32, scale: f64) -> [f32; 2] {
    let exact = [start, start + length].map(|edge| f64::from(edge) * scale);
    let snapped = exact.map(|edge| whole_pixel(edge, scale).unwrap_or(edge));
    // A rectangle that is thinner than a pixel would vanish, or turn inside out.
    let [from, to] = if (snapped[1] - snapped[0]) * f64::from(length) > 0.0 { snapped } else { exact };
    [from as f32, (to - from) as f32]
}

fn moved_disc(disc: &Disc, by: &Transform) -> Geometry {
    let [sx, kx, ky, sy, tx, ty] = [by.sx, by.kx, by.ky, by.sy, by.tx, by.ty].map(f64::from);
    let scale = (sx * sx + ky * ky).sqrt();
    let is_same = |a: f64, b: f64| (a - b).abs() <= ROUNDING * scale;
    let stays_round = (is_same(sx, sy) && is_same(kx, -ky)) || (is_same(sx, -sy) && is_same(kx, ky));
    if !stays_round && let Some((outline, at)) = Geometry::Disc(*disc).to_outline() {
        return Geometry::Path(outline, at.post_concat(*by));
    }
    let [x, y, radius, hole] = [disc.x, disc.y, disc.radius, disc.hole].map(f64::from);
    Geometry::Disc(Disc {
        x: (x * sx + y * kx + tx) as f32,
        y: (x * ky + y * sy + ty) as f32,
        radius: (radius * scale) as f32,
        hole: (hole * scale) as f32,
    })
}

fn moved_effects(effects: &Arc<Effects>, place: &impl Fn(&Transform, bool) -> Transform) -> Arc<Effects> {
    if effects.gradient.is_none() && effects.clip.is_none() {
        return effects.clone();
    }
    let gradient =
        effects.gradient.as_deref().map(|old| Arc::new(Gradient { at: place(&old.at, false), ..old.clone() }));
    let clips: Vec<_> = effects.clips().collect();
    let clip = clips.into_iter().rev().fold(None, |within, old| {
        let at = place(&old.at, old.outline.is_unit_square());
        Some(Arc::new(Clip { outline: old.outline.clone(), at, is_inverted: old.is_inverted, within }))
    });
    Arc::new(Effects { gradient, clip, ..Effects::clone(effects) })
}
