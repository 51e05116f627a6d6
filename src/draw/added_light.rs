//! Finds bodies and shapes that add light where there is nothing but white to add it to.

use crate::colour::Rgba;
use crate::formula::Value;
use crate::outcome::{Duty, Outcome};
use crate::scene::{Background, Blending, Form, Layer, LayerContent, Look, Model, StyleFormulas};

/// Light that is added to a background with less contrast than this against white cannot be made out.
const LEAST_CONTRAST: f64 = 1.1;

/// An outcome for each layer that always adds light.
pub fn outcomes(model: &Model) -> Vec<Outcome> {
    let is_white = model.sketch.is_none()
        && model.background != Background::Clear
        && model.background.colour().contrast(Rgba::WHITE) < LEAST_CONTRAST;
    let lowest_area = model.layers.iter().filter(|layer| may_darken_an_area(model, layer));
    let lowest_area = lowest_area.map(|layer| depth(layer).unwrap_or(f64::MIN)).fold(f64::INFINITY, f64::min);

    let outcome = |layer: &Layer| {
        let part = model.span_of(layer).clone();
        let is_lost = is_white && depth(layer).unwrap_or(f64::MAX) < lowest_area;
        let why = || {
            let error =
                part.error("this does not show, because `blend = \"add\"` adds light and the background is white");
            error.hint("give it blend = \"normal\" wherever the background is light, or keep the background dark")
        };
        Outcome { idleness: is_lost.then(why), part, duty: Duty::Show }
    };
    model.layers.iter().filter(|layer| style_of(model, layer).is_some_and(always_adds)).map(outcome).collect()
}

fn depth(layer: &Layer) -> Option<f64> {
    layer.z.as_constant().map(Value::number)
}

fn always_adds(style: &StyleFormulas) -> bool {
    style.blend.as_constant().is_some_and(|blend| blend.word::<Blending>() == Blending::Add)
}

/// The style of a layer's shape, or of its bodies. A shape that is switched off has none.
fn style_of<'m>(model: &'m Model, layer: &'m Layer) -> Option<&'m StyleFormulas> {
    match &layer.content {
        LayerContent::Shape(shape) => {
            Some(&shape.style).filter(|_| shape.when.as_constant().is_none_or(Value::is_true))
        }
        LayerContent::Bodies => model.groups[layer.on].appearance.as_ref().map(|appearance| &appearance.style),
    }
}

/// Whether a line may be wide enough for a glow to show on it.
fn is_broad(style: &StyleFormulas) -> bool {
    style.weight.as_constant().is_none_or(|weight| weight.number() >= 6.0)
}

fn may_darken_an_area(model: &Model, layer: &Layer) -> bool {
    let paints_over = style_of(model, layer).is_some_and(|style| !always_adds(style));
    match &layer.content {
        LayerContent::Shape(shape) => match shape.form {
            Form::Image { .. } | Form::Code(_) => paints_over,
            Form::Circle { .. } | Form::Rect { .. } | Form::Polygon { .. } | Form::Curve { .. } | Form::Arc(_) => {
                paints_over && (shape.style.fill.is_some() || is_broad(&shape.style))
            }
            _ => paints_over && is_broad(&shape.style),
        },
        LayerContent::Bodies => {
            let looks = model.groups[layer.on].appearance.iter().flat_map(|appearance| &appearance.looks);
            paints_over || looks.flat_map(Look::shapes).any(|shape| !always_adds(&shape.style))
        }
    }
}
