//! Evaluates each kind of shape, and hands it to the pen.

use std::f64::consts::TAU;

use super::arrangement::{Obstacle, Spot};
use super::clip::{Bounds, length};
use super::draft::{Draft, Setting};
use super::labels::Label;
use super::reader::Reader;
use super::style::{Stroke, Style};
use super::theme::Theme;
use super::{arrow, plot};
use crate::colour::Rgba;
use crate::formula::Expr;
use crate::picture::Ink;
use crate::scene::{self, Arrow, Form, Plot, StyleFormulas};
use crate::vector::{Vec2, vec2};

/// Straight pieces in a `curve`.
const CURVE_PIECES: u32 = 400;

impl Draft<'_> {
    pub(super) fn form(&mut self, form: &Form, paint: &StyleFormulas, read: &mut Reader) {
        let pen = &mut *self.pen;
        let theme = &self.setting.theme;
        let canvas = self.setting.model.size;
        match form {
            Form::Circle { pos, size } => {
                let centre = read.vector(pos);
                let radii = read.vector(size) / 2.0;
                let style = read.area(paint, theme.ink);
                if radii.x == radii.y {
                    pen.circle(centre, radii.x, &style);
                } else if radii.x > 0.0 && radii.y > 0.0 {
                    pen.polygon(&pen.arc(centre, radii, 0.0, TAU)[1..], true, &style);
                }
            }
            Form::Rect { pos, size, round } => {
                let corner = read.vector(pos);
                let size = read.vector(size);
                let bounds =
                    Bounds::at(corner + vec2(size.x.min(0.0), size.y.min(0.0)), vec2(size.x.abs(), size.y.abs()));
                pen.rect(bounds, read.number(round), &read.area(paint, theme.ink));
            }
            Form::Line { from, to } => {
                let ends = [read.vector(from), read.vector(to)];
                if let Some(stroke) = read.line(paint, theme.ink) {
                    pen.line(&ends, false, &stroke);
                }
            }
            Form::Spring { from, to, coils, width } => {
                let coil = coil(read.vector(from), read.vector(to), *coils, read.number(width).abs() / 2.0);
                if let Some(stroke) = read.line(paint, theme.ink) {
                    pen.line(&coil, false, &stroke.rounded());
                }
            }
            Form::Polygon { points, closed } => {
                let points: Vec<_> = points.iter().map(|point| read.vector(point)).collect();
                pen.polygon(&points, read.value(closed).is_true(), &read.area(paint, theme.ink));
            }
            Form::Curve { point, closed } => {
                let along = |piece| read.sampled(point, vec2(f64::from(piece) / f64::from(CURVE_PIECES), 0.0));
                let points: Vec<_> = (0..=CURVE_PIECES).map(along).collect();
                let is_closed = read.value(closed).is_true();
                let mut style = read.area(paint, theme.ink);
                style.stroke = style.stroke.map(Stroke::rounded);
                read.is_sound &= points.iter().any(|point| point.is_finite());
                pen.charge(CURVE_PIECES.into());
                points.split(|point| !point.is_finite()).for_each(|run| pen.polygon(run, is_closed, &style));
            }
            Form::Arc { pos, radius, from, to, label } => {
                self.arc(read.vector(pos), [radius, from, to].map(|key| read.number(key)), label.as_ref(), paint, read)
            }
            Form::Arrow(arrow) => self.arrow(arrow, paint, read),
            Form::Text { pos, text } => {
                let style =
                    Style { fill: Some(read.ink_or(paint, paint.fill.as_ref(), theme.ink)), ..read.style(paint) };
                pen.write(&read.words(&text.template), read.vector(pos), &read.lettering(text), &style);
            }
            Form::Trail { id, every, .. } => {
                let stroke = read.line(paint, theme.faint(if every.is_some() { 0.75 } else { 0.5 }));
                if let Some((stroke, track)) = stroke.zip(self.setting.history.track(*id, read.state, read.focus.own)) {
                    pen.trail(track, *every, &stroke.rounded());
                }
            }
            Form::Grid { step, labels } => {
                let step = read.step(step);
                if let Some(stroke) = read.line(paint, theme.faint(0.13)) {
                    pen.grid(canvas, step, &stroke);
                }
                if read.value(labels).is_true() && pen.has_room(1.0 / step.x.min(step.y)) {
                    pen.grid_labels(canvas, step, &self.setting.model.fonts, theme.faint(0.68).into());
                }
            }
            Form::Field { vector, step, scale } => {
                let step = read.step(step);
                let scale = scale.as_ref().map(|scale| read.number(scale));
                let samples: Vec<_> = pen
                    .field_points(canvas, step)
                    .into_iter()
                    .map(|point| (point, read.sampled(vector, point)))
                    .collect();
                if let Some(stroke) = read.line(paint, theme.faint(0.42)) {
                    pen.field(&samples, step, scale, &stroke);
                }
            }
            Form::Plot(plot) => self.plot(plot, paint, read),
            Form::Image { bitmap, pos, size } => {
                pen.image(bitmap, read.vector(pos), read.vector(size), read.ink_or(paint, None, Rgba::WHITE))
            }
        }
    }

    fn arrow(&mut self, arrow: &Arrow, paint: &StyleFormulas, read: &mut Reader) {
        let from = read.vector(&arrow.from);
        let reach = read.vector(&arrow.reach);
        let scale = read.number(&arrow.scale);
        let to = match (arrow.points_at_something, scale == 1.0) {
            // Subtracting `from` and adding it again would round the target.
            (true, true) => reach,
            (true, false) => from + (reach - from) * scale,
            (false, _) => from + reach * scale,
        };
        let Some(stroke) = read.line(paint, self.setting.theme.tint(arrow.tint)) else { return };
        let head = arrow.head.as_ref().map_or(arrow::head_for(stroke.weight), |head| read.number(head));
        let starts_in_body = matches!(arrow.from, Expr::Own(scene::row::POS));
        // The pale tints that suit a dark canvas would be lost on a pale body.
        if starts_in_body && self.setting.theme.is_dark() {
            self.pen.arrow_casing(from, to, head, &stroke, self.setting.theme.paper);
        }
        self.pen.arrow(from, to, head, &stroke);
        let ends = [from, to].map(|end| self.pen.pose.place(end));
        self.obstacles.push(Obstacle::Shaft { ends, half_width: stroke.weight / 2.0 + 1.0 });
        if let Some(label) = &arrow.label {
            let body_reach = if starts_in_body { self.reach_of(read.focus.own, read) } else { 0.0 };
            let half_width = (arrow::HEAD_SPREAD * head).max(stroke.weight / 2.0);
            let spots =
                arrow::label_spots(ends, half_width, body_reach, arrow.points_at_something, self.setting.model.size);
            self.label(label, stroke.ink, spots, read);
        }
    }

    fn arc(
        &mut self,
        centre: Vec2,
        [radius, from, to]: [f64; 3],
        label: Option<&scene::LabelFormulas>,
        paint: &StyleFormulas,
        read: &mut Reader,
    ) {
        let to = to.clamp(from - TAU, from + TAU);
        let style = read.area(paint, self.setting.theme.ink);
        if radius <= 0.0 {
            return;
        }
        let rim = self.pen.arc(centre, vec2(radius, radius), from, to);
        self.pen.polygon(&[&rim[..], &[centre]].concat(), true, &Style { stroke: None, ..style });
        self.pen.polygon(&rim, false, &Style { fill: None, ..style });
        let pose = self.pen.pose;
        let in_view = Bounds::at(Vec2::ZERO, self.setting.model.size).grown(radius);
        if let Some(label) = label.filter(|_| in_view.contains(pose.place(centre))) {
            // A narrow angle has no room for its label, which then stands further out or beside it.
            let middle = (from + to) / 2.0;
            let beside = from - 0.6_f64.copysign(to - from);
            let spots = [(middle, 3.0, true), (middle, 3.0 + 0.6 * radius, false), (beside, 0.0, false)];
            let spots = spots.map(|(angle, gap, is_ideal)| {
                let away = pose.turn(Vec2::from_angle(angle));
                Spot { anchor: pose.place(centre) + away * (radius + gap), away, is_ideal }
            });
            self.label(
                label,
                style.stroke.map_or(self.setting.theme.ink.into(), |stroke| stroke.ink),
                spots.into(),
                read,
            );
        }
    }

    fn label(&mut self, label: &scene::LabelFormulas, ink: Ink, spots: Vec<Spot>, read: &mut Reader) {
        self.labels.extend(Label::new(label, ink, spots, read, &mut self.pen.typesetter));
    }

    fn plot(&mut self, plot: &Plot, paint: &StyleFormulas, read: &mut Reader) {
        const MARGIN: f64 = 10.0;
        let Setting { model, theme: canvas_theme, history, ranges } = self.setting;
        let size = read.vector(&plot.size);
        let corner = plot.pos.as_ref().map_or(vec2(model.size.x - size.x - MARGIN, MARGIN), |pos| read.vector(pos));
        let paper = read.ink_or(paint, paint.fill.as_ref(), canvas_theme.card()).colour;
        let mut theme = if paper.alpha() < 128 { *canvas_theme } else { Theme::on(paper) };
        theme.ink = read.ink_or(paint, paint.stroke.as_ref(), theme.ink).colour;
        let values = history.series(plot.id, read.state, &read.focus);
        let mut lines = Vec::new();
        for (number, series) in plot.series.iter().enumerate() {
            let ink = read.ink_or(paint, series.stroke.as_ref(), theme.tint(number));
            let Some(stroke) = read.stroke(paint, ink) else { continue };
            let stroke = Stroke { dash: read.dash(series.dash.as_ref()).or(stroke.dash), ..stroke };
            let label = series.label.as_ref().map(|label| read.words(label));
            let values = values.get(number).map_or(&[][..], Vec::as_slice);
            lines.push(plot::Line { label, stroke: stroke.rounded(), values });
        }
        let given = plot.range.as_ref().map(|range| read.vector(range)).map(|range| [range.x, range.y]);
        let range = given.or(ranges.of(plot.id)).unwrap_or([0.0, 1.0]);
        let chart = plot::Chart {
            bounds: Bounds::at(corner, size),
            paper,
            theme,
            frames: model.frames,
            range,
            is_fixed: given.is_some(),
            lines,
            time_label: plot.time_label,
            fonts: &model.fonts,
        };
        chart.draw(self.pen);
    }
}

/// A coil seen a little from the side, with a straight lead at each end. It always has the same
/// number of turns, so that they spread as it stretches.
fn coil(from: Vec2, to: Vec2, turns: u32, radius: f64) -> Vec<Vec2> {
    let pieces = 20 * turns + 10;
    let Some(along) = arrow::direction(from, to) else { return Vec::new() };
    let lead = (0.15 * length(to - from)).min(24.0);
    let depth = (0.5 * lead).min(0.5 * radius);
    let start = from + along * (lead + depth);
    let end = to - along * (lead + depth);
    let turn = |piece: u32| {
        let t = f64::from(piece) / f64::from(pieces);
        let around = Vec2::from_angle(t * (f64::from(turns) + 0.5) * TAU);
        start.lerp(end, t) - along * (around.x * depth) - along.quarter_turn() * (around.y * radius)
    };
    [from].into_iter().chain((0..=pieces).map(turn)).chain([to]).collect()
}
