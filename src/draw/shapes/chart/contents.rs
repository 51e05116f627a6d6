//! What a chart must make room for: its words, and what its axes stand for.

use crate::draw::scales::ticks::AxisRange;
use crate::text::Prose;

/// A chart's words and ranges, as they are in one frame.
pub struct ChartContents {
    pub title: Option<Prose>,
    pub x_title: Option<Prose>,
    pub y_title: Option<Prose>,
    /// The name of an x axis that has no title.
    pub time_label: Option<Prose>,
    /// The name of each series, if it has one.
    pub names: Vec<Option<Prose>>,
    pub abscissa: Abscissa,
    pub y_range: AxisRange,
}

/// What a chart has from left to right.
#[derive(Clone, Copy)]
pub enum Abscissa {
    Lines {
        range: AxisRange,
        /// Whether the range may be another in the next frame.
        is_moving: bool,
        has_same_scale: bool,
    },
    Bins {
        range: AxisRange,
        count: usize,
    },
    /// A bar for each series.
    Bars,
    Stack,
}

impl ChartContents {
    pub fn has_titles(&self) -> bool {
        self.title.is_some() || self.x_title.is_some() || self.y_title.is_some()
    }

    /// Each name that there is, with the number of its series.
    pub fn named_series(&self) -> impl DoubleEndedIterator<Item = (usize, &Prose)> {
        self.names.iter().enumerate().filter_map(|(series, name)| Some((series, name.as_ref()?)))
    }
}

impl Abscissa {
    /// Nothing if it has no numbers.
    pub fn range(self) -> Option<AxisRange> {
        match self {
            Self::Lines { range, .. } | Self::Bins { range, .. } => Some(range),
            Self::Bars | Self::Stack => None,
        }
    }
}
