//! The settings that `push()` saves: p5's own, and those of the canvas under it.

use std::rc::Rc;
use std::sync::Arc;

use tiny_skia::{LineCap, LineJoin};

use super::colours::ColourSettings;
use super::fonts::TextSettings;
use super::shadow::Shadow;
use crate::colour::Rgba;
use crate::pen::{Affine, Bounds, Ink, Stroke};
use crate::picture::{Blend, Clip, Gradient};
use crate::vector::Vec2;
use crate::words::word_enum;

word_enum! {
    /// How four numbers give a box, in `rectMode`, `ellipseMode` and `imageMode`.
    pub enum BoxMode {
        Corner = "corner",
        Corners = "corners",
        Radius = "radius",
        Center = "center",
    }
}

impl BoxMode {
    #[inline]
    pub fn bounds(self, first: Vec2, second: Vec2) -> Bounds {
        Bounds::around(match self {
            Self::Corner => [first, first + second],
            Self::Corners => [first, second],
            Self::Radius => [first - second, first + second],
            Self::Center => [first - second / 2.0, first + second / 2.0],
        })
    }
}

/// The inside of a shape, or its outline.
#[derive(Clone, Copy, PartialEq)]
pub enum ShapePart {
    Fill,
    Stroke,
}

/// A canvas's `fillStyle` or `strokeStyle`.
#[derive(Clone)]
pub enum PaintStyle {
    Colour(Rgba),
    /// With the number that the sketch's own object has.
    Gradient(u32, Rc<Gradient>),
}

/// How one part of a shape is painted.
#[derive(Clone)]
pub struct PartStyle {
    pub paint: PaintStyle,
    /// Not after `noFill()` or `noStroke()`.
    pub is_on: bool,
    /// Until the sketch chooses, text is black and has no outline.
    pub is_chosen: bool,
    /// The alpha with which it erases, between `erase()` and `noErase()`.
    pub erasure: Option<u8>,
}

/// How a canvas joins the vertices of curves.
#[derive(Clone, Copy, Default)]
pub struct CurveSettings {
    pub tightness: f64,
    /// Whether a spline's first and last points only steer.
    pub excludes_ends: bool,
    pub is_quadratic: bool,
}

/// All the settings of a canvas.
#[derive(Clone)]
pub struct DrawState {
    pub transform: Affine,
    pub fill: PartStyle,
    pub stroke: PartStyle,
    pub weight: f64,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f64,
    /// An even number of lengths.
    pub dashes: Option<Rc<[f64]>>,
    pub dash_offset: f64,
    pub blend: Blend,
    /// Whether each shape takes the place of all that was there.
    pub replaces: bool,
    pub alpha: f64,
    pub clip: Option<Arc<Clip>>,
    pub shadow: Shadow,
    /// The deviation of the canvas's `filter = "blur()"`.
    pub blur: f64,
    pub rect_mode: BoxMode,
    pub ellipse_mode: BoxMode,
    pub image_mode: BoxMode,
    pub tint: Option<Rgba>,
    pub smooths_images: bool,
    pub colours: ColourSettings,
    pub curves: CurveSettings,
    pub text: Rc<TextSettings>,
}

impl Default for DrawState {
    fn default() -> Self {
        let plain =
            |colour| PartStyle { paint: PaintStyle::Colour(colour), is_on: true, is_chosen: false, erasure: None };
        Self {
            transform: Affine::IDENTITY,
            fill: plain(Rgba::WHITE),
            stroke: plain(Rgba::BLACK),
            weight: 1.0,
            cap: LineCap::Round,
            join: LineJoin::Miter,
            miter_limit: 10.0,
            dashes: None,
            dash_offset: 0.0,
            blend: Blend::Over,
            replaces: false,
            alpha: 1.0,
            clip: None,
            shadow: Shadow::default(),
            blur: 0.0,
            rect_mode: BoxMode::Corner,
            ellipse_mode: BoxMode::Center,
            image_mode: BoxMode::Corner,
            tint: None,
            smooths_images: true,
            colours: ColourSettings::default(),
            curves: CurveSettings::default(),
            text: Rc::default(),
        }
    }
}

impl DrawState {
    #[inline]
    pub fn style(&self, part: ShapePart) -> &PartStyle {
        if part == ShapePart::Fill { &self.fill } else { &self.stroke }
    }

    #[inline]
    pub fn style_mut(&mut self, part: ShapePart) -> &mut PartStyle {
        if part == ShapePart::Fill { &mut self.fill } else { &mut self.stroke }
    }

    /// A colour, with the canvas's own alpha and blend mode.
    #[inline]
    pub fn ink(&self, colour: Rgba) -> Ink {
        let alpha = (f64::from(colour.alpha()) * self.alpha + 0.5) as u8;
        Ink { paint: colour.with_alpha(alpha).into(), blend: self.blend }
    }

    /// The settings of a line, without its paint and its dashes.
    #[inline]
    pub fn line(&self) -> Stroke {
        let ink = Rgba::CLEAR;
        Stroke { cap: self.cap, join: self.join, miter_limit: self.miter_limit, ..Stroke::solid(ink, self.weight) }
    }

    /// Whether the pen's marks need nothing more done to them.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.clip.is_none() && !self.replaces && self.blur == 0.0 && !self.shadow.shows()
    }

    /// Whether a part hides all that lies under it.
    pub fn covers(&self, part: ShapePart) -> bool {
        match self.style(part) {
            PartStyle { paint: PaintStyle::Colour(colour), is_on: true, erasure: None, .. } => {
                self.is_plain() && self.ink(*colour).covers()
            }
            _ => false,
        }
    }
}
