//! Lays out the names of a chart's series, each beside a sample of its line or its bar.

use crate::draw::scales::inscription::{Inscriber, Inscription};
use crate::pen::Bounds;
use crate::text::{Align, CAP_HEIGHT, Prose};
use crate::vector::{Vec2, vec2};

/// In the letters' sizes: from a sample to its name, from one entry to the next, and between rows.
const SAMPLE_GAP: f64 = 0.35;
const ENTRY_GAP: f64 = 0.9;
const ROW_GAP: f64 = 0.3;

/// Names and samples, in rows.
#[derive(Default)]
pub struct Legend {
    pub entries: Vec<LegendEntry>,
    pub size: Vec2,
}

/// One series in a legend.
pub struct LegendEntry {
    /// Its number among the series.
    pub series: usize,
    pub sample: Bounds,
    pub name: Inscription,
}

/// How a legend is set.
#[derive(Clone, Copy)]
pub struct LegendSetting {
    pub letter_size: f64,
    /// In the letters' sizes.
    pub sample_width: f64,
    pub most_width: f64,
    /// Whether each entry has a row to itself.
    pub is_column: bool,
}

impl Legend {
    /// With its top left corner at (0, 0). Each name comes with the number of its series.
    pub fn new<'p>(
        names: impl Iterator<Item = (usize, &'p Prose)>,
        setting: LegendSetting,
        inscriber: &mut Inscriber,
    ) -> Self {
        let em = setting.letter_size;
        let indent = (setting.sample_width + SAMPLE_GAP) * em;
        let mut rows: Vec<Vec<LegendEntry>> = Vec::new();
        let mut left = f64::INFINITY;
        for (series, words) in names {
            let name = inscriber.fitted(words, inscriber.lettering(em, Align::Left), setting.most_width - indent);
            let width = indent + name.size().x;
            if setting.is_column || left + width > setting.most_width {
                rows.push(Vec::new());
                left = 0.0;
            }
            let sample =
                Bounds::at(vec2(left, -(CAP_HEIGHT + 0.1) * em), vec2(setting.sample_width, CAP_HEIGHT + 0.2) * em);
            let entry = LegendEntry { series, sample, name: name.on_baseline(vec2(left + indent, 0.0), 0.0) };
            rows.last_mut().expect("the first entry starts a row").push(entry);
            left += width + ENTRY_GAP * em;
        }

        let mut legend = Self::default();
        for row in rows {
            let extent = Bounds::around(
                row.iter().flat_map(|entry| [entry.sample, entry.name.bounds()]).flat_map(Bounds::corners),
            );
            let top = if legend.entries.is_empty() { 0.0 } else { legend.size.y + ROW_GAP * em };
            legend.entries.extend(row.into_iter().map(|entry| entry.moved(vec2(0.0, top - extent.low.y))));
            legend.size = vec2(legend.size.x.max(extent.high.x), top + extent.size().y);
        }
        legend
    }
}

impl LegendEntry {
    pub fn moved(self, by: Vec2) -> Self {
        Self { sample: Bounds::at(self.sample.low + by, self.sample.size()), name: self.name.moved(by), ..self }
    }
}
