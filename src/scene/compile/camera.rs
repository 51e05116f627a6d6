//! Compiles `[camera]`, and what a shape takes from it: `fixed`, its default place, and the unit of its lengths.

use super::compiler::Compiler;
use super::context::FormulaContext;
use super::declared_group::WORLD;
use super::declared_key::Need;
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Result};
use crate::formula::Expr;
use crate::limits;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, ShapeType};
use crate::scene::model::{Background, Camera, Length, YDirection};
use crate::vector::Vec2;
use crate::words::AnyWord;

impl Compiler<'_> {
    pub fn camera(&mut self) -> Checked<Option<Camera>> {
        if self.document.get("camera").is_none() {
            return Ok(None);
        }
        let entry = Entry::section(self.document, "camera", &fields::CAMERA);
        let has_sketch = self.document.get("sketch").is_some();
        let mut scope = self.at(FormulaContext::drawing(WORLD));
        let center = scope.expr(&entry, "center");
        let group_of = |need: &Need| if let Need::Members(group) = need { Some(*group) } else { None };
        let camera = Camera {
            center,
            followed: scope.needs.iter().filter_map(group_of).collect(),
            zoom: scope.expr(&entry, "zoom"),
            y_direction: entry.word("y")?,
            zooms: if has_sketch { limits::SKETCH_ZOOMS } else { limits::ZOOMS },
            center_span: entry.span_of("center"),
            zoom_span: entry.span_of("zoom"),
        };
        let constant_zoom = camera.zoom.as_constant().map(|zoom| zoom.number());
        if let Some(fault) = constant_zoom.and_then(|zoom| camera.zoom_fault(zoom, |span, message| span.error(message)))
        {
            return Err(fault.into());
        }
        if has_sketch && camera.y_direction == YDirection::Up {
            let error = entry.span_of("y").error("this would turn the sketch upside down, since it draws with y down");
            return Err(error.hint("take `y` away; `axes` can count upwards with a y = \"up\" of their own").into());
        }
        Ok(Some(camera))
    }

    /// Old paint stays on the canvas, so it would not move with the world.
    pub fn refuse_smeared_trails(&self, background: Background) -> Result<()> {
        if !matches!(background, Background::Fading(_)) || !self.camera.as_ref().is_some_and(Camera::is_moving) {
            return Ok(());
        }
        let span = Entry::top_level(self.document).span_of("background");
        let error = span.error("the trails that a background with alpha leaves cannot follow a camera that moves");
        Err(error.hint("give it no alpha, and draw a `trail` on the bodies; or keep the camera still").into())
    }

    /// Whether a shape of `[[draw]]` is in the canvas's pixels, whatever the camera does.
    pub fn is_fixed(&self, entry: &Entry) -> Result<bool> {
        let shape_type: ShapeType = entry.subtype();
        let is_always_fixed =
            matches!(shape_type, ShapeType::Plot | ShapeType::Bars | ShapeType::Histogram | ShapeType::Code);
        let Some(node) = entry.given("fixed") else { return Ok(is_always_fixed) };
        let is_fixed = node.flag()?;
        let refuse = |message: &str, hint: &str| Err(node.span.error(message).hint(hint).into());
        if is_always_fixed && !is_fixed {
            let message = format!("the shape `{}` is always fixed to the canvas", shape_type.word());
            let in_the_world = match shape_type {
                ShapeType::Code => "for words in the world, draw a `text` with mono = true",
                _ => "for a graph in the world, draw `axes` and a `curve`",
            };
            return refuse(&message, &format!("take `fixed` away; {in_the_world}"));
        }
        if is_fixed && shape_type == ShapeType::Trail {
            return refuse("a trail is a path in the world, so it cannot be fixed", "take `fixed` away");
        }
        let place = match shape_type {
            ShapeType::Circle | ShapeType::Rect | ShapeType::Arc | ShapeType::Text | ShapeType::Axes => "pos",
            ShapeType::Line | ShapeType::Spring | ShapeType::Arrow | ShapeType::Brace | ShapeType::Dimension => "from",
            _ => return Ok(is_fixed),
        };
        if is_fixed && self.camera.is_some() && entry.given("on").is_some() && entry.given(place).is_none() {
            let hint = format!("give it a `{place}` in the canvas's pixels, or take `fixed` away to follow the body");
            return refuse("this is fixed to the canvas, so it cannot stand where its body is in the world", &hint);
        }
        Ok(is_fixed)
    }

    /// The camera that a shape is seen through.
    pub fn camera_over(&self, is_fixed: bool) -> Option<&Camera> {
        self.camera.as_ref().filter(|_| !is_fixed)
    }

    /// Where a shape stands that has neither a place nor a body: mid-canvas, but for the world's own axes.
    pub fn default_place(&self, shape_type: ShapeType, is_fixed: bool) -> Expr {
        match self.camera_over(is_fixed) {
            None => Expr::constant(self.size / 2.0),
            Some(_) if shape_type == ShapeType::Axes => Expr::constant(Vec2::ZERO),
            Some(camera) => camera.center.clone(),
        }
    }
}

impl FormulaScope<'_, '_> {
    /// In the world's units if it is given, and else in pixels.
    pub fn length(&mut self, entry: &Entry, key: &str) -> Length {
        let length = self.expr(entry, key);
        if entry.given(key).is_some() { Length::World(length) } else { Length::Pixels(length) }
    }
}
