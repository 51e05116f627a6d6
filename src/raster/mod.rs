//! Paints pictures into pixels, at a cost that follows what moves.
//!
//! The canvas is cut into fixed bands of rows. Each band goes through a window of pictures on its
//! own, so bands run in parallel even when frames depend on each other, as trails do. Within a band
//! only the tiles whose marks changed are painted again.

mod band;
mod blend;
mod disc;
mod image;
mod index;
mod patch;
mod path;
mod trail;

use fearless_simd::Level;
pub use patch::{FlatColour, Patch, Pixel, PixelRun, Pixels, Strip, pixel_of, straight};
use rayon::prelude::*;

use self::band::Band;
use self::index::BandIndex;
use crate::colour::Rgba;
use crate::picture::Picture;

/// Rows in a band. It is fixed, so that no pixel can depend on the number of threads.
const BAND_HEIGHT: usize = 16;
/// Columns in a tile.
const TILE_WIDTH: usize = 16;

/// Ways to go faster that must never change a pixel. Tests turn them off to prove it.
#[derive(Clone, Copy)]
pub struct Shortcuts {
    pub simd: Level,
    pub skips_unchanged: bool,
}

impl Default for Shortcuts {
    fn default() -> Self {
        Self { simd: Level::new(), skips_unchanged: true }
    }
}

/// A picture on its way to the canvas.
pub struct Step {
    pub picture: Picture,
    /// If not, it only adds to the trails.
    pub is_shown: bool,
}

/// Remembers the last picture shown, and any trails. All its pictures must have the same panes.
pub struct Canvas {
    bands: Vec<Band>,
    shortcuts: Shortcuts,
}

impl Canvas {
    /// A canvas that shows nothing but `blank`.
    pub fn new([width, height]: [u32; 2], blank: Rgba, shortcuts: Shortcuts) -> Self {
        let band = |top: usize| {
            Band::new(top..(top + BAND_HEIGHT).min(height as usize), width as usize, patch::pixel_of(blank))
        };
        Self { bands: (0..height as usize).step_by(BAND_HEIGHT).map(band).collect(), shortcuts }
    }

    /// Takes the steps in order, and gives what each one that is shown changes.
    pub fn paint(&mut self, steps: &[Step]) -> Vec<Patch> {
        let bands = self.bands.len();
        let shortcuts = self.shortcuts;
        let mut indices: Vec<_> = steps.par_iter().map(|step| BandIndex::new(step, bands)).collect();
        let paint = |(number, band): (usize, &mut Band)| band.paint(steps, &indices, number, shortcuts);
        let strips: Vec<_> = self.bands.par_iter_mut().enumerate().with_max_len(1).map(paint).collect();
        let mut patches: Vec<_> = indices
            .iter_mut()
            .map(|index| Patch { strips: Vec::new(), flat_colours: index.take_flat_colours() })
            .collect();
        for (step, strip) in strips.into_iter().flatten() {
            patches[step].strips.push(strip);
        }
        patches.into_iter().zip(steps).filter(|(_, step)| step.is_shown).map(|(patch, _)| patch).collect()
    }
}

/// About how many bytes a picture and its patch take, at most.
pub fn weight(picture: &Picture) -> usize {
    picture.panes.iter().map(index::weight).sum()
}
