//! Sorts a picture's marks into bands, with the tiles that each one touches.

use std::ops::Range;

use tiny_skia::{Point, Rect, Transform};

use super::patch::{FlatColour, pixel_of};
use super::{BAND_HEIGHT, Step, TILE_WIDTH, disc, path};
use crate::picture::{Area, Geometry, Ink, Mark, Pane};

/// A mark, within one band.
#[derive(Clone, Copy, Default)]
pub struct BandMark {
    /// Of the mark, and of the pane that it is in.
    pub fingerprint: u64,
    pub mark: u32,
    pub pane: u32,
    /// The columns and rows of the picture that it may touch.
    columns: [u16; 2],
    rows: [u16; 2],
}

impl BandMark {
    #[inline]
    pub fn columns(&self) -> Range<usize> {
        self.columns[0].into()..self.columns[1].into()
    }

    #[inline]
    pub fn rows(&self) -> Range<usize> {
        self.rows[0].into()..self.rows[1].into()
    }

    #[inline]
    pub fn tiles(&self) -> Range<usize> {
        self.columns().start / TILE_WIDTH..self.columns().end.div_ceil(TILE_WIDTH)
    }

    #[inline]
    fn bands(&self) -> Range<usize> {
        self.rows().start / BAND_HEIGHT..self.rows().end.div_ceil(BAND_HEIGHT)
    }
}

pub struct BandIndex {
    /// Band by band, and in painting order within each.
    items: Vec<BandMark>,
    starts: Vec<usize>,
    flat_colours: Vec<FlatColour>,
}

/// The columns and rows of the picture that a mark may touch.
#[inline(always)]
fn extent(mark: &Mark, area: Area) -> [[u16; 2]; 2] {
    let [left, top, right, bottom] = match &mark.geometry {
        Geometry::Disc(disc) => disc::bounds(disc),
        Geometry::Path(outline, at) => placed_bounds(Some(outline.path.bounds()), at, 0.0),
        Geometry::Image(_, at) => placed_bounds(Rect::from_xywh(0.0, 0.0, 1.0, 1.0), at, 1.0),
    };
    [within([left, right], area.left, area.width), within([top, bottom], area.top, area.height)]
}

/// A stretch of a pane that starts at `start` and is this long, in the picture's pixels.
#[inline(always)]
fn within([from, to]: [f32; 2], start: u32, length: u32) -> [u16; 2] {
    let from = (from as u16).min(length as u16);
    let to = (to as u16).min(length as u16);
    [start as u16 + from, start as u16 + to.max(from)]
}

/// Left, top, right and bottom, ready to be rounded down.
fn placed_bounds(rect: Option<Rect>, at: &Transform, margin: f32) -> [f32; 4] {
    let Some(rect) = rect else { return [0.0; 4] };
    let corners = [
        (rect.left(), rect.top()),
        (rect.right(), rect.top()),
        (rect.left(), rect.bottom()),
        (rect.right(), rect.bottom()),
    ];
    corners.into_iter().fold([f32::MAX, f32::MAX, f32::MIN, f32::MIN], |[left, top, right, bottom], (x, y)| {
        let Point { x, y } = path::place(Point { x, y }, at);
        [left.min(x - margin), top.min(y - margin), right.max(x + margin + 1.0), bottom.max(y + margin + 1.0)]
    })
}

impl BandIndex {
    pub fn new(step: &Step, bands: usize) -> Self {
        let mut placed = Vec::with_capacity(step.picture.panes.iter().map(|pane| pane.marks.len()).sum());
        let mut starts = vec![0; bands + 1];
        let mut flat_colours = Vec::new();
        for (pane_number, pane) in (0..).zip(&step.picture.panes) {
            note_colour(&mut flat_colours, pane.background.into());
            for (mark_number, mark) in (0..).zip(&pane.marks) {
                let [columns, rows] = extent(mark, pane.area);
                if columns[0] == columns[1] || rows[0] == rows[1] {
                    continue;
                }
                let fingerprint = mark.fingerprint() ^ u64::from(pane_number);
                let item = BandMark { fingerprint, mark: mark_number, pane: pane_number, columns, rows };
                item.bands().for_each(|band| starts[band + 1] += 1);
                placed.push(item);
                if !matches!(mark.geometry, Geometry::Image(..)) {
                    note_colour(&mut flat_colours, mark.ink);
                }
            }
        }
        (1..=bands).for_each(|band| starts[band] += starts[band - 1]);
        let mut items = vec![BandMark::default(); starts[bands]];
        let mut ends = starts.clone();
        for item in placed {
            let is_large = item.tiles().len() > 4 && item.bands().len() > 2;
            for band in item.bands() {
                items[ends[band]] = if is_large { narrowed(item, band, step) } else { item };
                ends[band] += 1;
            }
        }
        flat_colours.sort_unstable();
        flat_colours.dedup();
        Self { items, starts, flat_colours }
    }

    pub fn band(&self, band: usize) -> &[BandMark] {
        &self.items[self.starts[band]..self.starts[band + 1]]
    }

    pub fn take_flat_colours(&mut self) -> Vec<FlatColour> {
        std::mem::take(&mut self.flat_colours)
    }
}

/// A long slanted line touches few of the tiles in its bounds.
fn narrowed(item: BandMark, band: usize, step: &Step) -> BandMark {
    const MOST_POINTS: usize = 48;
    let pane = &step.picture.panes[item.pane as usize];
    let Geometry::Path(outline, at) = &pane.marks[item.mark as usize].geometry else { return item };
    if outline.path.points().len() > MOST_POINTS {
        return item;
    }
    let top = (band * BAND_HEIGHT) as f32 - pane.area.top as f32;
    let reach = path::reach(&outline.path, at, top, top + BAND_HEIGHT as f32);
    let columns = within(reach, pane.area.left, pane.area.width).map(|x| x.clamp(item.columns[0], item.columns[1]));
    BandMark { columns, ..item }
}

#[inline]
fn note_colour(colours: &mut Vec<FlatColour>, ink: Ink) {
    if ink.colour.alpha() == 255 && !ink.adds {
        let colour = FlatColour { is_computed: ink.is_computed, pixel: pixel_of(ink.colour) };
        if !colours.iter().rev().take(8).any(|recent| *recent == colour) {
            colours.push(colour);
        }
    }
}

/// See [`super::weight`].
pub fn weight(pane: &Pane) -> usize {
    const BYTES_FOR_A_MARK: usize = 160;
    let all = pane.area.width as usize * pane.area.height as usize;
    let mut touched = if pane.trails.is_some() { all } else { 0 };
    for mark in &pane.marks {
        if touched >= all {
            break;
        }
        // It changes the pixels where it was, and those where it is.
        let [width, height] = extent(mark, pane.area).map(|[from, to]| usize::from(to - from));
        touched += 2 * width * height;
    }
    pane.marks.len() * BYTES_FOR_A_MARK + touched.min(all) * size_of::<super::Pixel>()
}
