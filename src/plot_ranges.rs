//! The lowest and the highest value that each chart must hold, over a whole run and all panels.

use std::collections::BTreeMap;

/// What a chart measures along one of its axes. Charts of different types so never share a range.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    PlotX,
    PlotY,
    BarHeight,
    /// The values of a histogram that has no `range`.
    BinnedValue,
    BinCount,
}

/// The extremes of some finite numbers.
#[derive(Clone, Copy)]
pub struct Extremes {
    pub low: f64,
    pub high: f64,
    /// Whether all the numbers are whole.
    pub are_whole: bool,
}

/// The extremes of each quantity of each chart, by the chart's number.
#[derive(Clone, Default)]
pub struct PlotRanges(BTreeMap<(usize, Quantity), Extremes>);

impl Extremes {
    /// Whether the numbers are all the same but for rounding.
    pub fn are_level(self) -> bool {
        self.high - self.low <= (1e-9 * self.high.abs()).max(4.0 * f64::MIN_POSITIVE)
    }

    fn joined(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            are_whole: self.are_whole && other.are_whole,
        }
    }
}

impl PlotRanges {
    pub fn of(&self, chart: usize, quantity: Quantity) -> Option<Extremes> {
        self.0.get(&(chart, quantity)).copied()
    }

    /// Whether a histogram takes its bins from these ranges, so that only another run can find its highest count.
    pub fn decide_bins(&self) -> bool {
        self.0.keys().any(|(_, quantity)| *quantity == Quantity::BinnedValue)
    }

    pub fn join(&mut self, other: &Self) {
        other.0.iter().for_each(|(key, extremes)| self.add(*key, *extremes));
    }

    /// Makes room for those of the values that are finite.
    pub fn widen(&mut self, chart: usize, quantity: Quantity, values: impl IntoIterator<Item = f64>) {
        let alone = |value: f64| Extremes { low: value, high: value, are_whole: value.fract() == 0.0 };
        let finite = values.into_iter().filter(|value| value.is_finite());
        if let Some(extremes) = finite.map(alone).reduce(Extremes::joined) {
            self.add((chart, quantity), extremes);
        }
    }

    fn add(&mut self, key: (usize, Quantity), more: Extremes) {
        self.0.entry(key).and_modify(|known| *known = known.joined(more)).or_insert(more);
    }
}
