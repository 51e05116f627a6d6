//! Draws a model's layers in the order of their `z`, and keeps what those that never change have drawn.

use super::depth::{Depth, DepthOrder, OVERLAY_Z};
use super::labels::obstacles::{CROWD, Obstacle};
use super::pass::DrawPass;
use super::{bodies, repeats};
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::picture::Mark;
use crate::scene::{Appearance, Form, Layer, LayerContent, Look, Model, Shape};
use crate::sim::StateView;

/// The order in which a model's layers are drawn, and what is kept of those that never change.
pub struct Layers<'s> {
    model: &'s Model,
    /// The layers' numbers, by `z` if that is known, which leaves no marks to sort in the usual case.
    order: Vec<usize>,
    has_labels: bool,
    kept: Vec<KeptShape>,
}

/// What a shape that never changes, and has no label, gives to each kind of pass.
#[derive(Clone, Default)]
struct KeptShape {
    marks: Option<Vec<Mark>>,
    obstacles: Option<Vec<Obstacle>>,
}

impl<'s> Layers<'s> {
    pub fn new(model: &'s Model) -> Self {
        let mut order: Vec<_> = (0..model.layers.len()).collect();
        if let Some(depths) = model.layers.iter().map(|layer| layer.z.as_constant()).collect::<Option<Vec<_>>>() {
            order.sort_by(|a, b| depths[*a].number().total_cmp(&depths[*b].number()));
        }
        let looks = model.groups.iter().flat_map(|group| &group.appearance).flat_map(|appearance| &appearance.looks);
        let has_labels = model.shapes().map(|(_, shape)| shape).chain(looks.flat_map(Look::shapes)).any(has_label);
        Self { model, order, has_labels, kept: vec![KeptShape::default(); model.layers.len()] }
    }

    /// Leaves the marks of the `wanted` layers in the pass's pen, and says how to sort them.
    pub fn draw(
        &mut self,
        pass: &mut DrawPass,
        view: &mut StateView,
        wanted: fn(&Layer) -> bool,
    ) -> Result<DepthOrder> {
        let mut depths = DepthOrder::default();
        for place in 0..self.order.len() {
            let number = self.order[place];
            if wanted(&self.model.layers[number]) {
                self.draw_layer(number, pass, view, &mut depths)?;
            }
        }
        Ok(depths)
    }

    pub fn has_labels(&self) -> bool {
        self.has_labels
    }

    /// Draws just enough for the pass to hold the labels, and what they should avoid.
    pub fn find_labels(&mut self, pass: &mut DrawPass, view: &mut StateView) {
        for (number, layer) in self.model.layers.iter().enumerate() {
            let members = view.store().in_turn(layer.on);
            if members.len() > CROWD {
                continue;
            }
            let is_bodies = matches!(layer.content, LayerContent::Bodies);
            let looks = self.model.groups[layer.on].appearance.iter().flat_map(|appearance| &appearance.looks);
            let is_wanted = |shape: &Shape| has_label(shape) || matches!(shape.form, Form::Arrow(_) | Form::Text(_));
            if !is_bodies || looks.flat_map(Look::shapes).any(is_wanted) {
                // A shape that cannot be drawn is an error only in a frame that is shown.
                let _ = self.draw_layer(number, pass, view, &mut DepthOrder::default());
            }
            if is_bodies {
                members.for_each(|body| bodies::add_obstacle(pass, view, body));
            }
        }
    }

    pub fn draw_layer(
        &mut self,
        layer: usize,
        pass: &mut DrawPass,
        view: &mut StateView,
        depths: &mut DepthOrder,
    ) -> Result<()> {
        for body in view.store().in_turn(self.model.layers[layer].on) {
            let start = pass.pen.marks().len();
            if let Some(z) = self.draw_member(layer, body, pass, view)? {
                depths.add(Depth { z, layer }, pass.pen.marks().len() - start);
            }
        }
        Ok(())
    }

    /// Draws a layer for one member of its group, and gives the `z` that it has there, unless it is left out.
    #[inline(always)]
    fn draw_member(
        &mut self,
        number: usize,
        body: Body,
        pass: &mut DrawPass,
        view: &mut StateView,
    ) -> Result<Option<f64>> {
        let layer = &self.model.layers[number];
        let focus = &Focus::on(body);
        let LayerContent::Shape(shape) = &layer.content else {
            let z = view.value(&layer.z, focus)?.number();
            if let Some(appearance) = &self.model.groups[layer.on].appearance {
                bodies::draw(pass, view, body, appearance)?;
            }
            return Ok(Some(z));
        };
        let Some(z) = view.unless_missing(|evaluator| evaluator.number(&layer.z, focus))? else { return Ok(None) };
        if shape.is_still && !has_label(shape) && (shape.is_fixed || !self.model.has_moving_camera()) {
            self.kept[number].draw(shape, pass, view)?;
        } else {
            repeats::draw(pass, view, shape, body)?;
        }
        Ok(Some(z))
    }
}

impl KeptShape {
    /// Draws the shape the first time, and after that copies what that gave.
    fn draw(&mut self, shape: &Shape, pass: &mut DrawPass, view: &mut StateView) -> Result<()> {
        let before = pass.checkpoint();
        match (&self.marks, &self.obstacles) {
            (_, Some(obstacles)) if pass.obstacles.are_wanted() => {
                obstacles.iter().for_each(|obstacle| pass.obstacles.add(*obstacle))
            }
            (_, None) if pass.obstacles.are_wanted() => {
                repeats::draw(pass, view, shape, Body::WORLD)?;
                self.obstacles = Some(pass.obstacles.all()[before.obstacles..].to_vec());
            }
            (Some(marks), _) => pass.pen.repeat(marks),
            (None, _) => {
                repeats::draw(pass, view, shape, Body::WORLD)?;
                self.marks = Some(pass.pen.marks()[before.marks..].to_vec());
            }
        }
        Ok(())
    }
}

/// Whether a strobe repeats a layer. Bodies are repeated, and so is a plain moving shape that lies
/// among them, such as a pendulum's rod.
pub fn has_ghosts(layer: &Layer) -> bool {
    let LayerContent::Shape(shape) = &layer.content else { return true };
    let is_low = layer.z.as_constant().is_some_and(|z| z.number() < OVERLAY_Z);
    let is_plain = matches!(
        shape.form,
        Form::Line { .. }
            | Form::Spring { .. }
            | Form::Circle { .. }
            | Form::Rect { .. }
            | Form::Polygon { .. }
            | Form::Links { .. }
    );
    is_low && is_plain && !shape.is_still
}

/// Whether a strobe of a model would repeat anything.
pub fn has_ghosts_to_leave(model: &Model) -> bool {
    let is_unseen = |look: &Look| matches!(look, Look::Shapes(shapes) if shapes.is_empty());
    model.layers.iter().filter(|layer| has_ghosts(layer)).any(|layer| {
        match (&layer.content, &model.groups[layer.on].appearance) {
            (LayerContent::Bodies, Some(Appearance { look, looks, .. })) => {
                look.as_constant().is_none_or(|look| !is_unseen(&looks[look.index()]))
            }
            _ => true,
        }
    })
}

fn has_label(shape: &Shape) -> bool {
    shape.form.label().is_some()
}
