//! Draws a `histogram`: a bar for the count in each bin.

use super::bar_style::{BarColours, BarStyle};
use super::contents::Abscissa;
use super::frame::ChartFrame;
use super::plot_area::mid_pixel;
use crate::draw::history::bins::Bins;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::draw::scales::ticks::AxisRange;
use crate::plot_ranges::Quantity;
use crate::scene::{BarPattern, Histogram};

/// The outlines of narrower bars would hide their insides.
const LEAST_OUTLINED_WIDTH: f64 = 4.0;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, frame: &ChartFrame, histogram: &Histogram) {
    let empty = Bins { range: AxisRange::exact([0.0, 1.0]), count: 1 };
    let Bins { range, count } = Bins::of(frame.id(), histogram, &pass.context.ranges).unwrap_or(empty);
    let abscissa = Abscissa::Bins { range, count };
    let found = AxisRange::from_zero(frame.extremes(Quantity::BinCount));
    let y_range = frame.given_y_range(read).unwrap_or(found).whole();
    let contents = frame.contents(read, abscissa, y_range);

    let layout = frame.begin(pass, read, &contents);
    let area = &layout.area;
    let width = area.bounds.size().x / count as f64;
    let is_outlined = width >= LEAST_OUTLINED_WIDTH;
    let colours = BarColours { fill: histogram.bar_fill.as_ref(), stroke: None, tint: frame.theme.tint(1) };
    let mut bar = BarStyle::read(read, frame, &colours, if is_outlined { BarPattern::Pale } else { BarPattern::Solid });
    bar.style.stroke = bar.style.stroke.filter(|_| is_outlined);

    let foot = area.along(1, 0.0);
    let counts = frame.record.map_or(&[][..], |record| &record.counts);
    for (bin, members) in counts.iter().enumerate().filter(|(_, members)| **members > 0) {
        let edges = [bin, bin + 1].map(|edge| area.bounds.low.x + edge as f64 * width);
        let edges = edges.map(|edge| on_pixels(edge, width));
        // A lone member must show, however tall the tallest bar is.
        let height = area.along(1, *members as f64) - foot;
        let height = height.round().abs().max(1.0).copysign(height);
        bar.draw_in(pass.pen, area, edges, [foot, foot + height * pass.progress.share()]);
    }
    frame.draw_axes(pass.pen, &layout, abscissa);
}

/// An outline is crisp in the middle of a pixel. Bars with none meet between two pixels, where no seam shows.
fn on_pixels(edge: f64, bar_width: f64) -> f64 {
    match bar_width {
        LEAST_OUTLINED_WIDTH.. => mid_pixel(edge),
        1.0.. => edge.floor(),
        _ => edge,
    }
}
