//! The model of charts and of `axes`, as formulas.

use super::watched::WatchId;
use crate::formula::{Expr, GroupId, Template};
use crate::words::word_enum;

/// The keys of a `plot`, of `bars` or of a `histogram`.
pub struct Chart {
    /// Numbers the model's charts. Those of one number and type share their ranges across panels.
    pub id: usize,
    pub pos: Option<Expr>,
    pub size: Expr,
    pub title: Option<Template>,
    pub axis_titles: AxisTitles,
    /// The ends of the upright axis.
    pub y_range: Option<Expr>,
    pub grid: Expr,
    pub data: ChartData,
}

/// The titles of two axes, and the size of all the lettering that goes with them.
pub struct AxisTitles {
    pub x: Option<Template>,
    pub y: Option<Template>,
    pub size: Expr,
}

/// A chart's type, with the keys that only that type has.
pub enum ChartData {
    Plot(Plot),
    Bars(Bars),
    Histogram(Histogram),
}

/// Lines that grow by a point at each frame.
pub struct Plot {
    /// Either all have an `x`, or none.
    pub series: Vec<Series>,
    pub x_range: Option<Expr>,
    pub has_same_scale: bool,
    /// The name of the time axis.
    pub time_label: &'static str,
}

/// The present value of each series.
pub struct Bars {
    pub series: Vec<Series>,
    pub is_stacked: bool,
}

/// How many members have a value in each of some equal bins.
pub struct Histogram {
    /// Each group that is counted, with the value of one of its members.
    pub values: Vec<(GroupId, Expr)>,
    pub bins: Option<u32>,
    pub range: Option<[f64; 2]>,
    pub is_cumulative: bool,
    pub bar_fill: Option<Expr>,
    pub watch: WatchId,
}

/// One line of a plot, or one bar.
pub struct Series {
    pub x: Option<Expr>,
    pub y: Expr,
    pub watch: WatchId,
    pub label: Option<Template>,
    pub stroke: Option<Expr>,
    pub dash: Option<Expr>,
    pub fill: Option<Expr>,
    pub pattern: Option<BarPattern>,
}

word_enum! {
    /// How a bar is filled. By default, bars take these in turn.
    pub enum BarPattern {
        Solid = "solid",
        Rising = "rising",
        Pale = "pale",
        Crossed = "crossed",
        Falling = "falling",
    }
}

word_enum! {
    /// The way in which y grows.
    pub enum YDirection {
        Down = "down",
        Up = "up",
    }
}

/// The keys of `axes`.
pub struct AxesFormulas {
    pub pos: Expr,
    /// Along x and along y.
    pub ranges: [Option<Expr>; 2],
    pub titles: AxisTitles,
    pub step: Option<Expr>,
    pub unit: Expr,
    pub y_direction: YDirection,
    pub numerals: Expr,
    pub grid: Expr,
}

impl Chart {
    /// Whether it takes the ends of an axis from the whole run.
    pub fn finds_a_range(&self) -> bool {
        let finds_x = match &self.data {
            ChartData::Plot(plot) => !plot.is_against_time() && plot.x_range.is_none(),
            ChartData::Bars(_) => false,
            ChartData::Histogram(histogram) => histogram.range.is_none(),
        };
        finds_x || self.y_range.is_none()
    }

    pub fn series(&self) -> &[Series] {
        match &self.data {
            ChartData::Plot(Plot { series, .. }) | ChartData::Bars(Bars { series, .. }) => series,
            ChartData::Histogram(_) => &[],
        }
    }

    pub fn histogram(&self) -> Option<&Histogram> {
        if let ChartData::Histogram(histogram) = &self.data { Some(histogram) } else { None }
    }

    /// The parts of it that must each show something at some time.
    pub fn watches(&self) -> impl Iterator<Item = WatchId> {
        self.series().iter().map(|series| series.watch).chain(self.histogram().map(|histogram| histogram.watch))
    }
}

impl Plot {
    pub fn is_against_time(&self) -> bool {
        self.series.iter().all(|series| series.x.is_none())
    }
}

/// The word for a frame in a language. If we do not know it, that is the name that formulas use.
pub fn frame_word(lang: Option<&str>) -> &'static str {
    let lang = lang.unwrap_or_default().to_lowercase();
    match lang.split(['-', '_']).next() {
        Some("ru" | "uk" | "be" | "kk") => "кадр",
        Some("ko") => "프레임",
        Some("ja") => "フレーム",
        Some("de") => "Frame",
        Some("fr") => "image",
        Some("es") => "fotograma",
        Some("it") => "fotogramma",
        Some("pt") => "quadro",
        Some("pl") => "klatka",
        _ => "frame",
    }
}
