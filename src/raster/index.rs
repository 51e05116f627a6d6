//! Sorts a picture's marks into bands, with the tiles that each one touches, and lists its flat colours.

use std::ops::Range;

use tiny_skia::{Point, Rect, Transform};

use super::patch::{FlatColour, Patch, pixel_of};
use super::tiles::{BAND_HEIGHT, tiles_of};
use super::{disc, glyphs, path, soft_disc};
use crate::picture::{Area, Blend, Clip, Geometry, Mark, Paint, Picture};

/// A mark, within one band.
#[derive(Clone, Copy, Default)]
pub struct BandMark {
    /// Of the mark, of the pane that it is in, and of whether it lasts.
    pub fingerprint: u64,
    number: u32,
    pane: u32,
    /// The columns and rows of the picture that it may touch.
    columns: [u16; 2],
    rows: [u16; 2],
}

impl BandMark {
    /// For a mark of the first pane, if it touches any pixel. It has no fingerprint yet.
    #[inline(always)]
    pub fn new(mark: &Mark, number: u32, pane: Area) -> Option<Self> {
        let [columns, rows] = extent(mark, pane);
        (columns[0] < columns[1] && rows[0] < rows[1]).then_some(Self {
            fingerprint: 0,
            number,
            pane: 0,
            columns,
            rows,
        })
    }

    /// Its place among its pane's marks.
    #[inline]
    pub fn number(&self) -> usize {
        self.number as usize
    }

    #[inline]
    pub fn pane(&self) -> usize {
        self.pane as usize
    }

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
        tiles_of(self.columns())
    }

    #[inline]
    pub fn bands(&self) -> Range<usize> {
        self.rows().start / BAND_HEIGHT..self.rows().end.div_ceil(BAND_HEIGHT)
    }
}

/// The marks of one picture that each band must paint.
pub struct BandIndex {
    /// Band by band, and in painting order within each.
    marks: Vec<BandMark>,
    starts: Vec<usize>,
    flat_colours: Vec<FlatColour>,
    has_gradients: bool,
}

/// The columns and rows of the picture that a mark may touch.
#[inline(always)]
pub fn extent(mark: &Mark, area: Area) -> [[u16; 2]; 2] {
    let bounds = match &mark.geometry {
        Geometry::Disc(disc) => disc::bounds(disc),
        Geometry::SoftDisc(disc) => soft_disc::bounds(disc),
        Geometry::Path(outline, at) => {
            placed_bounds(Some(outline.path.bounds()), &glyphs::snapped(outline, at).unwrap_or(*at), 0.0)
        }
        Geometry::Image(_, at) => placed_bounds(Rect::from_xywh(0.0, 0.0, 1.0, 1.0), at, 1.0),
    };
    let [left, top, right, bottom] = mark.clip().map_or(bounds, |clip| clipped(bounds, clip));
    [within([left, right], area.left, area.width), within([top, bottom], area.top, area.height)]
}

/// The part of some bounds that lies within those of a clip.
fn clipped(bounds: [f32; 4], clip: &Clip) -> [f32; 4] {
    clip.chain().filter(|clip| !clip.is_inverted).fold(bounds, |[left, top, right, bottom], clip| {
        let limits = placed_bounds(Some(clip.outline.path.bounds()), &clip.at, 0.0);
        [left.max(limits[0]), top.max(limits[1]), right.min(limits[2]), bottom.min(limits[3])]
    })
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
    pub fn new(picture: &Picture, bands: usize) -> Self {
        let mut visible = Vec::with_capacity(picture.panes.iter().map(|pane| pane.marks.len()).sum());
        let mut starts = vec![0; bands + 1];
        let mut flat_colours = Vec::new();
        let mut has_gradients = picture.panes.iter().any(|pane| pane.backdrop.is_some());
        for (pane_number, pane) in (0..).zip(&picture.panes) {
            note_colour(&mut flat_colours, pane.background.into());
            for (number, mark) in (0..).zip(&pane.marks) {
                let Some(placed) = BandMark::new(mark, number, pane.area) else { continue };
                let lasts = (number as usize) < pane.lasting;
                let fingerprint = mark.fingerprint() ^ (u64::from(pane_number) << 1 | u64::from(lasts));
                let placed = BandMark { fingerprint, pane: pane_number, ..placed };
                placed.bands().for_each(|band| starts[band + 1] += 1);
                visible.push(placed);
                if mark.is_soft() || mark.gradient().is_some() {
                    has_gradients = true;
                } else if mark.blend == Blend::Over && !matches!(mark.geometry, Geometry::Image(..)) {
                    note_colour(&mut flat_colours, mark.paint);
                }
            }
        }
        (1..=bands).for_each(|band| starts[band] += starts[band - 1]);
        let mut marks = vec![BandMark::default(); starts[bands]];
        let mut ends = starts.clone();
        for mark in visible {
            let is_large = mark.tiles().len() > 4 && mark.bands().len() > 2;
            for band in mark.bands() {
                marks[ends[band]] = if is_large { narrowed(mark, band, picture) } else { mark };
                ends[band] += 1;
            }
        }
        flat_colours.sort_unstable();
        flat_colours.dedup();
        Self { marks, starts, flat_colours, has_gradients }
    }

    pub fn band(&self, band: usize) -> &[BandMark] {
        &self.marks[self.starts[band]..self.starts[band + 1]]
    }

    /// A patch that has no pixels yet.
    pub fn into_patch(self) -> Patch {
        Patch { strips: Vec::new(), flat_colours: self.flat_colours, has_gradients: self.has_gradients }
    }
}

/// A long slanted line touches few of the tiles in its bounds.
fn narrowed(mark: BandMark, band: usize, picture: &Picture) -> BandMark {
    const MOST_POINTS: usize = 48;
    let pane = &picture.panes[mark.pane()];
    let Geometry::Path(outline, at) = &pane.marks[mark.number()].geometry else { return mark };
    if outline.path.points().len() > MOST_POINTS || outline.glyph.is_some() {
        return mark;
    }
    let top = (band * BAND_HEIGHT) as f32 - pane.area.top as f32;
    let reach = path::reach(&outline.path, at, top, top + BAND_HEIGHT as f32);
    let columns = within(reach, pane.area.left, pane.area.width).map(|x| x.clamp(mark.columns[0], mark.columns[1]));
    BandMark { columns, ..mark }
}

#[inline]
fn note_colour(colours: &mut Vec<FlatColour>, paint: Paint) {
    if let Paint::Solid { colour, is_computed } = paint
        && colour.alpha() == 255
    {
        let colour = FlatColour { is_computed, pixel: pixel_of(colour) };
        if !colours.iter().rev().take(8).any(|recent| *recent == colour) {
            colours.push(colour);
        }
    }
}
