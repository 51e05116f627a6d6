//! Draws a model's layers in the order of their `z`, and keeps the marks of those that never change.

use std::ops::Range;

use super::label_layout::CROWD;
use super::pass::DrawPass;
use super::{bodies, repeats};
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::picture::Mark;
use crate::scene::{ArcFormulas, Arrow, Form, Layer, LayerContent, Look, Model, Shape};
use crate::sim::StateView;

/// From this `z` up, a shape leaves no trail.
const OVERLAY_Z: f64 = 50.0;

/// The order in which a model's layers are drawn, and the marks of those that never change.
pub struct Layers<'s> {
    model: &'s Model,
    /// The layers' numbers, by `z` if that is known, which leaves no marks to sort in the usual case.
    order: Vec<usize>,
    /// The numbers of the layers that decide where labels go.
    arranged: Vec<usize>,
    /// For each layer that never changes, its marks.
    kept_marks: Vec<Option<Vec<Mark>>>,
}

/// The depth of each mark that the layers have drawn in one pass.
#[derive(Default)]
pub struct DepthOrder(Vec<DepthRun>);

/// Marks that were drawn one after another with the same `z`.
struct DepthRun {
    z: f64,
    has_ghosts: bool,
    marks: Range<usize>,
}

/// Counts of a frame's marks, from the lowest.
pub struct DepthCounts {
    /// Those that lie under everything that a strobe repeats.
    pub backdrop: usize,
    /// Those that leave trails.
    pub lasting: usize,
    /// All that the layers drew.
    pub layered: usize,
}

impl DepthOrder {
    /// Sorts the layers' marks, lowest first. Any that were drawn after them stay on top.
    pub fn sort(self, marks: &mut Vec<Mark>) -> DepthCounts {
        let mut runs = self.0;
        let layered = runs.last().map_or(0, |run| run.marks.end);
        if !runs.is_sorted_by(|a, b| a.z <= b.z) {
            runs.sort_by(|a, b| a.z.total_cmp(&b.z));
            let sorted = runs.iter().flat_map(|run| &marks[run.marks.clone()]);
            *marks = sorted.chain(&marks[layered..]).cloned().collect();
        }
        let lasting = runs.iter().take_while(|run| run.z < OVERLAY_Z);
        let backdrop = lasting.clone().take_while(|run| !run.has_ghosts);
        DepthCounts {
            backdrop: backdrop.map(|run| run.marks.len()).sum(),
            lasting: lasting.map(|run| run.marks.len()).sum(),
            layered,
        }
    }
}

impl<'s> Layers<'s> {
    pub fn new(model: &'s Model) -> Self {
        let mut order: Vec<_> = (0..model.layers.len()).collect();
        if let Some(depths) = model.layers.iter().map(|layer| layer.z.as_constant()).collect::<Option<Vec<_>>>() {
            order.sort_by(|a, b| depths[*a].number().total_cmp(&depths[*b].number()));
        }
        Self { model, order, arranged: layers_to_arrange(model), kept_marks: vec![None; model.layers.len()] }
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
                self.draw_layer(number, pass, view, &mut depths.0)?;
            }
        }
        Ok(depths)
    }

    pub fn have_labels_to_arrange(&self) -> bool {
        !self.arranged.is_empty()
    }

    /// Draws just enough for the pass to hold the labels, and what they should avoid.
    pub fn find_labels(&mut self, pass: &mut DrawPass, view: &mut StateView) {
        for (number, layer) in self.model.layers.iter().enumerate() {
            let members = view.store().in_turn(layer.on);
            if members.len() > CROWD {
                continue;
            }
            if self.arranged.contains(&number) {
                // A shape that cannot be drawn is an error only in a frame that is shown.
                let _ = self.draw_layer(number, pass, view, &mut Vec::new());
            }
            if matches!(layer.content, LayerContent::Bodies) {
                members.for_each(|body| bodies::add_obstacle(pass, view, body));
            }
        }
    }

    fn draw_layer(
        &mut self,
        number: usize,
        pass: &mut DrawPass,
        view: &mut StateView,
        runs: &mut Vec<DepthRun>,
    ) -> Result<()> {
        let layer = &self.model.layers[number];
        let has_ghosts = has_ghosts(layer);
        let first_run = runs.len();
        for body in view.store().in_turn(layer.on) {
            let start = pass.pen.marks().len();
            let Some(z) = self.draw_member(number, body, pass, view)? else { continue };
            let end = pass.pen.marks().len();
            match runs[first_run..].last_mut() {
                Some(run) if run.z == z => run.marks.end = end,
                _ => runs.push(DepthRun { z, has_ghosts, marks: start..end }),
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
        if shape.is_still && !self.arranged.contains(&number) {
            draw_once(shape, &mut self.kept_marks[number], pass, view)?;
        } else {
            repeats::draw(pass, view, shape, body)?;
        }
        Ok(Some(z))
    }
}

/// Whether a strobe repeats a layer. Bodies are repeated, and so is a plain moving shape that lies
/// among them, such as a pendulum's rod.
pub fn has_ghosts(layer: &Layer) -> bool {
    let LayerContent::Shape(shape) = &layer.content else { return true };
    let is_low = layer.z.as_constant().is_some_and(|z| z.number() < OVERLAY_Z);
    let is_plain = matches!(
        shape.form,
        Form::Line { .. } | Form::Spring { .. } | Form::Circle { .. } | Form::Rect { .. } | Form::Polygon { .. }
    );
    is_low && is_plain && !shape.is_still
}

/// Draws a shape that never changes, or copies the marks that were kept of it.
fn draw_once(shape: &Shape, kept: &mut Option<Vec<Mark>>, pass: &mut DrawPass, view: &mut StateView) -> Result<()> {
    if let Some(marks) = kept {
        pass.pen.repeat(marks);
        return Ok(());
    }
    let before = pass.checkpoint();
    repeats::draw(pass, view, shape, Body::WORLD)?;
    // Labels are not among the marks.
    *kept = (pass.labels.len() == before.labels).then(|| pass.pen.marks()[before.marks..].to_vec());
    Ok(())
}

fn has_label(shape: &Shape) -> bool {
    matches!(&shape.form, Form::Arrow(Arrow { label: Some(_), .. }) | Form::Arc(ArcFormulas { label: Some(_), .. }))
}

/// The shapes that a layer draws: its own, or those of its bodies' looks.
fn shapes_of<'s>(model: &'s Model, layer: &'s Layer) -> Vec<&'s Shape> {
    let worn = |look: &'s Look| if let Look::Shapes(shapes) = look { &shapes[..] } else { &[] };
    match &layer.content {
        LayerContent::Shape(shape) => vec![shape],
        LayerContent::Bodies => {
            model.groups[layer.on].appearance.iter().flat_map(|own| &own.looks).flat_map(worn).collect()
        }
    }
}

/// The numbers of the layers that have labels or arrows, if any has a label.
fn layers_to_arrange(model: &Model) -> Vec<usize> {
    let is_few = |shape: &&Shape| shape.count.as_constant().is_some_and(|count| count.number() <= CROWD as f64);
    let matters = |shape: &&Shape| has_label(shape) || matches!(shape.form, Form::Arrow(_));
    let layers: Vec<_> = model.layers.iter().map(|layer| shapes_of(model, layer)).collect();
    if !layers.iter().flatten().any(|shape| has_label(shape)) {
        return Vec::new();
    }
    (0..layers.len()).filter(|layer| layers[*layer].iter().any(matters) && layers[*layer].iter().all(is_few)).collect()
}
