//! The chart that a `plot` shape shows: its axes, ticks, legend and lines of values against frames.

use super::ticks::{Tick, Ticks};
use super::trail::growing_line;
use crate::colour::Rgba;
use crate::pen::shapes::rect;
use crate::pen::{Bounds, Pen, Stroke, Style};
use crate::text::{Align, CAP_HEIGHT, Fonts, Lettering, Typesetter};
use crate::theme::Theme;
use crate::vector::{Vec2, vec2};

const PADDING: f64 = 8.0;
const TICK_SIZE: f64 = 10.0;
const LEGEND_SIZE: f64 = 12.0;
const SWATCH_WIDTH: f64 = 13.0;
/// A lower chart needs its height for its lines, so it names its time axis beside the numerals.
const LEAST_HEIGHT_FOR_A_TITLE_ROW: f64 = 110.0;
/// With less room for its lines than this, a chart shows them alone.
const LEAST_FIELD: f64 = 8.0;

/// A plot with all its formulas evaluated, ready to draw.
pub struct Chart<'a> {
    pub bounds: Bounds,
    pub paper: Rgba,
    pub theme: Theme,
    pub frames: u32,
    pub range: [f64; 2],
    /// Whether the range was given, rather than found, and so must not be widened to round ticks.
    pub is_fixed: bool,
    pub lines: Vec<ChartLine<'a>>,
    /// The name of the time axis.
    pub time_label: &'a str,
    pub fonts: &'a Fonts,
}

/// One series of a chart.
pub struct ChartLine<'a> {
    pub label: Option<crate::text::Prose>,
    pub stroke: Stroke,
    /// Frames along x and values along y.
    pub values: &'a [Vec2],
}

/// Where a chart's lines go, and what its sides stand for.
struct Axes {
    field: Bounds,
    frames: Ticks,
    values: Ticks,
}

impl Axes {
    fn place(&self, frame: f64, value: f64) -> Vec2 {
        let size = self.field.size();
        vec2(
            self.field.low.x + self.frames.share(frame) * size.x,
            self.field.high.y - self.values.share(value) * size.y,
        )
    }

    /// A series, with a dot at its newest value.
    fn draw_line(&self, pen: &mut Pen, line: &ChartLine) {
        let field = self.field.grown(0.5);
        let place = |sample: &Vec2| self.place(sample.x, sample.y);
        for run in line.values.split(|sample| !sample.y.is_finite()) {
            let points: Vec<_> = run.iter().map(place).collect();
            match points[..] {
                // A value between two gaps has no line to show it.
                [alone] if field.contains(alone) => pen.disc(alone, line.stroke.weight * 0.75, 0.0, line.stroke.ink),
                _ => {}
            }
            pen.in_one_coat(line.stroke.ink, |pen| {
                field.line(&points).iter().for_each(|piece| growing_line(pen, &piece.points, 0, &line.stroke));
            });
        }
        if let Some(now) = line.values.last().map(place).filter(|now| field.contains(*now)) {
            pen.disc(now, line.stroke.weight * 1.6, 0.0, line.stroke.ink);
        }
    }
}

impl Chart<'_> {
    pub fn draw(&self, pen: &mut Pen, typesetter: &mut Typesetter) {
        let border = (self.paper.alpha() > 0).then(|| Stroke::solid(self.theme.faint(0.22), 1.0));
        rect(pen, self.bounds.grown(-0.5), 6.0, &Style { fill: Some(self.paper.into()), stroke: border });
        let bare = pen.marks().len();
        let legend_height = self.legend(pen, typesetter, self.bounds.grown(-PADDING));
        let axes = match self.fit_axes(legend_height, typesetter) {
            Some(axes) => {
                self.draw_axes(pen, typesetter, &axes);
                axes
            }
            None => {
                pen.undo_to(bare);
                let frames = Ticks::new([0.0, self.frames.into()], 1.0);
                Axes { field: self.bounds.grown(-3.0), frames, values: self.value_ticks(self.bounds.size().y) }
            }
        };
        self.lines.iter().for_each(|line| axes.draw_line(pen, line));
    }

    fn has_title_row(&self) -> bool {
        self.bounds.size().y >= LEAST_HEIGHT_FOR_A_TITLE_ROW
    }

    /// Axes in the room that the legend and the numerals leave, if they leave any.
    fn fit_axes(&self, legend_height: f64, typesetter: &mut Typesetter) -> Option<Axes> {
        let mut field = self.bounds.grown(-PADDING);
        field.low.y += legend_height + TICK_SIZE * CAP_HEIGHT / 2.0;
        field.high.y -= TICK_SIZE + 1.0 + if self.has_title_row() { TICK_SIZE } else { 0.0 };
        let values = self.value_ticks(field.size().y);
        let lettering = Lettering::new(self.fonts, TICK_SIZE, Align::Right);
        let widest =
            values.ticks().iter().map(|tick| typesetter.width(tick.numeral.as_str(), &lettering)).fold(0.0, f64::max);
        field.low.x += widest + 4.0;
        field.high.x -= 4.0;
        if !self.has_title_row() {
            // The last numeral may stand half beyond the axis.
            field.high.x -= typesetter.width(self.time_label, &lettering)
                + typesetter.width(self.frames.to_string(), &lettering) / 2.0;
        }
        if field.size().x < LEAST_FIELD || field.size().y < LEAST_FIELD {
            return None;
        }
        let last = f64::from(self.frames);
        let frames = Ticks::new([0.0, last], (field.size().x / 36.0).min(last).min(10.0));
        Some(Axes { field, frames, values })
    }

    fn draw_axes(&self, pen: &mut Pen, typesetter: &mut Typesetter, axes: &Axes) {
        let Bounds { low, high } = axes.field;
        let beside = Lettering::new(self.fonts, TICK_SIZE, Align::Right);
        let under = Lettering::new(self.fonts, TICK_SIZE, Align::Center);
        let numerals = Style::filled(self.theme.faint(0.75));
        for Tick { value, numeral: text } in axes.values.ticks() {
            let y = axes.place(0.0, value).y;
            let colour = self.theme.faint(if value == 0.0 { 0.5 } else { 0.13 });
            pen.rule(vec2(low.x, y), vec2(high.x, y), 1.0, colour.into());
            typesetter.write(pen, text, vec2(low.x - 4.0, y + TICK_SIZE * CAP_HEIGHT / 2.0), &beside, &numerals);
        }
        for Tick { value: frame, numeral: text } in axes.frames.ticks() {
            let foot = vec2(axes.place(frame, 0.0).x, high.y);
            pen.rule(foot, foot + vec2(0.0, 2.0), 1.0, self.theme.faint(0.5).into());
            typesetter.write(pen, text, foot + vec2(0.0, TICK_SIZE + 3.0), &under, &numerals);
        }
        if self.has_title_row() {
            let baseline = vec2((low.x + high.x) / 2.0, high.y + 2.0 * TICK_SIZE + 4.0);
            typesetter.write(pen, self.time_label, baseline, &under, &numerals);
        } else {
            let baseline = vec2(self.bounds.high.x - PADDING, high.y + TICK_SIZE + 3.0);
            typesetter.write(pen, self.time_label, baseline, &beside, &numerals);
        }
    }

    fn value_ticks(&self, height: f64) -> Ticks {
        let [mut low, mut high] = self.range;
        if !self.is_fixed {
            // Zero is worth showing unless the values are far from it.
            let reach = 2.0 * (high - low);
            let is_level = high - low <= 1e-9 * high.abs();
            if low <= reach || is_level {
                low = low.min(0.0);
            }
            if -high <= reach || is_level {
                high = high.max(0.0);
            }
        }
        let range = if (high - low).is_normal() { [low, high] } else { [0.0, 1.0] };
        let ticks = Ticks::new(range, (height / 14.0).min(8.0));
        if self.is_fixed { ticks } else { ticks.widened() }
    }

    /// Writes the legend in rows along the top, and returns its height.
    fn legend(&self, pen: &mut Pen, typesetter: &mut Typesetter, field: Bounds) -> f64 {
        const ROW: f64 = LEGEND_SIZE * 1.3;
        let lettering = Lettering::new(self.fonts, LEGEND_SIZE, Align::Left);
        let mut x = f64::INFINITY;
        let mut rows = 0.0;
        for (label, stroke) in self.lines.iter().filter_map(|line| Some((line.label.as_ref()?, &line.stroke))) {
            let width = SWATCH_WIDTH + 5.0 + typesetter.width(label.clone(), &lettering);
            if x + width > field.size().x {
                x = 0.0;
                rows += 1.0;
            }
            let middle = field.low + vec2(x, (rows - 1.0) * ROW + LEGEND_SIZE * CAP_HEIGHT / 2.0 + 1.0);
            pen.line(&[middle + vec2(1.0, 0.0), middle + vec2(SWATCH_WIDTH, 0.0)], false, stroke);
            // A label that is too long for a row of its own is set smaller.
            let size = LEGEND_SIZE * ((field.size().x - SWATCH_WIDTH - 5.0) / (width - SWATCH_WIDTH - 5.0)).min(1.0);
            let baseline = middle + vec2(SWATCH_WIDTH + 5.0, size * CAP_HEIGHT / 2.0);
            typesetter.write(
                pen,
                label.clone(),
                baseline,
                &Lettering { size, ..lettering },
                &Style::filled(self.theme.ink),
            );
            x += width + 10.0;
        }
        if rows > 0.0 { rows * ROW + 2.0 } else { 0.0 }
    }
}
