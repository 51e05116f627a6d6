//! Draws one bar: filled, hatched and outlined, and broken where it runs off its axis.

use tiny_skia::LineCap;

use super::frame::ChartFrame;
use super::plot_area::PlotArea;
use crate::colour::Rgba;
use crate::draw::reader::ValueReader;
use crate::formula::Expr;
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Ink, Pen, Stroke, Style};
use crate::scene::BarPattern;
use crate::vector::vec2;

/// From one line of hatching to the next, along x.
const HATCH_PITCH: f64 = 7.0;
/// The height of the slanting gap in a bar that is cut, and its distance from the bar's end.
const BREAK_HEIGHT: f64 = 3.0;
const BREAK_INSET: f64 = 7.0;

/// How a bar is painted.
pub struct BarStyle {
    pub style: Style,
    /// The slope of each set of lines across it, as 1 or -1 with y down.
    hatching: &'static [f64],
    paper: Ink,
}

/// The colours that an author has given a bar, and the one that it has by default.
pub struct BarColours<'a> {
    pub fill: Option<&'a Expr>,
    pub stroke: Option<&'a Expr>,
    pub tint: Rgba,
}

impl BarStyle {
    pub fn read(read: &mut ValueReader, frame: &ChartFrame, colours: &BarColours, pattern: BarPattern) -> Self {
        let (strength, hatching): (f64, &[f64]) = match pattern {
            BarPattern::Solid => (1.0, &[]),
            BarPattern::Pale => (0.35, &[]),
            BarPattern::Rising => (0.1, &[-1.0]),
            BarPattern::Falling => (0.1, &[1.0]),
            BarPattern::Crossed => (0.1, &[-1.0, 1.0]),
        };
        // Hatching in the colour of the fill would not show.
        let tint = if colours.fill.is_some() { frame.theme.ink } else { colours.tint };
        let line = read.ink_or(frame.style, colours.stroke, tint);
        let shade = frame.theme.paper.mix(line.paint.colour().with_alpha(255), strength);
        let fill = read.ink_or(frame.style, colours.fill, shade);
        let stroke = read.stroke(frame.style, line).map(|stroke| Stroke { cap: LineCap::Butt, ..stroke });
        Self { style: Style { fill: Some(fill), stroke }, hatching, paper: frame.theme.paper.into() }
    }

    /// A bar between two places along x, and two along y, from its foot to its head.
    pub fn draw_in(&self, pen: &mut Pen, area: &PlotArea, sides: [f64; 2], ends: [f64; 2]) {
        self.draw_part_in(pen, area, sides, ends);
        self.draw_break(pen, area, sides, ends);
    }

    /// As much of such a bar as the area holds.
    pub fn draw_part_in(&self, pen: &mut Pen, area: &PlotArea, [left, right]: [f64; 2], [foot, head]: [f64; 2]) {
        let [start, end] = [vec2(left, foot), vec2(right, head)].map(|corner| area.bounds.nearest_to(corner));
        if start.y != end.y {
            self.draw(pen, Bounds::around([start, end]));
        }
    }

    /// A gap across a bar or a stack, if it runs past the area.
    pub fn draw_break(&self, pen: &mut Pen, area: &PlotArea, [left, right]: [f64; 2], [foot, head]: [f64; 2]) {
        let [start, end] = [vec2(left, foot), vec2(right, head)].map(|corner| area.bounds.nearest_to(corner));
        let is_cut = (head - end.y).abs() > 0.5;
        if is_cut && (end.y - start.y).abs() > 2.0 * BREAK_INSET {
            let level = end.y + BREAK_INSET.copysign(start.y - end.y);
            let reach = self.style.stroke.map_or(0.0, |stroke| stroke.weight / 2.0);
            let [low, high] = [vec2(left - reach, level + BREAK_HEIGHT), vec2(right + reach, level)];
            let rise = vec2(0.0, -BREAK_HEIGHT);
            pen.fill_polygon(&[low, high, high + rise, low + rise], self.paper);
        }
    }

    pub fn draw(&self, pen: &mut Pen, bounds: Bounds) {
        rect(pen, bounds, 0.0, &Style { stroke: None, ..self.style });
        let Some(stroke) = self.style.stroke else { return };
        for slope in self.hatching {
            hatch(pen, bounds, *slope, &Stroke { dash: None, weight: stroke.weight.min(1.5), ..stroke });
        }
        pen.line(&bounds.corners(), true, &stroke);
    }
}

/// The lines are fixed to the canvas, so that they stand still while a bar grows.
fn hatch(pen: &mut Pen, bounds: Bounds, slope: f64, stroke: &Stroke) {
    // Each line is known by the x at which it meets y = 0.
    let feet = Bounds::around(bounds.corners().map(|corner| vec2(corner.x - slope * corner.y, 0.0)));
    let first = (feet.low.x / HATCH_PITCH).ceil();
    let count = (feet.high.x / HATCH_PITCH - first).ceil();
    if !pen.count_shapes(count) {
        return;
    }
    for foot in (0..count as u32).map(|line| (first + f64::from(line)) * HATCH_PITCH) {
        let [top, bottom] = [bounds.low.y, bounds.high.y].map(|y| vec2(foot + slope * y, y));
        if let Some([from, to]) = bounds.segment(top, bottom) {
            pen.segment(from, to, stroke);
        }
    }
}
