//! Draws `bars`: the present value of each series, side by side or in one stack.

use super::bar_style::{BarColours, BarStyle};
use super::contents::Abscissa;
use super::frame::ChartFrame;
use super::plot_area::mid_pixel;
use crate::draw::chart_history::bar_ends;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::draw::ticks::AxisRange;
use crate::pen::Bounds;
use crate::plot_ranges::Quantity;
use crate::scene::{BarPattern, Bars, Series};
use crate::vector::vec2;
use crate::words::Word;

/// The share of its room that a bar fills, unless that is more than the chart's height times [`WIDEST`].
const BAR_WIDTH: f64 = 0.62;
const WIDEST: f64 = 0.5;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, frame: &ChartFrame, bars: &Bars) {
    let abscissa = if bars.is_stacked { Abscissa::Stack } else { Abscissa::Bars };
    let found = AxisRange::from_zero(frame.extremes(Quantity::BarHeight));
    let y_range = frame.given_y_range(read).unwrap_or(found);
    let contents = frame.contents(read, abscissa, y_range);
    let styles: Vec<_> =
        bars.series.iter().enumerate().map(|(number, series)| style_of(read, frame, number, series)).collect();

    let layout = frame.begin(pass, read, &contents);
    let area = &layout.area;
    let pitch = area.bounds.size().x / if bars.is_stacked { 1.0 } else { styles.len() as f64 };
    let width = (BAR_WIDTH * pitch).min(WIDEST * area.bounds.size().y).round().max(1.0);
    let heights = frame.record.map_or(&[][..], |record| &record.heights);
    for (number, ends) in bar_ends(heights, bars.is_stacked).enumerate().filter(|(_, [_, top])| top.is_finite()) {
        let column = if bars.is_stacked { 0.0 } else { number as f64 };
        let left = mid_pixel(area.bounds.low.x + (column + 0.5) * pitch - width / 2.0);
        styles[number].draw_in(
            pass.pen,
            area,
            [left, left + width],
            ends.map(|end| area.along(1, end * pass.progress.share())),
        );
    }
    frame.draw_axes(pass.pen, &layout, abscissa);
    for entry in &layout.legend {
        let (low, side) = (entry.sample.low, entry.sample.size().y.round());
        styles[entry.series].draw(pass.pen, Bounds::at(vec2(mid_pixel(low.x), mid_pixel(low.y)), vec2(side, side)));
    }
}

fn style_of(read: &mut ValueReader, frame: &ChartFrame, number: usize, series: &Series) -> BarStyle {
    let colours =
        BarColours { fill: series.fill.as_ref(), stroke: series.stroke.as_ref(), tint: frame.theme.tint(number) };
    // Once the colours come round again, each meets another pattern.
    let patterns = BarPattern::VARIANTS;
    let in_turn = patterns[(number + number / patterns.len()) % patterns.len()];
    let mut bar = BarStyle::read(read, frame, &colours, series.pattern.unwrap_or(in_turn));
    if let Some((stroke, dash)) = bar.style.stroke.as_mut().zip(series.dash.as_ref()) {
        stroke.dash = read.dash(Some(dash));
    }
    bar
}
