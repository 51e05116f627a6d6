//! Tries each shape, series and caption at every step, shown or not, until it has been drawn once.

use super::history::charts::{counted_members, is_within};
use super::pass::DrawPass;
use super::reader::{self, ValueReader};
use super::shapes;
use crate::diagnostic::Span;
use crate::formula::{Body, Expr, Focus};
use crate::scene::{Chart, ChartData, Form, Histogram, LayerContent, Look, Model, Plot, Series, Shape};
use crate::sim::{Activity, Attempt, StateView};

/// The marks of the `pass` are not wanted.
pub fn try_all(pass: &mut DrawPass, view: &mut StateView, activity: &mut Activity) {
    let model: &Model = pass.context.model;
    for layer in &model.layers {
        for body in view.store().in_turn(layer.on) {
            let is_settled = match &layer.content {
                // The simulation notes whether an entry has made a link.
                LayerContent::Shape(shape) if matches!(shape.form, Form::Links { .. }) => true,
                LayerContent::Shape(shape) => try_shape(pass, view, activity, shape, body),
                LayerContent::Bodies => try_look(pass, view, activity, body),
            };
            if is_settled {
                break;
            }
        }
    }
    if let Some(caption) = model.caption.as_ref().filter(|caption| !activity.is_settled(caption.watch)) {
        let write = |read: &mut ValueReader| {
            pass.words(read, &caption.text.template);
            Attempt::Acted
        };
        activity.note(caption.watch, attempt(view, Focus::WORLD, write).unwrap_or_else(Attempt::Missed));
    }
}

/// What `work` gives, or where it read a body that is not there. Any other fault is left for a frame that is shown.
fn attempt(
    view: &mut StateView,
    focus: Focus,
    work: impl FnOnce(&mut ValueReader) -> Attempt,
) -> Result<Attempt, Span> {
    reader::attempt(view, focus, work).unwrap_or(Ok(Attempt::Acted))
}

/// Says whether all the looks of the body's group are settled.
fn try_look(pass: &mut DrawPass, view: &mut StateView, activity: &mut Activity, body: Body) -> bool {
    let Some(appearance) = &pass.context.model.groups[body.group].appearance else { return true };
    if appearance.looks.iter().flat_map(Look::shapes).all(|shape| activity.is_settled(shape.watch)) {
        return true;
    }
    if let Ok(look) = view.value(&appearance.look, &Focus::on(body)) {
        for shape in appearance.looks[look.index()].shapes() {
            try_shape(pass, view, activity, shape, body);
        }
    }
    false
}

/// Says whether the shape is settled.
fn try_shape(pass: &mut DrawPass, view: &mut StateView, activity: &mut Activity, shape: &Shape, body: Body) -> bool {
    let chart = if let Form::Chart(chart) = &shape.form { Some(chart) } else { None };
    let is_settled = |activity: &Activity| {
        let mut parts = chart.into_iter().flat_map(|chart| chart.watches());
        activity.is_settled(shape.watch) && parts.all(|part| activity.is_settled(part))
    };
    if is_settled(activity) {
        return true;
    }
    let mut count = 0.0;
    let counted = attempt(view, Focus::on(body), |read| {
        count = read.number(&shape.count);
        Attempt::Waited
    });
    activity.note(shape.watch, counted.unwrap_or_else(Attempt::MissedInCondition));
    if !pass.pen.count_shapes(count.max(0.0)) {
        activity.note(shape.watch, Attempt::Acted);
        return true;
    }

    for repeat in 0..count as usize {
        let focus = Focus { counter: repeat as f64, ..Focus::on(body) };
        if !activity.is_settled(shape.watch) {
            activity.note(shape.watch, try_repeat(pass, view, shape, focus));
        }
        if let Some(chart) = chart {
            try_chart(view, activity, chart, focus);
        }
        if is_settled(activity) {
            return true;
        }
    }
    false
}

fn try_repeat(pass: &mut DrawPass, view: &mut StateView, shape: &Shape, focus: Focus) -> Attempt {
    let asked = attempt(view, focus, |read| if read.flag(&shape.when) { Attempt::Acted } else { Attempt::Waited });
    if !matches!(asked, Ok(Attempt::Acted)) {
        return asked.unwrap_or_else(Attempt::MissedInCondition);
    }
    let projection = pass.projection.for_shape(shape, view.store(), focus.own);
    let drawn = attempt(view, focus, |read| {
        if let Some(reveal) = &shape.reveal
            && read.number(&reveal.share) <= 0.0
            && let Some(keyframes) = &reveal.keyframes
        {
            return Attempt::Unrevealed(keyframes.clone());
        }
        // It is tried whole, however little of it is revealed.
        pass.through(projection, |pass| shapes::draw(pass, read, shape));
        Attempt::Acted
    });
    drawn.unwrap_or_else(Attempt::Missed)
}

fn try_chart(view: &mut StateView, activity: &mut Activity, chart: &Chart, focus: Focus) {
    for series in chart.series() {
        let shows = |read: &mut ValueReader| match &chart.data {
            ChartData::Plot(plot) => is_plotted(read, chart, plot, series),
            _ => read.value(&series.y).is_finite(),
        };
        // A plot starts at the first step.
        if view.store().frame() > 0 {
            activity.note(series.watch, try_value(view, focus, shows));
        }
    }
    if let Some(histogram) = chart.histogram() {
        try_histogram(view, activity, histogram, focus);
    }
}

fn try_value(view: &mut StateView, focus: Focus, shows: impl FnOnce(&mut ValueReader) -> bool) -> Attempt {
    attempt(view, focus, |read| if shows(read) { Attempt::Acted } else { Attempt::Unshown })
        .unwrap_or_else(Attempt::Missed)
}

fn is_plotted(read: &mut ValueReader, chart: &Chart, plot: &Plot, series: &Series) -> bool {
    let x = series.x.as_ref().map_or(read.store().frame().into(), |x| read.value(x).number());
    let y = read.value(&series.y).number();
    let mut shows = |value: f64, range: &Option<Expr>| {
        value.is_finite() && is_within(value, range.as_ref().map(|range| read.vector(range)))
    };
    shows(x, &plot.x_range) && shows(y, &chart.y_range)
}

fn try_histogram(view: &mut StateView, activity: &mut Activity, histogram: &Histogram, focus: Focus) {
    let [low, high] = histogram.range.unwrap_or([f64::MIN, f64::MAX]);
    for (group, value) in &histogram.values {
        for own in counted_members(view.store(), histogram, *group, 0) {
            if activity.is_settled(histogram.watch) {
                return;
            }
            let is_counted = |read: &mut ValueReader| (low..=high).contains(&read.value(value).number());
            activity.note(histogram.watch, try_value(view, Focus { own, ..focus }, is_counted));
        }
    }
}
