//! Draws each type of shape, from circle to plot: reads its keys, and hands them to the code for that type.

use std::f64::consts::TAU;

use super::chart::{Chart, ChartLine};
use super::curve::Curve;
use super::label::{Label, LabelSite, LabelSpot};
use super::obstacles::Obstacle;
use super::pass::{DrawContext, DrawPass};
use super::reader::ValueReader;
use super::{arrow, characters, field, grid, spring, trail};
use crate::colour::Rgba;
use crate::formula::Expr;
use crate::pen::shapes::{circle, polygon, rect};
use crate::pen::{Bounds, Ink, Stroke, Style};
use crate::scene::{ArcFormulas, Arrow, Form, LabelFormulas, Plot, StyleFormulas, TextFormulas, row};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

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
            if pass.obstacles.are_wanted() && radii.x > 0.0 && radii.y > 0.0 {
                pass.avoid_edge(&pass.pen.arc_points(centre, radii, 0.0, TAU), style.stroke);
            }
        }
        Form::Rect { pos, size, round } => {
            let corner = read.vector(pos);
            let size = read.vector(size);
            let low = corner + vec2(size.x.min(0.0), size.y.min(0.0));
            let bounds = Bounds::at(low, vec2(size.x.abs(), size.y.abs()));
            let style = read.area(style, theme.ink);
            rect(pen, bounds, read.number(round), &style);
            pass.avoid_edge(&bounds.corners(), style.stroke);
        }
        Form::Line { from, to } => {
            let ends = [read.vector(from), read.vector(to)];
            if let Some(stroke) = read.line(style, theme.ink) {
                pen.line(&ends, false, &stroke);
                pass.avoid_line(ends, Some(stroke));
            }
        }
        Form::Spring { from, to, coils, width } => {
            let coil = spring::coil(read.vector(from), read.vector(to), *coils, read.number(width).abs() / 2.0);
            if let Some(stroke) = read.line(style, theme.ink) {
                pen.line(&coil, false, &stroke.rounded());
                pass.avoid_line(coil, Some(stroke));
            }
        }
        Form::Polygon { points, closed } => {
            let points: Vec<_> = points.iter().map(|point| read.vector(point)).collect();
            let is_closed = read.flag(closed);
            let style = read.area(style, theme.ink);
            polygon(pen, &points, is_closed, &style);
            pass.avoid_line(points.iter().chain(points.first().filter(|_| is_closed)).copied(), style.stroke);
        }
        Form::Curve { point, closed } => {
            let curve = Curve::read(read, point);
            let style = read.area(style, theme.ink);
            curve.draw(pen, read.flag(closed), &style);
            curve.runs().into_iter().for_each(|run| pass.avoid_line(run.iter().copied(), style.stroke));
        }
        Form::Arc(arc) => draw_arc(pass, read, arc, style),
        Form::Arrow(arrow) => draw_arrow(pass, read, arrow, style),
        Form::Text { pos, text } => draw_text(pass, read, pos, text, style),
        Form::Trail { id, every, .. } => {
            let stroke = read.line(style, theme.faint(if every.is_some() { 0.75 } else { 0.5 }));
            if let Some((stroke, track)) = stroke.zip(history.track(*id, read.store().id(read.focus.own))) {
                if pass.obstacles.are_wanted() {
                    trail::recent_runs(track).into_iter().for_each(|run| pass.avoid_line(run, Some(stroke)));
                } else {
                    trail::draw(pen, track, *every, &stroke.rounded());
                }
            }
        }
        // These cover the whole canvas, so no label could keep off them.
        Form::Grid { .. } | Form::Field { .. } if pass.obstacles.are_wanted() => {}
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
            let corner = read.vector(pos);
            let size = read.vector(size);
            pen.image(bitmap, corner, size, read.ink_or(style, None, Rgba::WHITE));
            pass.avoid_edge(&Bounds::at(corner, size).corners(), None);
        }
    }
}

fn draw_text(pass: &mut DrawPass, read: &mut ValueReader, pos: &Expr, text: &TextFormulas, style: &StyleFormulas) {
    let fill = read.ink_or(style, style.fill.as_ref(), pass.context.theme.ink);
    let style = Style { fill: Some(fill), ..read.style(style) };
    let words = read.words(&text.template);
    let pos = read.vector(pos);
    let lettering = read.lettering(text);
    if pass.obstacles.are_wanted() {
        let bounds = pass.typesetter.bounds(&words, pos, &lettering);
        pass.obstacles.add(Obstacle::Writing(bounds.mapped(&pass.pen.transform())));
    } else {
        pass.typesetter.write(pass.pen, &words, pos, &lettering, &style);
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
    let head_width = (arrow::HEAD_SPREAD * head).max(stroke.weight / 2.0);
    if arrow::direction(from, to).is_some() {
        pass.obstacles.add(Obstacle::Arrow { ends, half_width: stroke.weight / 2.0 + 1.0, head_width });
    }
    let Some(label) = &arrow.label else { return };
    let body_reach = if starts_in_body { characters::reach_of(read.evaluator, read.focus.own) } else { 0.0 };
    if let Some(site) = arrow::label_site(ends, head_width, body_reach, arrow.points_at_something, model.size) {
        add_label(pass, read, label, stroke.ink, site);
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

    pass.avoid_line(rim, style.stroke);

    let transform = pass.pen.transform();
    let centre = transform.map_point(centre);
    let is_in_view = Bounds::at(Vec2::ZERO, model.size).grown(radius).contains(centre);
    let Some(label) = arc.label.as_ref().filter(|_| is_in_view) else { return };
    let spot = |angle: f64, gap: f64, drawback| {
        let away = transform.map_vector(Vec2::from_angle(angle));
        LabelSpot { anchor: centre + away * (radius + gap), away, drawback }
    };
    // A narrow angle has no room for its label, which then stands further out or beside it.
    let middle = (from + to) / 2.0;
    let beside = 0.6_f64.copysign(to - from);
    let further = [0.0, 15.0, 30.0, 50.0, 75.0].map(|gap| spot(middle, 3.0 + gap, gap / 250.0));
    let spots = [&further[..], &[spot(from - beside, 0.0, 0.8), spot(to + beside, 0.0, 0.85)]].concat();
    let site = LabelSite { pivot: spots[0].anchor, arrow: None, spots };
    add_label(pass, read, label, style.stroke.map_or(theme.ink.into(), |stroke| stroke.ink), site);
}

fn add_label(pass: &mut DrawPass, read: &mut ValueReader, label: &LabelFormulas, ink: Ink, site: LabelSite) {
    pass.labels.extend(Label::new(label, ink.paint, site, read, pass.typesetter));
}

fn draw_plot(pass: &mut DrawPass, read: &mut ValueReader, plot: &Plot, style: &StyleFormulas) {
    const MARGIN: f64 = 10.0;
    let DrawContext { model, theme: canvas_theme, history, ranges } = pass.context;
    let size = read.vector(&plot.size);
    let corner = plot.pos.as_ref().map_or(vec2(model.size.x - size.x - MARGIN, MARGIN), |pos| read.vector(pos));
    if pass.obstacles.are_wanted() {
        return pass.obstacles.add(Obstacle::Writing(Bounds::at(corner, size)));
    }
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
