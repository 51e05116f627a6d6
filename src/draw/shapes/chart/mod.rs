//! Draws a `plot`, `bars` or a `histogram`: its paper, its axes and lettering, and its data.

mod bar_style;
mod bars;
mod contents;
mod frame;
mod histogram;
mod layout;
mod legend;
mod plot;
mod plot_area;

use crate::draw::labels::obstacles::Obstacle;
use crate::draw::pass::DrawPass;
use crate::draw::reader::ValueReader;
use crate::scene::{Chart, ChartData, StyleFormulas};
use frame::ChartFrame;

pub fn draw(pass: &mut DrawPass, read: &mut ValueReader, chart: &Chart, style: &StyleFormulas) {
    let frame = ChartFrame::read(pass.context, read, chart, style);
    if pass.obstacles.are_wanted() {
        return pass.obstacles.add(Obstacle::Writing(frame.bounds));
    }
    match &chart.data {
        ChartData::Plot(keys) => plot::draw(pass, read, &frame, keys),
        ChartData::Bars(keys) => bars::draw(pass, read, &frame, keys),
        ChartData::Histogram(keys) => histogram::draw(pass, read, &frame, keys),
    }
}
