//! What all charts have around their data: paper, axes, ticks and lettering.

use super::contents::{Abscissa, ChartContents};
use super::layout::ChartLayout;
use crate::colour::Rgba;
use crate::draw::history::charts::ChartRecord;
use crate::draw::pass::{DrawContext, DrawPass};
use crate::draw::reader::ValueReader;
use crate::draw::scales::inscription::Inscriber;
use crate::draw::scales::ticks::AxisRange;
use crate::formula::{Expr, Template};
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Ink, Pen, Style};
use crate::plot_ranges::{Extremes, Quantity};
use crate::scene::{Background, Chart, StyleFormulas};
use crate::text::Prose;
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

/// From the canvas's corner to a chart that has no `pos`.
const MARGIN: f64 = 10.0;
/// The share of what is behind a chart that its paper hides. The rest shows that nothing ends at the paper's edge.
const PAPER_COVER: f64 = 0.9;

/// One chart as it is being drawn: its keys, its place and its colours.
pub struct ChartFrame<'a> {
    context: &'a DrawContext<'a>,
    chart: &'a Chart,
    pub style: &'a StyleFormulas,
    pub bounds: Bounds,
    /// The default colours on its paper.
    pub theme: Theme,
    pub record: Option<&'a ChartRecord>,
    paper: Ink,
    ink: Ink,
    zero_line: Ink,
    grid: Option<Ink>,
}

impl<'a> ChartFrame<'a> {
    pub fn read(
        context: &'a DrawContext<'a>,
        read: &mut ValueReader,
        chart: &'a Chart,
        style: &'a StyleFormulas,
    ) -> Self {
        let model = context.model;
        let size = read.vector(&chart.size);
        let corner = chart.pos.as_ref().map_or(vec2(model.size.x - size.x - MARGIN, MARGIN), |pos| read.vector(pos));
        let bounds = Bounds::at(corner, size);
        let canvas = Bounds::at(Vec2::ZERO, model.size);
        let behind =
            model.backdrop.as_ref().map_or(context.theme.paper, |gradient| gradient.colour_at(bounds.centre(), canvas));
        let mut paper = read.ink_or(style, style.fill.as_ref(), behind);
        let colour = paper.paint.colour();
        let mut theme = if colour.alpha() < 128 { context.theme } else { Theme::on(colour) };
        if style.fill.is_none() && model.background != Background::Clear {
            let thinned = |colour: Rgba| colour.with_alpha((f64::from(colour.alpha()) * PAPER_COVER).round() as u8);
            paper.paint = paper.paint.map_colours(thinned);
        }
        let ink = read.ink_or(style, style.stroke.as_ref(), theme.ink);
        theme.ink = ink.paint.colour();
        Self {
            context,
            chart,
            style,
            bounds,
            theme,
            record: context.history.charts.record(read.instance(chart.id)),
            paper,
            ink,
            zero_line: read.ink_or(style, None, theme.faint(0.4)),
            grid: read.flag(&chart.grid).then(|| read.ink_or(style, None, theme.faint(0.15))),
        }
    }

    pub fn id(&self) -> usize {
        self.chart.id
    }

    /// The extremes of a quantity over the whole run.
    pub fn extremes(&self, quantity: Quantity) -> Option<Extremes> {
        self.context.ranges.of(self.chart.id, quantity)
    }

    /// The range of the upright axis, if the author has given one.
    pub fn given_y_range(&self, read: &mut ValueReader) -> Option<AxisRange> {
        given_range(read, self.chart.y_range.as_ref())
    }

    pub fn contents(&self, read: &mut ValueReader, abscissa: Abscissa, y_range: AxisRange) -> ChartContents {
        let mut words = |template: &Option<Template>| -> Option<Prose> {
            template
                .as_ref()
                .filter(|template| !template.parts.is_empty())
                .map(|template| self.context.number_room.words(read, template))
        };
        ChartContents {
            title: words(&self.chart.title),
            x_title: words(&self.chart.axis_titles.x),
            y_title: words(&self.chart.axis_titles.y),
            time_label: None,
            names: self.chart.series().iter().map(|series| words(&series.label)).collect(),
            abscissa,
            y_range,
        }
    }

    /// Lays the chart out, and draws all that lies under its data: paper, lettering, and the grid.
    pub fn begin(&self, pass: &mut DrawPass, read: &mut ValueReader, contents: &ChartContents) -> ChartLayout {
        let model = self.context.model;
        let mut inscriber = Inscriber { typesetter: pass.typesetter, model };
        let letter_size = read.number(&self.chart.axis_titles.size);
        let layout = ChartLayout::new(contents, self.bounds, letter_size, &mut inscriber);
        rect(pass.pen, self.bounds, 0.0, &Style::filled(self.paper));
        for inscription in layout.inscriptions.iter().chain(layout.legend.iter().map(|entry| &entry.name)) {
            inscription.write(pass.pen, self.ink);
        }
        if let Some(grid) = self.grid {
            for (axis, value) in ticks(&layout, contents.abscissa) {
                hairline(pass.pen, layout.area.line_at(axis, value), grid);
            }
        }
        layout
    }

    /// Draws the two axes with their ticks, and a line at each zero that lies between the ends.
    pub fn draw_axes(&self, pen: &mut Pen, layout: &ChartLayout, abscissa: Abscissa) {
        let Some(tick_length) = layout.tick_length else { return };
        let area = &layout.area;
        let is_of_lines = matches!(abscissa, Abscissa::Lines { .. });
        let has_zero_line = area.scales.map(|scale| scale.share(0.0) > 0.0 && scale.share(0.0) <= 1.0);
        for axis in [0, 1] {
            if has_zero_line[axis] && (axis == 1 || is_of_lines) {
                hairline(pen, area.line_at(axis, 0.0), if is_of_lines { self.zero_line } else { self.ink });
            }
        }
        let [top_left, _, bottom_right, bottom_left] = area.bounds.corners();
        hairline(pen, [top_left, bottom_left], self.ink);
        // Bars stand on their zero, and a second line under them would pass for it.
        if abscissa.range().is_some() || !has_zero_line[1] {
            hairline(pen, [bottom_left, bottom_right], self.ink);
        }
        for (axis, value) in ticks(layout, abscissa) {
            let [foot, _] = area.line_at(axis, value);
            let tip = foot + [vec2(0.0, tick_length), vec2(-tick_length, 0.0)][axis];
            hairline(pen, [foot, tip], self.ink);
        }
    }
}

pub fn given_range(read: &mut ValueReader, range: Option<&Expr>) -> Option<AxisRange> {
    range.map(|range| read.vector(range)).map(|ends| AxisRange::exact([ends.x, ends.y]))
}

/// The axis and the value of each tick.
fn ticks(layout: &ChartLayout, abscissa: Abscissa) -> impl Iterator<Item = (usize, f64)> {
    let axes = [0, 1].into_iter().filter(move |axis| *axis == 1 || abscissa.range().is_some());
    axes.flat_map(|axis| layout.area.scales[axis].values().into_iter().map(move |value| (axis, value)))
}

/// A crisp line that is level or upright.
fn hairline(pen: &mut Pen, ends: [Vec2; 2], ink: Ink) {
    let Bounds { low, high } = Bounds::around(ends);
    pen.rule(low, high, 1.0, ink);
}
