//! Shares a chart's rectangle among its titles, its legend, its numerals and its data, so that none hides another.

use super::contents::{Abscissa, ChartContents};
use super::legend::{Legend, LegendEntry, LegendSetting};
use super::plot_area::{PlotArea, mid_pixel};
use crate::draw::scales::inscription::{Inscriber, Inscription, NUMERAL_SIZE, RIGHT, TOP, TOP_LEFT};
use crate::draw::scales::ruler::{AxisRoom, Ruler};
use crate::draw::scales::ticks::{AxisRange, Scale};
use crate::pen::Bounds;
use crate::text::{Align, CAP_HEIGHT, FontStyle, Lettering};
use crate::vector::vec2;

/// From the edge of the paper to the lettering, in pixels.
const PADDING: f64 = 4.0;
/// Between two parts of the lettering, and the length of a tick, in the letters' sizes.
const GAP: f64 = 0.35;
const TICK_LENGTH: f64 = 0.28;
/// If the data would be lower than this, in the letters' sizes, a short x title stands beside the numerals.
const LEAST_HEIGHT_FOR_A_TITLE_ROW: f64 = 5.0;
/// A y title that is no wider than this, in the letters' sizes, is a symbol, and is not turned.
const SYMBOL_WIDTH: f64 = 1.4;
/// A chart this wide keeps room for y numerals of three digits, so that charts in a column have their axes in line.
const WIDE_CHART: f64 = 18.0;
const THREE_DIGITS: f64 = 1.7;
/// The most of the width that a legend may take from a stack.
const MOST_LEGEND_WIDTH: f64 = 0.55;
/// The shares of `label_size` that are tried in turn, each with the room that it must leave the data, in its own size.
const TRIALS: [(f64, f64); 3] = [(1.0, 2.5), (0.88, 2.0), (0.76, 1.2)];
/// The same for a chart with titles, which would rather have small letters than none.
const LAST_TRIALS: [(f64, f64); 3] = [(0.6, 1.0), (0.45, 1.0), (0.3, 1.0)];

/// Where each part of a chart goes.
pub struct ChartLayout {
    pub area: PlotArea,
    /// Nothing if the chart is too small for axes, and shows its data alone.
    pub tick_length: Option<f64>,
    pub inscriptions: Vec<Inscription>,
    pub legend: Vec<LegendEntry>,
}

/// Where the names of the series stand.
#[derive(Clone, Copy, PartialEq)]
enum NamePlace {
    Above,
    Beside,
    UnderBars,
}

/// The title of an axis, by where it stands.
enum AxisTitle {
    Along(Inscription),
    AtEnd(Inscription),
}

/// A chart's lettering, once room has been made for it.
struct ChartMargins {
    title: Option<Inscription>,
    legend: Legend,
    legend_top: f64,
    x_title: Option<AxisTitle>,
    y_title: Option<AxisTitle>,
    /// The names under bars, each with the number of its bar.
    names: Vec<(usize, Inscription)>,
    /// How far the numerals or the names reach below the x axis.
    foot: f64,
    rulers: [Ruler; 2],
}

/// One try at a layout, which takes room from the sides of the chart until only the data's is left.
/// A step that gives nothing has found that it does not fit.
struct LayoutTrial<'t, 'a, 'm> {
    contents: &'t ChartContents,
    inscriber: &'t mut Inscriber<'a, 'm>,
    /// The size of the letters.
    em: f64,
    /// The least width and height of the data.
    least_side: f64,
    name_place: NamePlace,
    page: Bounds,
    room: Bounds,
}

impl ChartLayout {
    pub fn new(contents: &ChartContents, bounds: Bounds, letter_size: f64, inscriber: &mut Inscriber) -> Self {
        let name_places: &[_] = match contents.abscissa {
            Abscissa::Lines { .. } | Abscissa::Bins { .. } => &[NamePlace::Above],
            Abscissa::Bars => &[NamePlace::UnderBars, NamePlace::Above],
            Abscissa::Stack => &[NamePlace::Beside, NamePlace::Above],
        };
        let page = bounds.grown(-PADDING);
        let trials = TRIALS.into_iter().chain(LAST_TRIALS.into_iter().filter(|_| contents.has_titles()));
        for (share, least_side) in trials.filter(|_| letter_size > 0.0) {
            let em = letter_size * share;
            let least_side = least_side * em;
            for &name_place in name_places {
                let mut trial = LayoutTrial { contents, inscriber, em, least_side, name_place, page, room: page };
                if let Some(layout) = trial.take_margins().and_then(|margins| trial.place(margins)) {
                    return layout;
                }
            }
        }
        let ranges = [contents.abscissa.range().unwrap_or(AxisRange::exact([0.0, 1.0])), contents.y_range];
        let area = PlotArea { bounds: bounds.grown(-3.0), scales: ranges.map(|range| Scale::new(range, 12.0)) };
        Self { area, tick_length: None, inscriptions: Vec::new(), legend: Vec::new() }
    }
}

impl<'m> LayoutTrial<'_, '_, 'm> {
    fn gap(&self) -> f64 {
        GAP * self.em
    }

    fn tick_length(&self) -> f64 {
        (TICK_LENGTH * self.em).round().max(2.0)
    }

    /// From an axis to its numerals.
    fn inset(&self) -> f64 {
        self.tick_length() + 0.7 * self.gap()
    }

    fn numeral_size(&self) -> f64 {
        NUMERAL_SIZE * self.em
    }

    fn centred(&self) -> Lettering<'m> {
        self.inscriber.lettering(self.em, Align::Center)
    }

    fn require_room(&self) -> Option<()> {
        let size = self.room.size();
        (size.x >= self.least_side && size.y >= self.least_side).then_some(())
    }

    fn axis_room(&self, axis: usize) -> AxisRoom {
        AxisRoom { axis, length: self.room.size()[axis], numeral_size: self.numeral_size() }
    }

    /// The heights come first, since they decide the y numerals, whose width decides the rest.
    fn take_margins(&mut self) -> Option<ChartMargins> {
        let title = self.take_title();
        let legend_top = self.room.low.y;
        let legend = self.take_legend()?;
        let y_title = self.take_y_title();
        self.room.low.y += CAP_HEIGHT * self.numeral_size() / 2.0 + 1.0;
        let names = self.names_under_bars();
        let foot = self.take_foot(&names);
        let x_title = self.take_x_title();
        self.require_room()?;

        let y_ruler = Ruler::fitted(self.contents.y_range, self.axis_room(1), self.inscriber);
        let is_wide = self.room.size().x >= WIDE_CHART * self.em;
        let least_width = if is_wide { THREE_DIGITS * self.numeral_size() } else { 0.0 };
        self.room.low.x += y_ruler.largest(0).max(least_width) + self.inset();
        self.require_room()?;
        let mut rulers = [self.take_x_ruler()?, y_ruler];
        self.trim_room(&mut rulers);
        Some(ChartMargins { title, legend, legend_top, x_title, y_title, names, foot, rulers })
    }

    fn take_title(&mut self) -> Option<Inscription> {
        let lettering = Lettering { style: FontStyle::BOLD, ..self.centred() };
        let title = self.inscriber.fitted(self.contents.title.as_ref()?, lettering, self.page.size().x);
        self.room.low.y += title.size().y + self.gap();
        Some(title)
    }

    fn take_legend(&mut self) -> Option<Legend> {
        let names = self.contents.named_series();
        if self.name_place == NamePlace::UnderBars || self.contents.named_series().next().is_none() {
            return Some(Legend::default());
        }
        let setting = LegendSetting {
            letter_size: self.em,
            sample_width: match self.contents.abscissa {
                // From the fourth series on, the dashes are long.
                Abscissa::Lines { .. } if self.contents.names.len() > 3 => 2.8,
                Abscissa::Lines { .. } => 1.8,
                _ => 1.0,
            },
            most_width: self.page.size().x,
            is_column: self.name_place == NamePlace::Beside,
        };
        if setting.is_column {
            // The last series is on top of the stack.
            let legend = Legend::new(names.rev(), setting, self.inscriber);
            self.room.high.x -= legend.size.x + self.gap();
            let fits = legend.size.x <= MOST_LEGEND_WIDTH * setting.most_width && legend.size.y <= self.room.size().y;
            return fits.then_some(legend);
        }
        let legend = Legend::new(names, setting, self.inscriber);
        self.room.low.y += legend.size.y + self.gap();
        Some(legend)
    }

    /// It is turned along its axis if it fits there, and else stands above it.
    fn take_y_title(&mut self) -> Option<AxisTitle> {
        let words = self.contents.y_title.as_ref()?;
        let level = self.inscriber.words(words, self.centred());
        let along = if level.size().x <= SYMBOL_WIDTH * self.em { level } else { level.turned() };
        if along.size().y <= self.room.size().y {
            let along = along.at(self.room.low, TOP_LEFT);
            self.room.low.x += along.size().x + self.gap();
            return Some(AxisTitle::Along(along));
        }
        let above = self.inscriber.fitted(words, self.inscriber.lettering(self.em, Align::Left), self.room.size().x);
        let above = above.at(self.room.low, TOP_LEFT);
        self.room.low.y += above.size().y + self.gap() / 2.0;
        Some(AxisTitle::AtEnd(above))
    }

    fn names_under_bars(&mut self) -> Vec<(usize, Inscription)> {
        let lettering = self.centred();
        let names = self.contents.named_series().filter(|_| self.name_place == NamePlace::UnderBars);
        names.map(|(bar, name)| (bar, self.inscriber.words(name, lettering))).collect()
    }

    fn take_foot(&mut self, names: &[(usize, Inscription)]) -> f64 {
        let digits = CAP_HEIGHT * self.numeral_size();
        let baseline = self.inset() + highest_ascent(names);
        let bottoms = names.iter().map(|(_, name)| baseline + name.descent());
        // The lowest y numeral reaches half below the axis.
        let least = if self.contents.abscissa.range().is_some() { self.inset() + digits } else { digits / 2.0 };
        let foot = bottoms.fold(least, f64::max);
        self.room.high.y -= foot;
        foot
    }

    fn take_x_title(&mut self) -> Option<AxisTitle> {
        let words = self.contents.x_title.as_ref().or(self.contents.time_label.as_ref())?;
        let title = self.inscriber.fitted(words, self.centred(), self.room.size().x);
        let size = title.size();
        let is_low = self.room.size().y - size.y - self.gap() < LEAST_HEIGHT_FOR_A_TITLE_ROW * self.em;
        let is_small = size.x <= 0.3 * self.room.size().x && size.y <= 1.4 * self.em;
        if is_low && is_small && self.contents.abscissa.range().is_some() {
            self.room.high.x -= size.x + 1.5 * self.gap();
            self.room.high.y -= title.descent();
            return Some(AxisTitle::AtEnd(title));
        }
        self.room.high.y -= size.y + self.gap();
        Some(AxisTitle::Along(title))
    }

    /// Leaves room for the half of a numeral that may stand beyond each end.
    fn take_x_ruler(&mut self) -> Option<Ruler> {
        let Some(range) = self.contents.abscissa.range() else {
            return Some(Ruler { scale: Scale { ends: [0.0, 1.0], step: 1.0 }, numerals: Vec::new() });
        };
        let ruler = Ruler::fitted(range, self.axis_room(0), self.inscriber);
        let is_moving = matches!(self.contents.abscissa, Abscissa::Lines { is_moving: true, .. });
        let shares = ruler.numerals.iter().map(|(value, _)| ruler.scale.share(*value));
        let last = if is_moving { 1.0 } else { shares.fold(0.0, f64::max) };
        let overhang = ruler.largest(0) / 2.0;
        self.room.low.x = self.room.low.x.max(self.page.low.x + overhang);
        self.room.high.x -= (overhang - (1.0 - last) * (self.room.size().x - overhang)).max(1.0);
        self.require_room()?;
        let ends = AxisRange { ends: ruler.scale.ends, is_exact: true, ..range };
        let fits = ruler.crowding(self.axis_room(0)) <= 1.0;
        Some(if fits { ruler } else { Ruler::fitted(ends, self.axis_room(0), self.inscriber) })
    }

    /// Puts the axes on whole pixels, and gives the data the proportions that it asks for.
    fn trim_room(&mut self, rulers: &mut [Ruler; 2]) {
        let whole = self.room.size();
        let mut size = vec2(whole.x.floor(), whole.y.floor());
        let has_same_scale = matches!(self.contents.abscissa, Abscissa::Lines { has_same_scale: true, .. });
        if has_same_scale {
            let [x, y] = rulers.each_ref().map(|ruler| ruler.scale);
            let aspect = x.steps() / y.steps() * (x.step / y.step);
            size = vec2(size.x.min(size.y * aspect).max(1.0), size.y.min(size.x / aspect).max(1.0));
        }
        // Bins of whole pixels are all equally wide.
        if let Abscissa::Bins { count, .. } = self.contents.abscissa
            && size.x % count as f64 <= 0.1 * size.x
        {
            size.x -= size.x % count as f64;
        }
        let origin = vec2(mid_pixel(self.room.centre().x - size.x / 2.0), mid_pixel(self.room.low.y + size.y));
        self.room = Bounds::at(origin - vec2(0.0, size.y), size);
        if has_same_scale {
            for (axis, ruler) in rulers.iter_mut().enumerate() {
                *ruler = Ruler::fitted(AxisRange::exact(ruler.scale.ends), self.axis_room(axis), self.inscriber);
            }
        }
    }

    fn place(&self, margins: ChartMargins) -> Option<ChartLayout> {
        let ChartMargins { title, legend, legend_top, x_title, y_title, names, foot, rulers } = margins;
        let area = PlotArea { bounds: self.room, scales: rulers.each_ref().map(|ruler| ruler.scale) };
        let Bounds { low, high } = self.room;
        let middle = self.room.centre();

        let title = title.map(|title| title.at(vec2(middle.x, self.page.low.y), TOP));
        let x_title = x_title.map(|title| match title {
            AxisTitle::Along(title) => title.at(vec2(middle.x, high.y + foot + self.gap()), TOP),
            AxisTitle::AtEnd(title) => {
                let left = high.x + rulers[0].largest(0) / 2.0 + 1.5 * self.gap();
                title.on_baseline(vec2(left, high.y + foot), 0.0)
            }
        });
        let y_title = y_title.map(|title| match title {
            AxisTitle::Along(title) => {
                let under_heading = Bounds { low: title.bounds().low, ..self.page };
                let right = low.x - self.inset() - rulers[1].largest(0) - self.gap();
                title.at(vec2(right, middle.y), RIGHT).within(under_heading)
            }
            AxisTitle::AtEnd(title) => title,
        });
        let mut inscriptions: Vec<_> =
            [title, y_title, x_title].into_iter().flatten().map(|title| title.within(self.page)).collect();
        inscriptions.extend(self.place_names(names)?);
        for (axis, ruler) in rulers.into_iter().enumerate() {
            let (offset, share) = [(vec2(0.0, self.inset()), TOP), (vec2(-self.inset(), 0.0), RIGHT)][axis];
            inscriptions.extend(
                ruler
                    .numerals
                    .into_iter()
                    .map(|(value, numeral)| numeral.at(area.line_at(axis, value)[0] + offset, share)),
            );
        }

        let corner = match self.name_place {
            NamePlace::Beside => vec2(high.x + self.gap(), middle.y - legend.size.y / 2.0),
            NamePlace::Above | NamePlace::UnderBars => vec2(middle.x - legend.size.x / 2.0, legend_top),
        };
        let corners = Bounds { low: vec2(self.page.low.x, legend_top), high: self.page.high - legend.size };
        let legend = legend.entries.into_iter().map(|entry| entry.moved(corners.nearest_to(corner))).collect();
        Some(ChartLayout { area, tick_length: Some(self.tick_length()), inscriptions, legend })
    }

    fn place_names(&self, names: Vec<(usize, Inscription)>) -> Option<Vec<Inscription>> {
        let pitch = self.room.size().x / self.contents.names.len() as f64;
        let first = vec2(self.room.low.x + pitch / 2.0, self.room.high.y + self.inset() + highest_ascent(&names));
        let place = |(bar, name): (usize, Inscription)| {
            let fits = name.size().x + self.gap() <= pitch;
            fits.then(|| name.on_baseline(first + vec2(bar as f64 * pitch, 0.0), 0.5))
        };
        names.into_iter().map(place).collect()
    }
}

fn highest_ascent(names: &[(usize, Inscription)]) -> f64 {
    names.iter().map(|(_, name)| name.ascent()).fold(0.0, f64::max)
}
