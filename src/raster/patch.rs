//! Pixels, whole pictures of them, and the patch of those that one picture changes.

use crate::colour::{Rgba, straight};
use crate::picture::Area;

/// Premultiplied red, green, blue and alpha, from the lowest byte up.
pub type Pixel = u32;

/// The pixel of an opaque or a clear colour.
pub fn pixel_of(colour: Rgba) -> Pixel {
    if colour.alpha() == 0 { 0 } else { Pixel::from_le_bytes(colour.0) }
}

/// Exactly the pixels that differ from the picture before.
#[derive(Default)]
pub struct Patch {
    /// From the top down.
    pub strips: Vec<Strip>,
    /// Every opaque colour that the picture paints with, once each.
    pub flat_colours: Vec<FlatColour>,
    /// Whether the picture has a gradient or a soft disc, in which too few colours would show as bands.
    pub has_gradients: bool,
}

/// An opaque colour that a mark or a background is painted in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct FlatColour {
    pub is_computed: bool,
    pub pixel: Pixel,
}

/// The changed pixels of one band.
#[derive(Clone, Default)]
pub struct Strip {
    /// In reading order.
    pub runs: Vec<PixelRun>,
    /// The pixels of all the runs, end to end.
    pub pixels: Vec<Pixel>,
}

/// Pixels that lie side by side in one row.
#[derive(Clone, Copy)]
pub struct PixelRun {
    pub x: u16,
    pub y: u16,
    pub length: u16,
}

fn area_of<'a>(mut runs: impl Iterator<Item = &'a PixelRun>) -> Option<Area> {
    let first = runs.next()?;
    let widen =
        |[left, right, _]: [u16; 3], run: &PixelRun| [left.min(run.x), right.max(run.x + run.length), run.y + 1];
    let [left, right, bottom] = runs.fold([first.x, first.x + first.length, first.y + 1], widen).map(u32::from);
    Some(Area { left, top: first.y.into(), width: right - left, height: bottom - u32::from(first.y) })
}

impl Strip {
    pub fn area(&self) -> Option<Area> {
        area_of(self.runs.iter())
    }

    /// Each run with its share of `values`, which has one for each pixel.
    pub fn zip<'a, T>(&'a self, mut values: &'a [T]) -> impl Iterator<Item = (PixelRun, &'a [T])> {
        self.runs
            .iter()
            .map(move |run| (*run, values.split_off(..usize::from(run.length)).expect("a value for each pixel")))
    }
}

impl Patch {
    /// The smallest area that holds every change, if there is any.
    pub fn area(&self) -> Option<Area> {
        area_of(self.strips.iter().flat_map(|strip| &strip.runs))
    }

    pub fn pixel_count(&self) -> usize {
        self.strips.iter().map(|strip| strip.pixels.len()).sum()
    }
}

/// A whole picture's pixels, row by row.
#[derive(Clone, PartialEq)]
pub struct Pixels {
    pub size: [u32; 2],
    pub data: Vec<Pixel>,
}

impl Pixels {
    pub fn blank(size: [u32; 2], colour: Rgba) -> Self {
        Self { size, data: vec![pixel_of(colour); size[0] as usize * size[1] as usize] }
    }

    pub fn apply(&mut self, patch: &Patch) {
        for (run, pixels) in patch.strips.iter().flat_map(|strip| strip.zip(&strip.pixels)) {
            let start = usize::from(run.y) * self.size[0] as usize + usize::from(run.x);
            self.data[start..start + pixels.len()].copy_from_slice(pixels);
        }
    }

    pub fn rows(&self, area: Area) -> impl ExactSizeIterator<Item = &[Pixel]> {
        let width = self.size[0] as usize;
        area.rows().map(move |y| &self.data[y * width..][area.columns()])
    }

    pub fn crop(&self, area: Area) -> Self {
        Self { size: area.size(), data: self.rows(area).collect::<Vec<_>>().concat() }
    }

    /// Red, green, blue and alpha, not premultiplied.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.data.iter().flat_map(|pixel| straight(*pixel).to_le_bytes()).collect()
    }
}

/// A pixel as it looks on a white page.
#[inline]
pub fn on_white(pixel: Pixel) -> Pixel {
    let white = 255 - (pixel >> 24) as u8;
    Pixel::from_le_bytes(pixel.to_le_bytes().map(|channel| channel.saturating_add(white)))
}
