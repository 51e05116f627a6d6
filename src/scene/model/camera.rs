//! The model of `[camera]`, and of a length that may or may not follow its zoom.

use std::ops::RangeInclusive;

use super::charts::YDirection;
use crate::diagnostic::{Diagnostic, Span};
use crate::formula::{Expr, GroupId};

/// What part of the world a canvas shows.
pub struct Camera {
    /// The point of the world at the canvas's centre.
    pub center: Expr,
    /// The canvas's pixels for each of the world's units.
    pub zoom: Expr,
    pub y_direction: YDirection,
    /// The zooms that can be drawn.
    pub zooms: RangeInclusive<f64>,
    /// The groups that `center` reads.
    pub followed: Vec<GroupId>,
    pub center_span: Span,
    pub zoom_span: Span,
}

/// A size or a distance in a shape.
pub enum Length {
    World(Expr),
    /// A default, which must suit any zoom.
    Pixels(Expr),
}

impl Camera {
    pub fn is_moving(&self) -> bool {
        self.center.as_constant().is_none() || self.zoom.as_constant().is_none()
    }

    /// Why a zoom cannot be drawn, if it cannot. `error` makes an error at a place.
    pub fn zoom_fault(&self, zoom: f64, error: impl FnOnce(&Span, &str) -> Diagnostic) -> Option<Diagnostic> {
        let (message, hint) = match zoom {
            _ if self.zooms.contains(&zoom) => return None,
            _ if zoom.is_nan() => ("the camera's zoom is NaN".into(), "look for 0 / 0, or the root of a negative"),
            ..0.0 => (
                format!("the camera's zoom must be above 0, and is {zoom}"),
                "give the pixels in one unit, such as 50; to make y grow upwards, write y = \"up\"",
            ),
            0.0 => (
                "the camera's zoom must be above 0, and is 0".into(),
                "give the pixels in one unit, such as 50; a zoom that grows can start from 1",
            ),
            _ => (
                format!(
                    "a zoom of {zoom:.1e} is past the limits of {:e} and {:e}",
                    self.zooms.start(),
                    self.zooms.end()
                ),
                "give the pixels in one unit, such as 50; `constrain(...)` keeps a formula within limits",
            ),
        };
        Some(error(&self.zoom_span, &message).hint(hint))
    }
}
