//! Draws `bars`: the present value of each series, side by side or in one stack.

use super::bar_style::{BarColours, BarStyle};
use super::contents::Abscissa;
use super::frame::ChartFrame;
use super::plot_area::mid_pixel;
use crate::draw::history::charts::bar_ends;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::draw::scales::ticks::AxisRange;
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
    let sides_of = |column: usize| {
        let left = mid_pixel(area.bounds.low.x + (column as f64 + 0.5) * pitch - width / 2.0);
        [left, left + width]
    };
    let share = pass.progress.share();
    let placed = |ends: [f64; 2]| ends.map(|end| area.along(1, end * share));
    let mut stack = [0.0_f64; 2];
    for (number, ends) in bar_ends(heights, bars.is_stacked).enumerate().filter(|(_, [_, top])| top.is_finite()) {
        if bars.is_stacked {
            styles[number].draw_part_in(pass.pen, area, sides_of(0), placed(ends));
            stack = [stack[0].min(ends[1]), stack[1].max(ends[1])];
        } else {
            styles[number].draw_in(pass.pen, area, sides_of(number), placed(ends));
        }
    }
    // The part that is cut may be too short to show it, or wholly outside.
    stack.into_iter().for_each(|end| styles[0].draw_break(pass.pen, area, sides_of(0), placed([0.0, end])));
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
