//! Draws a `plot`: a line for each series, in a colour, dashes and a marker of its own.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::contents::Abscissa;
use super::frame::{ChartFrame, given_range};
use super::plot_area::PlotArea;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::draw::scales::ticks::AxisRange;
use crate::pen::{Pen, Stroke};
use crate::plot_ranges::Quantity;
use crate::scene::Plot;
use crate::vector::{Vec2, vec2};

/// The dashes that series take in turn, in widths of the line. Round caps add one width to each dash.
const DASHES: [Option<Vec2>; 5] =
    [None, Some(PLAIN_DASH), Some(vec2(0.0, 2.2)), Some(vec2(6.0, 2.6)), Some(vec2(1.0, 4.0))];
const PLAIN_DASH: Vec2 = vec2(2.5, 2.8);
/// The markers that series take in turn after the disc: how many corners each has, the angle of one, and its radius.
const MARKERS: [(u8, f64, f64); 3] = [(4, FRAC_PI_4, 1.25), (3, -FRAC_PI_2, 1.45), (4, 0.0, 1.35)];
/// The radius of the marker at a series' newest value, in widths of its line.
const HEAD_RADIUS: f64 = 1.7;
/// A step along x that is this many times the step before it, and over half the axis, is a jump, as at a wrapping edge.
const JUMP: f64 = 5.0;
/// On the same scale, the range of a flat trajectory is lengthened until its axis takes about this share of its room.
const LEAST_FILL: f64 = 0.6;

/// How one series is drawn.
#[derive(Clone, Copy)]
struct SeriesStyle {
    number: usize,
    stroke: Stroke,
}

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, frame: &ChartFrame, plot: &Plot) {
    let mut range = match (given_range(read, plot.x_range.as_ref()), plot.is_against_time()) {
        (Some(given), true) => given.whole(),
        (Some(given), false) => given,
        (None, true) => AxisRange::exact([0.0, pass.context.model.frames.into()]).whole(),
        (None, false) => AxisRange::around(frame.extremes(Quantity::PlotX)),
    };
    let mut y_range = frame.given_y_range(read).unwrap_or_else(|| AxisRange::around(frame.extremes(Quantity::PlotY)));
    if plot.has_same_scale {
        let size = frame.bounds.size();
        y_range = y_range.at_least(LEAST_FILL * size.y / size.x, range);
        range = range.at_least(LEAST_FILL * size.x / size.y, y_range);
    }
    let is_moving = plot.x_range.as_ref().is_some_and(|range| range.as_constant().is_none());
    let abscissa = Abscissa::Lines { range, is_moving, has_same_scale: plot.has_same_scale };
    let mut contents = frame.contents(read, abscissa, y_range);
    contents.time_label = plot.is_against_time().then(|| plot.time_label.into());
    let styles = series_styles(read, frame, plot);
    // A series that cannot be seen has no place in the legend.
    contents.names.iter_mut().zip(&styles).filter(|(_, style)| style.is_none()).for_each(|(name, _)| *name = None);

    let layout = frame.begin(pass, read, &contents);
    frame.draw_axes(pass.pen, &layout, abscissa);
    for entry in &layout.legend {
        if let Some(style) = styles[entry.series] {
            let reach = vec2(entry.sample.size().x / 2.0 - style.head_radius(), 0.0);
            let [start, end] = [entry.sample.centre() - reach, entry.sample.centre() + reach];
            pass.pen.line(&[end, start - vec2(style.head_radius() / 2.0, 0.0)], false, &style.stroke);
            style.draw_marker(pass.pen, end, style.head_radius());
        }
    }
    let lines = frame.record.map_or(&[][..], |record| &record.lines);
    for (style, points) in styles.iter().zip(lines) {
        let points = pass.progress.first_of(points);
        style.inspect(|style| style.draw_line(pass.pen, &layout.area, points, plot.is_against_time()));
    }
}

/// Nothing for a series that would not show.
fn series_styles(read: &mut ValueReader, frame: &ChartFrame, plot: &Plot) -> Vec<Option<SeriesStyle>> {
    // An author's own dashes are most likely plain ones, so those are left to them.
    let has_own_dashes = plot.series.iter().any(|series| read.dash(series.dash.as_ref()).is_some());
    let mut dashes = DASHES.into_iter().filter(|dash| !has_own_dashes || *dash != Some(PLAIN_DASH)).cycle();
    let mut styles = Vec::new();
    for (number, series) in plot.series.iter().enumerate() {
        let ink = read.ink_or(frame.style, series.stroke.as_ref(), frame.theme.tint(number));
        let stroke = read.stroke(frame.style, ink).map(|stroke| {
            let dash = match series.dash.as_ref().or(frame.style.dash.as_ref()) {
                Some(given) => read.dash(Some(given)),
                None => dashes.next().flatten().map(|dash| dash * stroke.weight.max(1.0)),
            };
            Stroke { dash, ..stroke.rounded() }
        });
        styles.push(stroke.map(|stroke| SeriesStyle { number, stroke }));
    }
    styles
}

impl SeriesStyle {
    fn head_radius(&self) -> f64 {
        HEAD_RADIUS * self.stroke.weight
    }

    /// It looks about as large as a disc of this radius.
    fn draw_marker(&self, pen: &mut Pen, centre: Vec2, radius: f64) {
        let ink = self.stroke.ink;
        let Some(place) = (self.number % (MARKERS.len() + 1)).checked_sub(1) else {
            return pen.disc(centre, radius, 0.0, ink);
        };
        let (corners, first, reach) = MARKERS[place];
        let corner =
            |turn: u8| centre + Vec2::from_angle(first + TAU * f64::from(turn) / f64::from(corners)) * reach * radius;
        pen.fill_polygon(&(0..corners).map(corner).collect::<Vec<_>>(), ink);
    }

    /// The line, with a marker at its newest value.
    fn draw_line(&self, pen: &mut Pen, area: &PlotArea, points: &[Vec2], is_against_time: bool) {
        let room = area.bounds.grown(0.5);
        let least_jump = if is_against_time { f64::INFINITY } else { room.size().x / 2.0 };
        for run in points.split(|point| !point.is_finite()) {
            let places: Vec<_> = run.iter().map(|point| area.place(*point)).collect();
            for stretch in between_jumps(&places, least_jump) {
                match *stretch {
                    // A value between two gaps has no line to show it.
                    [alone] if room.contains(alone) => self.draw_marker(pen, alone, self.stroke.weight * 0.75),
                    _ => pen.in_one_coat(|pen| {
                        room.line(stretch).iter().for_each(|part| pen.line_in_pieces(&part.points, &self.stroke));
                    }),
                }
            }
        }
        let newest = points.last().filter(|point| point.is_finite()).map(|point| area.place(*point));
        if let Some(newest) = newest.filter(|newest| room.contains(*newest)) {
            self.draw_marker(pen, newest, self.head_radius());
        }
    }
}

/// Cuts a line where it jumps sideways, since nothing passed through the places between.
fn between_jumps(places: &[Vec2], least_jump: f64) -> impl Iterator<Item = &[Vec2]> {
    let step_to = |place: usize| (places[place].x - places[place - 1].x).abs();
    let jumps = (2..places.len()).filter(move |place| step_to(*place) > least_jump.max(JUMP * step_to(place - 1)));
    let mut start = 0;
    jumps.chain([places.len()]).map(move |end| &places[std::mem::replace(&mut start, end)..end])
}
