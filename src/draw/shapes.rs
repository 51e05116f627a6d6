//! Draws each type of shape, from circle to plot: reads its keys, and hands them to the code for that type.

use std::f64::consts::TAU;

use super::chart::{Chart, ChartLine};
use super::label::{Label, LabelSpot};
use super::label_layout::Obstacle;
use super::pass::{DrawContext, DrawPass};
use super::reader::ValueReader;
use super::{arrow, characters, field, grid, spring, trail};
use crate::colour::Rgba;
use crate::formula::Expr;
use crate::pen::shapes::{circle, polygon, rect};
use crate::pen::{Bounds, Ink, Stroke, Style};
use crate::scene::{ArcFormulas, Arrow, Form, LabelFormulas, Plot, StyleFormulas, row};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// Straight pieces in a `curve`.
const CURVE_PIECES: u32 = 400;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, form: &Form, style: &StyleFormulas) {
    let pen = &mut *pass.pen;
    let DrawContext { model, theme, history, .. } = pass.context;
    match form {
        Form::Circle { pos, size } => {
            let centre = read.vector(pos);
            let radii = read.vector(size) / 2.0;
            let style = read.area(style, theme.ink);
            if radii.x == radii.y {
                circle(pen, centre, radii.x, &style);
            } else if radii.x > 0.0 && radii.y > 0.0 {
                polygon(pen, &pen.arc_points(centre, radii, 0.0, TAU)[1..], true, &style);
            }
        }
        Form::Rect { pos, size, round } => {
            let corner = read.vector(pos);
            let size = read.vector(size);
            let low = corner + vec2(size.x.min(0.0), size.y.min(0.0));
            let bounds = Bounds::at(low, vec2(size.x.abs(), size.y.abs()));
            rect(pen, bounds, read.number(round), &read.area(style, theme.ink));
        }
        Form::Line { from, to } => {
            let ends = [read.vector(from), read.vector(to)];
            if let Some(stroke) = read.line(style, theme.ink) {
                pen.line(&ends, false, &stroke);
            }
        }
        Form::Spring { from, to, coils, width } => {
            let coil = spring::coil(read.vector(from), read.vector(to), *coils, read.number(width).abs() / 2.0);
            if let Some(stroke) = read.line(style, theme.ink) {
                pen.line(&coil, false, &stroke.rounded());
            }
        }
        Form::Polygon { points, closed } => {
            let points: Vec<_> = points.iter().map(|point| read.vector(point)).collect();
            polygon(pen, &points, read.flag(closed), &read.area(style, theme.ink));
        }
        Form::Curve { point, closed } => {
            let points = read.curve(point, CURVE_PIECES);
            let is_closed = read.flag(closed);
            let mut style = read.area(style, theme.ink);
            style.stroke = style.stroke.map(Stroke::rounded);
            pen.count_shapes(CURVE_PIECES.into());
            points.split(|point| !point.is_finite()).for_each(|run| polygon(pen, run, is_closed, &style));
        }
        Form::Arc(arc) => draw_arc(pass, read, arc, style),
        Form::Arrow(arrow) => draw_arrow(pass, read, arrow, style),
        Form::Text { pos, text } => {
            let fill = read.ink_or(style, style.fill.as_ref(), theme.ink);
            let style = Style { fill: Some(fill), ..read.style(style) };
            pass.typesetter.write(pen, &read.words(&text.template), read.vector(pos), &read.lettering(text), &style);
        }
        Form::Trail { id, every, .. } => {
            let stroke = read.line(style, theme.faint(if every.is_some() { 0.75 } else { 0.5 }));
            if let Some((stroke, track)) = stroke.zip(history.track(*id, read.store().id(read.focus.own))) {
                trail::draw(pen, track, *every, &stroke.rounded());
            }
        }
        Form::Grid { step, labels } => {
            let step = read.step(step);
            if let Some(stroke) = read.line(style, theme.faint(0.13)) {
                grid::draw(pen, model.size, step, &stroke);
            }
            if read.flag(labels) && pen.has_room(1.0 / step.x.min(step.y)) {
                grid::write_coordinates(pen, pass.typesetter, model.size, step, &model.fonts, theme.faint(0.68));
            }
        }
        Form::Field { vector, step, scale } => {
            let step = read.step(step);
            let scale = scale.as_ref().map(|scale| read.number(scale));
            let samples = field::sample(pen, model.size, step, |point| read.sampled(vector, point));
            if let Some(stroke) = read.line(style, theme.faint(0.42)) {
                field::draw(pen, &samples, step, scale, &stroke);
            }
        }
        Form::Plot(plot) => draw_plot(pass, read, plot, style),
        Form::Image { bitmap, pos, size } => {
            pen.image(bitmap, read.vector(pos), read.vector(size), read.ink_or(style, None, Rgba::WHITE));
        }
    }
}

fn draw_arrow(pass: &mut DrawPass, read: &mut ValueReader, arrow: &Arrow, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let from = read.vector(&arrow.from);
    let reach = read.vector(&arrow.reach);
    let scale = read.number(&arrow.scale);
    let to = match (arrow.points_at_something, scale == 1.0) {
        // Subtracting `from` and adding it again would round the target.
        (true, true) => reach,
        (true, false) => from + (reach - from) * scale,
        (false, _) => from + reach * scale,
    };
    let Some(stroke) = read.line(style, theme.tint(arrow.tint)) else { return };
    let head = arrow.head.as_ref().map_or(arrow::head_for(stroke.weight), |head| read.number(head));
    let starts_in_body = matches!(arrow.from, Expr::Own(row::POS));
    // The pale tints that suit a dark canvas would be lost on a pale body.
    if starts_in_body && theme.is_dark() {
        arrow::draw_casing(pass.pen, from, to, head, &stroke, theme.paper);
    }
    arrow::draw(pass.pen, from, to, head, &stroke);
    let ends = [from, to].map(|end| pass.pen.transform().map_point(end));
    pass.obstacles.push(Obstacle::Shaft { ends, half_width: stroke.weight / 2.0 + 1.0 });
    if let Some(label) = &arrow.label {
        let body_reach = if starts_in_body { characters::reach_of(read.evaluator, read.focus.own) } else { 0.0 };
        let half_width = (arrow::HEAD_SPREAD * head).max(stroke.weight / 2.0);
        let spots = arrow::label_spots(ends, half_width, body_reach, arrow.points_at_something, model.size);
        add_label(pass, read, label, stroke.ink, spots);
    }
}

fn draw_arc(pass: &mut DrawPass, read: &mut ValueReader, arc: &ArcFormulas, style: &StyleFormulas) {
    let DrawContext { model, theme, .. } = pass.context;
    let centre = read.vector(&arc.pos);
    let radius = read.number(&arc.radius);
    let from = read.number(&arc.from);
    let to = read.number(&arc.to).clamp(from - TAU, from + TAU);
    let style = read.area(style, theme.ink);
    if radius <= 0.0 {
        return;
    }
    let rim = pass.pen.arc_points(centre, vec2(radius, radius), from, to);
    polygon(pass.pen, &[&rim[..], &[centre]].concat(), true, &Style { stroke: None, ..style });
    polygon(pass.pen, &rim, false, &Style { fill: None, ..style });

    let transform = pass.pen.transform();
    let centre = transform.map_point(centre);
    let is_in_view = Bounds::at(Vec2::ZERO, model.size).grown(radius).contains(centre);
    let Some(label) = arc.label.as_ref().filter(|_| is_in_view) else { return };
    let spot = |angle: f64, gap: f64, is_ideal| {
        let away = transform.map_vector(Vec2::from_angle(angle));
        LabelSpot { anchor: centre + away * (radius + gap), away, is_ideal }
    };
    // A narrow angle has no room for its label, which then stands further out or beside it.
    let middle = (from + to) / 2.0;
    let beside = from - 0.6_f64.copysign(to - from);
    let spots = vec![spot(middle, 3.0, true), spot(middle, 3.0 + 0.6 * radius, false), spot(beside, 0.0, false)];
    add_label(pass, read, label, style.stroke.map_or(theme.ink.into(), |stroke| stroke.ink), spots);
}

fn add_label(pass: &mut DrawPass, read: &mut ValueReader, label: &LabelFormulas, ink: Ink, spots: Vec<LabelSpot>) {
    pass.labels.extend(Label::new(label, ink.paint, spots, read, pass.typesetter));
}

fn draw_plot(pass: &mut DrawPass, read: &mut ValueReader, plot: &Plot, style: &StyleFormulas) {
    const MARGIN: f64 = 10.0;
    let DrawContext { model, theme: canvas_theme, history, ranges } = pass.context;
    let size = read.vector(&plot.size);
    let corner = plot.pos.as_ref().map_or(vec2(model.size.x - size.x - MARGIN, MARGIN), |pos| read.vector(pos));
    let paper = read.ink_or(style, style.fill.as_ref(), canvas_theme.card()).paint.colour();
    let mut theme = if paper.alpha() < 128 { *canvas_theme } else { Theme::on(paper) };
    theme.ink = read.ink_or(style, style.stroke.as_ref(), theme.ink).paint.colour();
    let values = history.series(read.instance(plot.id));
    let mut lines = Vec::new();
    for (number, series) in plot.series.iter().enumerate() {
        let ink = read.ink_or(style, series.stroke.as_ref(), theme.tint(number));
        let Some(stroke) = read.stroke(style, ink) else { continue };
        let stroke = Stroke { dash: read.dash(series.dash.as_ref()).or(stroke.dash), ..stroke };
        let label = series.label.as_ref().map(|label| read.words(label));
        let values = values.get(number).map_or(&[][..], Vec::as_slice);
        lines.push(ChartLine { label, stroke: stroke.rounded(), values });
    }
    let given = plot.range.as_ref().map(|range| read.vector(range)).map(|range| [range.x, range.y]);
    let chart = Chart {
        bounds: Bounds::at(corner, size),
        paper,
        theme,
        frames: model.frames,
        range: given.or(ranges.of(plot.id)).unwrap_or([0.0, 1.0]),
        is_fixed: given.is_some(),
        lines,
        time_label: plot.time_label,
        fonts: &model.fonts,
    };
    chart.draw(pass.pen, pass.typesetter);
}
