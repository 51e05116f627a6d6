//! What charts have measured so far, and the ranges that this needs.

use std::collections::BTreeMap;

use super::bins::Bins;
use crate::diagnostic::Result;
use crate::draw::reader::Instance;
use crate::formula::{Body, Expr, Focus, GroupId};
use crate::plot_ranges::{PlotRanges, Quantity};
use crate::scene::{Bars, Chart, ChartData, Histogram, Plot, Shape};
use crate::sim::{StateView, Store};
use crate::vector::{Vec2, vec2};

/// A plot of the whole run against time keeps at most about this many values of a series.
const MOST_SAMPLES: u32 = 4096;
/// A longer run is cut into this many stretches, of which only the values that would show are kept.
const STRETCHES: u32 = MOST_SAMPLES / 3;
/// A shorter series takes about as much memory as one of this many values.
const LEAST_SAMPLES: usize = 16;

/// What each of a panel's charts has measured in this lap.
#[derive(Default)]
pub struct ChartHistory {
    records: BTreeMap<Instance, ChartRecord>,
    /// Those of the step before. Any that is not moved over belongs to a body that is gone.
    earlier: BTreeMap<Instance, ChartRecord>,
    frame: u32,
    pub ranges_seen: PlotRanges,
}

/// What one repeat of a chart has measured. Each type of chart uses its own part.
#[derive(Default)]
pub struct ChartRecord {
    /// The points of each series of a plot. One that is not finite leaves a gap.
    pub lines: Vec<Vec<Vec2>>,
    /// The value of each bar.
    pub heights: Vec<f64>,
    /// How many members each bin of a histogram holds.
    pub counts: Vec<u64>,
    /// For each group of a cumulative histogram, the lowest id that has not been counted.
    uncounted: Vec<u64>,
}

/// The work of measuring one repeat of a chart at one step.
struct Measurement<'m, 'v> {
    view: &'m mut StateView<'v>,
    chart: usize,
    focus: Focus,
    record: &'m mut ChartRecord,
    ranges_seen: &'m mut PlotRanges,
}

impl ChartHistory {
    pub fn begin_step(&mut self, frame: u32) {
        let is_new_lap = frame <= self.frame;
        if is_new_lap {
            *self = Self::default();
        }
        self.frame = frame;
        self.earlier = std::mem::take(&mut self.records);
    }

    /// How many times a chart is drawn for a body. While its `count` reads a body that is not there, that stays as it was.
    pub fn repeats(&self, view: &mut StateView, shape: &Shape, chart: &Chart, body: Body) -> Result<usize> {
        let focus = Focus::on(body);
        let first = Instance::new(chart.id, view.store(), &focus);
        Ok(match view.unless_missing(|evaluator| evaluator.number(&shape.count, &focus))? {
            Some(count) => count.min(MOST_SAMPLES.into()) as usize,
            None => self.earlier.range(first..=Instance { repeat: u64::MAX, ..first }).count(),
        })
    }

    /// Adds the present step to one repeat of a chart. `ranges` are those of the whole run, as far as they are known.
    pub fn measure(&mut self, view: &mut StateView, chart: &Chart, focus: Focus, ranges: &PlotRanges) -> Result<()> {
        let instance = Instance::new(chart.id, view.store(), &focus);
        let record = self.records.entry(instance).or_insert(self.earlier.remove(&instance).unwrap_or_default());
        let mut measurement = Measurement { view, chart: chart.id, focus, record, ranges_seen: &mut self.ranges_seen };
        match &chart.data {
            ChartData::Plot(plot) => measurement.extend_lines(plot),
            ChartData::Bars(bars) => measurement.set_heights(bars),
            ChartData::Histogram(histogram) => measurement.count(histogram, Bins::of(chart.id, histogram, ranges)),
        }
    }

    pub fn record(&self, chart: Instance) -> Option<&ChartRecord> {
        self.records.get(&chart)
    }
}

/// The most points that one repeat of a chart will hold. They count from the start, so that too many are refused at once.
pub fn most_points(chart: &Chart, frames: u32) -> usize {
    let each = match &chart.data {
        ChartData::Plot(plot) if is_thinned(plot, frames) => MOST_SAMPLES,
        ChartData::Plot(_) => frames,
        ChartData::Bars(_) => 1,
        ChartData::Histogram(histogram) => histogram.bins.unwrap_or_default(),
    };
    chart.series().len().max(1) * (each as usize).max(LEAST_SAMPLES)
}

/// Only where neighbouring frames are sure to share a column of pixels can some be left out unseen.
fn is_thinned(plot: &Plot, frames: u32) -> bool {
    frames > MOST_SAMPLES && plot.is_against_time() && plot.x_range.is_none()
}

/// The members that a histogram counts in this frame. A cumulative one passes over those with ids under `uncounted`.
pub fn counted_members(
    store: &Store,
    histogram: &Histogram,
    group: GroupId,
    uncounted: u64,
) -> impl Iterator<Item = Body> {
    let living = store.members(group).rev().take_while(move |body| store.id(*body) >= uncounted);
    living.chain(store.short_lived(group).filter(|_| histogram.is_cumulative))
}

impl Measurement<'_, '_> {
    /// NaN if it reads a body that is not there.
    fn number(&mut self, expr: &Expr, focus: &Focus) -> Result<f64> {
        Ok(self.view.unless_missing(|evaluator| evaluator.number(expr, focus))?.unwrap_or(f64::NAN))
    }

    fn extend_lines(&mut self, plot: &Plot) -> Result<()> {
        let (frame, frames) = (self.view.store().frame(), self.view.store().model().frames);
        // No force has acted at the set-up, so a line starts at the first step.
        if frame == 0 {
            return Ok(());
        }
        let focus = self.focus;
        let stretch = frames.div_ceil(STRETCHES);
        let x_range = plot.x_range.as_ref().and_then(Expr::as_constant).map(|ends| ends.vector());
        self.record.lines.resize_with(plot.series.len(), Vec::new);
        for (number, series) in plot.series.iter().enumerate() {
            let x = series.x.as_ref().map_or(Ok(frame.into()), |x| self.number(x, &focus))?;
            let point = vec2(x, self.number(&series.y, &focus)?);
            let line = &mut self.record.lines[number];
            let crossings = line.last().zip(x_range).into_iter().flat_map(|(last, ends)| crossings(*last, point, ends));
            for shown in crossings.chain(is_within(x, x_range).then_some(point)).filter(|shown| shown.is_finite()) {
                self.ranges_seen.widen(self.chart, Quantity::PlotX, [shown.x]);
                self.ranges_seen.widen(self.chart, Quantity::PlotY, [shown.y]);
            }
            line.push(point);
            if is_thinned(plot, frames) && frame.is_multiple_of(stretch) {
                keep_extremes(line, stretch as usize);
            }
        }
        Ok(())
    }

    fn set_heights(&mut self, bars: &Bars) -> Result<()> {
        let focus = self.focus;
        let heights: Vec<_> = bars.series.iter().map(|series| self.number(&series.y, &focus)).collect::<Result<_>>()?;
        self.ranges_seen.widen(
            self.chart,
            Quantity::BarHeight,
            bar_ends(&heights, bars.is_stacked).map(|[_, top]| top),
        );
        self.record.heights = heights;
        Ok(())
    }

    fn count(&mut self, histogram: &Histogram, bins: Option<Bins>) -> Result<()> {
        let store = self.view.store();
        if !histogram.is_cumulative {
            self.record.counts.clear();
            self.record.uncounted.clear();
        }
        self.record.counts.resize(bins.map_or(0, |bins| bins.count), 0);
        self.record.uncounted.resize(histogram.values.len(), 0);
        for (number, (group, value)) in histogram.values.iter().enumerate() {
            let uncounted = std::mem::replace(&mut self.record.uncounted[number], store.born(*group));
            let members = counted_members(store, histogram, *group, uncounted);
            let values =
                members.map(|own| self.number(value, &Focus { own, ..self.focus })).collect::<Result<Vec<_>>>()?;
            values.iter().filter_map(|value| bins?.holding(*value)).for_each(|bin| self.record.counts[bin] += 1);
            if histogram.range.is_none() {
                self.ranges_seen.widen(self.chart, Quantity::BinnedValue, values);
            }
        }
        let highest = self.record.counts.iter().max().map(|count| *count as f64);
        self.ranges_seen.widen(self.chart, Quantity::BinCount, highest);
        Ok(())
    }
}

/// Where the line between two points passes either of two values of x.
fn crossings(from: Vec2, to: Vec2, ends: Vec2) -> impl Iterator<Item = Vec2> {
    let shares = [ends.x, ends.y].map(|end| (end - from.x) / (to.x - from.x));
    shares.into_iter().filter(|share| *share > 0.0 && *share < 1.0).map(move |share| from.lerp(to, share))
}

/// Whether a value lies between two ends, in either order, if there are any.
pub fn is_within(value: f64, ends: Option<Vec2>) -> bool {
    ends.is_none_or(|ends| (ends.x.min(ends.y)..=ends.x.max(ends.y)).contains(&value))
}

/// The values at which each bar starts and ends. A stack grows both ways from zero, so that no part hides another.
pub fn bar_ends(heights: &[f64], is_stacked: bool) -> impl Iterator<Item = [f64; 2]> {
    let (mut top, mut bottom) = (0.0, 0.0);
    heights.iter().map(move |height| {
        let pile = if *height < 0.0 { &mut bottom } else { &mut top };
        let ends = [*pile, *pile + height];
        if is_stacked && height.is_finite() {
            *pile = ends[1];
        }
        ends
    })
}

/// Of the last `count` values, keeps the lowest, the highest, the first gap and the last, so that no spike is lost.
fn keep_extremes(values: &mut Vec<Vec2>, count: usize) {
    let stretch = values.split_off(values.len().saturating_sub(count));
    let finite = || stretch.iter().filter(|sample| sample.y.is_finite());
    let by_value = |a: &&Vec2, b: &&Vec2| a.y.total_cmp(&b.y);
    let gap = stretch.iter().find(|sample| !sample.y.is_finite());
    let kept = [finite().min_by(by_value), finite().max_by(by_value), gap, stretch.last()];
    values.extend(stretch.iter().filter(|sample| kept.iter().flatten().any(|kept| kept.x == sample.x)));
}
