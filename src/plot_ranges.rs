//! The lowest and the highest value that each plot must hold, over a whole run and all panels.

use std::collections::BTreeMap;

/// The range of each plot, by its number.
#[derive(Clone, Default)]
pub struct PlotRanges(BTreeMap<usize, [f64; 2]>);

impl PlotRanges {
    pub fn of(&self, plot: usize) -> Option<[f64; 2]> {
        self.0.get(&plot).copied()
    }

    pub fn join(&mut self, other: &Self) {
        for (&plot, &[low, high]) in &other.0 {
            self.widen(plot, low);
            self.widen(plot, high);
        }
    }

    pub fn widen(&mut self, plot: usize, value: f64) {
        let [low, high] = self.0.entry(plot).or_insert([value; 2]);
        *low = low.min(value);
        *high = high.max(value);
    }
}
