//! Maps the world onto the canvas, as the camera sees it in one picture.
//!
//! Shapes map their points and lengths as they read them. The pen then works in the canvas's pixels, so line widths,
//! dashes, arrowheads and letters keep their size, and nothing is mirrored.

use super::reader::ValueReader;
use crate::diagnostic::Result;
use crate::formula::{Body, Expr, Focus, Value, at_moment};
use crate::pen::{Affine, Bounds, GradientFill};
use crate::scene::{Length, Shape, YDirection, row};
use crate::sim::{StateView, Store};
use crate::vector::{Vec2, vec2};

/// If the world's origin is further off than this many pixels, measuring from there would lose digits.
const FURTHEST_ORIGIN: f64 = 1e9;

/// A map from the world's units to the canvas's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Projection {
    /// A point of the world, and where it is on the canvas.
    in_world: Vec2,
    on_canvas: Vec2,
    /// The zoom along x and along y, where it is negative if y grows upwards.
    factors: Vec2,
    /// While the camera pans, the whole pixel that is nearest to the world's origin.
    whole_origin: Option<Vec2>,
    is_zooming: bool,
    has_camera: bool,
}

impl Projection {
    /// It changes nothing.
    pub const NONE: Self = Self {
        in_world: Vec2::ZERO,
        on_canvas: Vec2::ZERO,
        factors: vec2(1.0, 1.0),
        whole_origin: None,
        is_zooming: false,
        has_camera: false,
    };

    /// That of the model's camera, as it is now.
    pub fn read(view: &mut StateView) -> Result<Self> {
        let store = view.store();
        let Some(camera) = &store.model().camera else { return Ok(Self::NONE) };
        let center = view.value(&camera.center, &Focus::WORLD)?.vector();
        let zoom = view.value(&camera.zoom, &Focus::WORLD)?.number();
        if !center.is_finite() {
            let error = store.error(&camera.center_span, "the camera's center is NaN or infinite");
            return Err(error.hint("look for a division by zero, or the root of a negative").into());
        }
        if let Some(fault) = camera.zoom_fault(zoom, |span, message| store.error(span, message)) {
            return Err(fault.into());
        }
        let factors = vec2(zoom, if camera.y_direction == YDirection::Up { -zoom } else { zoom });
        let is_zooming = !is_steady(&camera.zoom, zoom, store);
        let on_canvas = store.model().size / 2.0;
        Ok(Self { in_world: center, on_canvas, factors, whole_origin: None, is_zooming, has_camera: true })
    }

    /// With its [scenery](Self::scenery) on the whole pixels of a canvas that is drawn at this scale.
    /// While the zoom changes, that would only make the scenery wobble.
    #[must_use]
    pub fn panning(self, scale: f64) -> Self {
        let origin = self.point(Vec2::ZERO) * scale;
        let whole = vec2(origin.x.round(), origin.y.round()) / scale;
        Self { whole_origin: (!self.is_zooming && origin.mag() < FURTHEST_ORIGIN).then_some(whole), ..self }
    }

    /// For what stands still in the world. A pan moves it by whole pixels, so that thin lines and letters do not
    /// shimmer. What moves is placed exactly, so that a body which the camera follows does not shake.
    #[must_use]
    #[inline]
    pub fn scenery(self) -> Self {
        match self.whole_origin {
            Some(origin) => Self { in_world: Vec2::ZERO, on_canvas: origin, whole_origin: None, ..self },
            None => self,
        }
    }

    /// For a body, and whatever is drawn on it.
    #[must_use]
    #[inline]
    pub fn for_body(self, store: &Store, body: Body) -> Self {
        let is_followed = || store.model().camera.as_ref().is_some_and(|camera| camera.followed.contains(&body.group));
        let is_at_rest = || body != Body::WORLD && store.vector(body, row::VEL) == Vec2::ZERO;
        if self.whole_origin.is_some() && is_at_rest() && !is_followed() { self.scenery() } else { self }
    }

    #[must_use]
    #[inline]
    pub fn for_shape(self, shape: &Shape, store: &Store, body: Body) -> Self {
        match shape {
            Shape { is_fixed: true, .. } => Self::NONE,
            Shape { is_still: true, .. } => self.scenery(),
            _ => self.for_body(store, body),
        }
    }

    /// For the shapes of a look, which lie around (0, 0).
    #[must_use]
    pub const fn for_look(self) -> Self {
        Self { in_world: Vec2::ZERO, on_canvas: Vec2::ZERO, whole_origin: None, ..self }
    }

    /// If not, it is that of a scene without a camera, or of a fixed shape.
    pub const fn has_camera(self) -> bool {
        self.has_camera
    }

    /// The canvas's units for each of the world's.
    #[inline]
    pub const fn zoom(self) -> f64 {
        self.factors.x
    }

    /// Whether the zoom may be another in the picture before or after.
    pub const fn is_zooming(self) -> bool {
        self.is_zooming
    }

    pub fn is_y_up(self) -> bool {
        self.factors.y < 0.0
    }

    /// Where a point of the world is on the canvas.
    #[inline]
    pub fn point(self, point: Vec2) -> Vec2 {
        self.on_canvas + self.vector(point - self.in_world)
    }

    #[inline]
    pub fn vector(self, vector: Vec2) -> Vec2 {
        vec2(vector.x * self.factors.x, vector.y * self.factors.y)
    }

    /// An angle of the world, which runs from x towards y, as it runs on the canvas.
    #[inline]
    pub fn angle(self, angle: f64) -> f64 {
        if self.is_y_up() { -angle } else { angle }
    }

    /// The point of the world that is at a point of the canvas.
    pub fn world_point(self, point: Vec2) -> Vec2 {
        let offset = point - self.on_canvas;
        self.in_world + vec2(offset.x / self.factors.x, offset.y / self.factors.y)
    }

    /// The part of the world that a canvas of this size shows.
    pub fn visible(self, canvas: Vec2) -> Bounds {
        Bounds::around([Vec2::ZERO, canvas].map(|corner| self.world_point(corner)))
    }

    pub fn to_affine(self) -> Affine {
        Affine::upright(self.point(Vec2::ZERO), self.factors)
    }

    /// The top left corner of a rectangle that reaches from `corner` towards higher x and y. Both are on the canvas.
    pub fn top_left(self, corner: Vec2, size: Vec2) -> Vec2 {
        if self.is_y_up() { corner - vec2(0.0, size.y) } else { corner }
    }

    pub fn gradient(self, gradient: GradientFill) -> GradientFill {
        let [from, to] = [gradient.from, gradient.to].map(|end| end.map(|end| self.point(end)));
        GradientFill { from, to, radius: gradient.radius.map(|radius| radius * self.zoom()), ..gradient }
    }

    /// Evaluates a point of the world, and gives its place on the canvas. A constant one is scenery.
    #[inline]
    pub(super) fn read_point(self, read: &mut ValueReader, point: &Expr) -> Vec2 {
        let is_scenery = self.whole_origin.is_some() && point.as_constant().is_some();
        if is_scenery { self.scenery() } else { self }.point(read.vector(point))
    }

    /// Evaluates a length, in the canvas's units.
    pub(super) fn read_length(self, read: &mut ValueReader, length: &Length) -> f64 {
        match length {
            Length::World(length) => read.number(length) * self.zoom(),
            Length::Pixels(length) => read.number(length),
        }
    }

    /// Evaluates a width and a height, in the canvas's units.
    pub(super) fn read_extent(self, read: &mut ValueReader, extent: &Length) -> Vec2 {
        match extent {
            Length::World(extent) => read.vector(extent) * self.zoom(),
            Length::Pixels(extent) => read.vector(extent),
        }
    }
}

/// Whether a zoom is sure to be the same a frame before and a frame after, and all through the timeline's entries that
/// are under way.
fn is_steady(formula: &Expr, zoom: f64, store: &Store) -> bool {
    let is_same = |frame: u32, round: fn(f64) -> f64| {
        at_moment(formula, frame, &|entry| Some(round(store.timeline(entry)))).map(Value::number) == Some(zoom)
    };
    is_same(store.frame().saturating_sub(1), f64::floor) && is_same(store.frame() + 1, f64::ceil)
}
