//! Tells whether each canvas of a figure is one flat colour throughout, which is never what was meant.

use crate::colour::Rgba;
use crate::picture::Area;
use crate::raster::{Patch, Pixel, pixel_of};

/// Colours that differ by no more levels than this look the same.
const UNSEEN_LEVELS: u8 = 2;
/// Fewer pixels than this cannot be expected to show anything.
const LEAST_PIXELS: usize = 4;

/// Watches a figure's patches until one of them shows something.
pub struct BlankWatch {
    /// Where each panel's canvas is shown: once, or in each cell of a sheet.
    panels: Vec<Vec<Area>>,
    colours: Vec<ColourRange>,
    /// What the first patch is laid on, until it has been seen.
    under: Option<Pixel>,
    is_blank: bool,
}

/// The lowest and the highest level of each channel.
#[derive(Clone, Copy)]
struct ColourRange {
    low: [u8; 4],
    high: [u8; 4],
}

impl ColourRange {
    const EMPTY: Self = Self { low: [255; 4], high: [0; 4] };

    fn add(&mut self, pixel: Pixel) {
        for (channel, level) in pixel.to_le_bytes().into_iter().enumerate() {
            self.low[channel] = self.low[channel].min(level);
            self.high[channel] = self.high[channel].max(level);
        }
    }

    fn is_flat(self) -> bool {
        (0..4).all(|channel| self.high[channel].saturating_sub(self.low[channel]) <= UNSEEN_LEVELS)
    }
}

impl BlankWatch {
    pub fn new(panels: Vec<Vec<Area>>, under: Rgba) -> Self {
        let is_blank = panels.iter().flatten().all(|area| area.pixel_count() >= LEAST_PIXELS);
        Self { colours: vec![ColourRange::EMPTY; panels.len()], panels, under: Some(pixel_of(under)), is_blank }
    }

    pub fn is_blank(&self) -> bool {
        self.is_blank
    }

    pub fn see(&mut self, patch: &Patch) {
        let under = self.under.take();
        let mut panels = self.panels.iter().zip(&mut self.colours);
        self.is_blank = self.is_blank
            && panels.all(|(areas, colours)| areas.iter().all(|area| stays_flat(colours, *area, patch, under)));
    }
}

/// Adds the pixels of a patch that lie in an area, and `under` if they leave any of it bare.
fn stays_flat(colours: &mut ColourRange, area: Area, patch: &Patch, under: Option<Pixel>) -> bool {
    let mut changed = 0;
    let strips = patch.strips.iter().filter(|strip| {
        let [first, last] = [strip.runs.first(), strip.runs.last()].map(|run| run.map_or(0, |run| usize::from(run.y)));
        first < area.rows().end && last >= area.rows().start
    });
    for (run, pixels) in strips.flat_map(|strip| strip.zip(&strip.pixels)) {
        if area.rows().contains(&run.y.into()) {
            let [from, to] =
                [area.columns().start, area.columns().end].map(|x| x.saturating_sub(run.x.into()).min(pixels.len()));
            pixels[from..to].iter().for_each(|pixel| colours.add(*pixel));
            changed += to - from;
            if !colours.is_flat() {
                return false;
            }
        }
    }
    if let Some(under) = under.filter(|_| changed < area.pixel_count()) {
        colours.add(under);
    }
    colours.is_flat()
}
