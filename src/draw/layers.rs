//! Draws a model's layers in the order of their `z`, and keeps the marks of those that never change.

use std::ops::Range;

use super::arrangement::CROWD;
use super::draft::Draft;
use super::pose::Pose;
use crate::diagnostic::Result;
use crate::formula::{Body, Focus};
use crate::picture::Mark;
use crate::scene::{self, Form, Layer, LayerContent, Look, Model, Shape};
use crate::sim::State;

/// From this `z` up, a shape leaves no trail.
const OVERLAY_Z: f64 = 50.0;

pub struct Layers<'s> {
    model: &'s Model,
    /// The layers' numbers, by `z` if that is known, which leaves no marks to sort in the usual case.
    order: Vec<usize>,
    /// The numbers of the layers that decide where labels go.
    arranged: Vec<usize>,
    /// For each layer that never changes, its marks.
    kept_marks: Vec<Option<Vec<Mark>>>,
}

/// Counts of a frame's marks, from the lowest.
pub struct Depths {
    /// Those that lie under everything that a strobe repeats.
    pub backdrop: usize,
    /// Those that leave trails.
    pub lasting: usize,
}

/// Marks that were drawn one after another with the same `z`.
struct Run {
    z: f64,
    has_ghosts: bool,
    marks: Range<usize>,
}

impl<'s> Layers<'s> {
    pub fn new(model: &'s Model) -> Self {
        let mut order: Vec<_> = (0..model.layers.len()).collect();
        if let Some(depths) = model.layers.iter().map(|layer| layer.z.as_constant()).collect::<Option<Vec<_>>>() {
            order.sort_by(|a, b| depths[*a].number().total_cmp(&depths[*b].number()));
        }
        Self { model, order, arranged: layers_to_arrange(model), kept_marks: vec![None; model.layers.len()] }
    }

    /// Leaves the marks of the `wanted` layers in the draft's pen, lowest first.
    pub fn draw(&mut self, draft: &mut Draft, state: &mut State, wanted: fn(&Layer) -> bool) -> Result<Depths> {
        let mut runs = Vec::new();
        for place in 0..self.order.len() {
            let number = self.order[place];
            if wanted(&self.model.layers[number]) {
                self.draw_layer(number, draft, state, &mut runs)?;
            }
        }
        if !runs.is_sorted_by(|a, b| a.z <= b.z) {
            runs.sort_by(|a, b| a.z.total_cmp(&b.z));
            draft.pen.marks = runs.iter().flat_map(|run| &draft.pen.marks[run.marks.clone()]).cloned().collect();
        }
        let lasting = runs.iter().take_while(|run| run.z < OVERLAY_Z);
        let backdrop = lasting.clone().take_while(|run| !run.has_ghosts);
        Ok(Depths {
            backdrop: backdrop.map(|run| run.marks.len()).sum(),
            lasting: lasting.map(|run| run.marks.len()).sum(),
        })
    }

    pub fn have_labels_to_arrange(&self) -> bool {
        !self.arranged.is_empty()
    }

    /// Draws just enough for the draft to hold the labels, and what they should avoid.
    pub fn find_labels(&mut self, draft: &mut Draft, state: &mut State) {
        for (number, layer) in self.model.layers.iter().enumerate() {
            if state.in_turn(layer.on).len() > CROWD {
                continue;
            }
            // A shape that cannot be drawn is an error only in a frame that is shown.
            if self.arranged.contains(&number) && self.draw_layer(number, draft, state, &mut Vec::new()).is_err() {
                draft.pen.pose = Pose::NONE;
            }
            if matches!(layer.content, LayerContent::Bodies) {
                state.in_turn(layer.on).for_each(|body| draft.avoid(body, state));
            }
        }
    }

    fn draw_layer(&mut self, number: usize, draft: &mut Draft, state: &mut State, runs: &mut Vec<Run>) -> Result<()> {
        let layer = &self.model.layers[number];
        let appearance = &self.model.groups[layer.on].appearance;
        let has_ghosts = has_ghosts(layer);
        let first_run = runs.len();
        for body in state.in_turn(layer.on) {
            let start = draft.pen.marks.len();
            let z = layer.z.eval(state, &Focus::on(body)).number();
            match (&layer.content, appearance) {
                (LayerContent::Bodies, Some(appearance)) => draft.body(body, appearance, state)?,
                (LayerContent::Shape(shape), _) if shape.is_still && !self.arranged.contains(&number) => {
                    draw_once(shape, &mut self.kept_marks[number], draft, state)?
                }
                (LayerContent::Shape(shape), _) => draft.shape(shape, body, state)?,
                (LayerContent::Bodies, None) => {}
            }
            match runs[first_run..].last_mut() {
                Some(run) if run.z == z => run.marks.end = draft.pen.marks.len(),
                _ => runs.push(Run { z, has_ghosts, marks: start..draft.pen.marks.len() }),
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
        Form::Line { .. } | Form::Spring { .. } | Form::Circle { .. } | Form::Rect { .. } | Form::Polygon { .. }
    );
    is_low && is_plain && !shape.is_still
}

/// Draws a shape that never changes, or copies the marks that were kept of it.
fn draw_once(shape: &Shape, kept: &mut Option<Vec<Mark>>, draft: &mut Draft, state: &mut State) -> Result<()> {
    if let Some(marks) = kept {
        draft.pen.marks.extend_from_slice(marks);
        return Ok(());
    }
    let start = draft.pen.marks.len();
    let labels = draft.labels.len();
    draft.shape(shape, Body::WORLD, state)?;
    // Labels are not among the marks.
    *kept = (draft.labels.len() == labels).then(|| draft.pen.marks[start..].to_vec());
    Ok(())
}

fn has_label(shape: &Shape) -> bool {
    matches!(&shape.form, Form::Arrow(scene::Arrow { label: Some(_), .. }) | Form::Arc { label: Some(_), .. })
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
