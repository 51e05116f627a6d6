//! The equal bins of a histogram, and which of them a value falls in.

use crate::draw::scales::ticks::{AxisRange, Scale, nearly_whole, round_step};
use crate::plot_ranges::{Extremes, PlotRanges, Quantity};
use crate::scene::Histogram;

/// By default, bins have the least round width that makes no more than about this many.
const MOST_BY_DEFAULT: f64 = 25.0;
/// How many there are if no round width fits the range.
const PLAIN_COUNT: f64 = 20.0;

/// Each bin holds its lower edge. The last holds its upper edge too.
#[derive(Clone, Copy)]
pub struct Bins {
    pub range: AxisRange,
    pub count: usize,
}

impl Bins {
    /// Nothing if it has no `range`, and its values are not known yet.
    pub fn of(chart: usize, histogram: &Histogram, ranges: &PlotRanges) -> Option<Self> {
        let count = histogram.bins.map(f64::from);
        match histogram.range {
            Some(ends) => Some(Self::dividing(AxisRange::exact(ends), count)),
            None => ranges.of(chart, Quantity::BinnedValue).map(|values| Self::around(values, count)),
        }
    }

    fn dividing(range: AxisRange, count: Option<f64>) -> Self {
        let of_round_width = || nearly_whole(Scale::new(range, MOST_BY_DEFAULT).steps());
        Self { range, count: count.or_else(of_round_width).unwrap_or(PLAIN_COUNT).max(1.0) as usize }
    }

    fn around(values: Extremes, count: Option<f64>) -> Self {
        let Extremes { low, high, are_whole } = values;
        // Whole numbers stand in the middle of their bins, and each bin has equally many of them.
        let numbers = high - low + 1.0;
        if are_whole && low - 0.5 < low && high + 0.5 > high {
            let width = count.map_or(round_step(numbers / MOST_BY_DEFAULT).max(1.0), |count| (numbers / count).ceil());
            let start = if count.is_some() { low } else { (low / width).floor() * width };
            let count = count.unwrap_or(((high + 1.0 - start) / width).ceil());
            return Self::dividing(AxisRange::exact([start - 0.5, start - 0.5 + count * width]).whole(), Some(count));
        }
        // Equal values have no width to divide, so their bins reach to zero.
        let ends = if values.are_level() { AxisRange::around(Some(values)).ends } else { [low, high] };
        let mut scale = Scale::new(AxisRange::exact(ends), MOST_BY_DEFAULT).widened();
        // Values in steps, such as halves, would otherwise have one more in the last bin than in the others.
        if count.is_none() && nearly_whole((scale.ends[1] - high) / scale.step) == Some(0.0) {
            scale.ends[1] = (scale.ends[1] + scale.step).min(f64::MAX);
        }
        Self::dividing(AxisRange::exact(scale.ends), count.or(Some(scale.steps().round())))
    }

    /// Nothing for a value that is outside them all, or NaN.
    pub fn holding(&self, value: f64) -> Option<usize> {
        /// Keeps a value that is on an edge from being rounded into the bin below.
        const SLACK: f64 = 1e-9;
        let [low, high] = self.range.ends;
        let place = (value / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) * self.count as f64;
        (low..=high).contains(&value).then(|| ((place + SLACK) as usize).min(self.count - 1))
    }
}
