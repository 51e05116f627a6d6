//! Compiles `plot`, `bars`, `histogram` and `axes`.

use super::compiler::next_number;
use super::scope::FormulaScope;
use crate::diagnostic::{Checked, Span};
use crate::formula::Expr;
use crate::scene::document::Node;
use crate::scene::entry::Entry;
use crate::scene::fields::{self, Section};
use crate::scene::model::{
    AxesFormulas, AxisTitles, Bars, Chart, ChartData, Condition, EntryKind, Form, Histogram, Plot, Series, WatchId,
    WatchedEntry, YDirection, frame_word,
};
use crate::vector::{Vec2, vec2};

/// The least width and height of a chart that has titles, for each unit of its `label_size`.
const LEAST_TITLED_SIZE: Vec2 = vec2(5.0, 4.5);

/// The default `label_size`, and that of a chart which is lower than [`LOW_CHART`].
const LETTER_SIZE: f64 = 14.0;
const SMALL_LETTER_SIZE: f64 = 12.0;
const LOW_CHART: f64 = 150.0;

fn constant_pair(expr: Option<&Expr>) -> Option<Vec2> {
    Some(expr?.as_constant()?.vector())
}

fn refuse<T>(entry: &Entry, key: &str, message: impl Into<String>, hint: impl Into<String>) -> Checked<T> {
    Err(entry.span_of(key).error(message.into()).hint(hint.into()).into())
}

impl FormulaScope<'_, '_> {
    pub fn plot(&mut self, entry: &Entry, shape: WatchId) -> Checked<Form> {
        let series = self.all_series(entry, &fields::SERIES, shape)?;
        if let Some(odd) = series.iter().find(|one| one.x.is_some() != series[0].x.is_some()) {
            let error =
                self.compiler.watched[odd.watch].span.error("some series of this plot have an `x`, and some do not");
            return Err(error.hint("they share one axis, so give each an `x`; for time, write x = \"frame\"").into());
        }
        let plot = Plot {
            series,
            x_range: self.range(entry, "x_range")?,
            has_same_scale: entry.flag("same_scale")?,
            time_label: frame_word(self.compiler.document.get("lang").map(Node::text).transpose()?),
        };
        if plot.has_same_scale && plot.is_against_time() {
            let message = "a plot against time has different units on its axes";
            return refuse(entry, "same_scale", message, "give its series an `x`, or leave `same_scale` out");
        }
        self.chart(entry, "range", ChartData::Plot(plot))
    }

    pub fn bars(&mut self, entry: &Entry, shape: WatchId) -> Checked<Form> {
        let bars = Bars { series: self.all_series(entry, &fields::BAR, shape)?, is_stacked: entry.flag("stack")? };
        self.chart(entry, "range", ChartData::Bars(bars))
    }

    /// A histogram is drawn once. Only its `value` belongs to the members of `on`.
    pub fn histogram(&mut self, entry: &Entry, shape: WatchId) -> Checked<Form> {
        let Some(on) = entry.given("on") else {
            let error = entry.span.error("this `histogram` needs the key `on`");
            return Err(error.hint("name the group whose members it counts, as in on = \"particles\"").into());
        };
        let mut values = Vec::new();
        for group in self.compiler.groups_in(on)? {
            let drawn_for = std::mem::replace(&mut self.context.own, group);
            values.push((group, self.expr(entry, "value")));
            self.context.own = drawn_for;
        }
        let histogram = Histogram {
            values,
            bins: entry.whole_if_given("bins")?,
            range: self.binned_range(entry)?,
            is_cumulative: entry.flag("cumulative")?,
            bar_fill: self.optional(entry, "bar_fill"),
            watch: self.watch_part(shape, EntryKind::Histogram, entry.span_of("value")),
        };
        self.chart(entry, "y_range", ChartData::Histogram(histogram))
    }

    pub fn axes(&mut self, entry: &Entry, pos: Expr) -> Checked<Form> {
        let turn = "to make y grow upwards, write y = \"up\"";
        let ranges = [self.rising_range(entry, "x_range", None)?, self.rising_range(entry, "y_range", Some(turn))?];
        let unit = self.expr(entry, "unit");
        if constant_pair(Some(&unit)).is_some_and(|unit| unit.x.min(unit.y) <= 0.0) {
            let hint = format!("give the pixels in one unit, such as 50; {turn}");
            return refuse(entry, "unit", "a unit must be longer than 0", hint);
        }
        let step = self.optional(entry, "step");
        if constant_pair(step.as_ref()).is_some_and(|step| step.x.min(step.y) < 0.0) {
            return refuse(
                entry,
                "step",
                "a step cannot be negative",
                "give the units from tick to tick, or 0 for none",
            );
        }
        let camera = self.compiler.camera_over(self.compiler.is_fixed(entry)?);
        let y_direction = match entry.given("y") {
            Some(_) => entry.word("y")?,
            None => camera.map_or(YDirection::Down, |camera| camera.y_direction),
        };
        Ok(Form::Axes(Box::new(AxesFormulas {
            pos,
            ranges,
            titles: self.axis_titles(entry, LETTER_SIZE)?,
            step,
            unit,
            y_direction,
            numerals: self.expr(entry, "numerals"),
            grid: self.expr(entry, "grid"),
        })))
    }

    fn chart(&mut self, entry: &Entry, y_range_key: &str, data: ChartData) -> Checked<Form> {
        let size = self.expr(entry, "size");
        let is_low = constant_pair(Some(&size)).is_some_and(|size| size.y < LOW_CHART);
        let chart = Chart {
            id: next_number(&mut self.compiler.shape_counts.charts),
            pos: self.optional(entry, "pos"),
            size,
            title: self.prose(entry, "title")?,
            axis_titles: self.axis_titles(entry, if is_low { SMALL_LETTER_SIZE } else { LETTER_SIZE })?,
            y_range: self.range(entry, y_range_key)?,
            grid: self.expr(entry, "grid"),
            data,
        };
        require_room_for_titles(entry, &chart, self.compiler.typography.scale)?;
        Ok(Form::Chart(Box::new(chart)))
    }

    fn axis_titles(&mut self, entry: &Entry, default_size: f64) -> Checked<AxisTitles> {
        let size = match entry.given("label_size") {
            Some(_) => self.letter_size(entry, "label_size"),
            None => Expr::constant(default_size * self.compiler.typography.scale),
        };
        if size.as_constant().is_some_and(|size| size.number() <= 0.0) {
            return refuse(
                entry,
                "label_size",
                "letters must be higher than 0",
                "give their height in pixels, such as 14",
            );
        }
        Ok(AxisTitles { x: self.prose(entry, "x_label")?, y: self.prose(entry, "y_label")?, size })
    }

    fn all_series(&mut self, chart: &Entry, section: &'static Section, shape: WatchId) -> Checked<Vec<Series>> {
        let listed = chart.require("series")?;
        if listed.one_or_many().is_empty() {
            return refuse(
                chart,
                "series",
                "this chart has nothing to show",
                "write series = [{ y = \"chick.vel.y\" }]",
            );
        }
        listed.one_or_many().iter().map(|node| self.series(&Entry::of(node, section), shape)).collect()
    }

    fn series(&mut self, entry: &Entry, shape: WatchId) -> Checked<Series> {
        Ok(Series {
            watch: self.watch_part(shape, EntryKind::Series, entry.span.clone()),
            x: self.optional(entry, "x"),
            y: self.expr(entry, "y"),
            label: self.prose(entry, "label")?,
            stroke: self.optional(entry, "stroke"),
            dash: self.optional(entry, "dash"),
            fill: self.optional(entry, "fill"),
            pattern: entry.given("pattern").map(|_| entry.word("pattern")).transpose()?,
        })
    }

    /// Watches a part of a chart, unless the whole is switched off.
    fn watch_part(&mut self, shape: WatchId, kind: EntryKind, span: Span) -> WatchId {
        let condition = match self.compiler.watched[shape].condition {
            Condition::Off => Condition::Off,
            _ => Condition::MayNeverHold,
        };
        self.compiler.watch(WatchedEntry { kind, span, condition })
    }

    /// The ends of an axis, in either order.
    fn range(&mut self, entry: &Entry, key: &str) -> Checked<Option<Expr>> {
        let range = self.optional(entry, key);
        if constant_pair(range.as_ref()).is_some_and(|ends| ends.x == ends.y) {
            return refuse(entry, key, "this range is empty", "give the lowest and the highest value, as in [0, 10]");
        }
        Ok(range)
    }

    fn rising_range(&mut self, entry: &Entry, key: &str, other_cure: Option<&str>) -> Checked<Option<Expr>> {
        let range = self.range(entry, key)?;
        if constant_pair(range.as_ref()).is_some_and(|ends| ends.x > ends.y) {
            let hint: Vec<_> = ["give the lowest value first"].into_iter().chain(other_cure).collect();
            return refuse(entry, key, "this range runs backwards", hint.join("; "));
        }
        Ok(range)
    }

    fn binned_range(&mut self, entry: &Entry) -> Checked<Option<[f64; 2]>> {
        let range = self.rising_range(entry, "range", None)?;
        let ends = constant_pair(range.as_ref());
        if ends.is_none() && range.is_some_and(|range| !matches!(range, Expr::Invalid(_))) {
            let hint = "give two constants, or leave `range` out to fit the whole run";
            return refuse(entry, "range", "a histogram's bins cannot move", hint);
        }
        Ok(ends.map(|ends| [ends.x, ends.y]))
    }
}

/// A chart that is too small for lettering shows its data alone, which would lose the titles in silence.
fn require_room_for_titles(entry: &Entry, chart: &Chart, text_scale: f64) -> Checked<()> {
    let title = ["title", "x_label", "y_label"].into_iter().find(|key| entry.given(key).is_some());
    let letters = chart.axis_titles.size.as_constant();
    let (Some(title), Some(letters), Some(size)) = (title, letters, constant_pair(Some(&chart.size))) else {
        return Ok(());
    };
    // Letters that `text_scale` has enlarged shrink again to fit.
    let least = LEAST_TITLED_SIZE * (letters.number() / text_scale);
    if size.x >= least.x && size.y >= least.y {
        return Ok(());
    }
    let hint =
        format!("give it a `size` of at least [{}, {}], or a lower `label_size`", least.x.ceil(), least.y.ceil());
    refuse(entry, title, format!("this chart is too small for its `{title}`"), hint)
}
