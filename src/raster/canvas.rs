//! The whole canvas: hands a window of pictures to each band, and gathers the pixels that changed into patches.

use rayon::prelude::*;

use super::band::Band;
use super::index::BandIndex;
use super::job::{PaintJob, Shortcuts};
use super::patch::{Patch, pixel_of};
use super::tiles::BAND_HEIGHT;
use crate::colour::Rgba;

/// Remembers the last picture shown, and any paint that panes keep. The panes of all its pictures must lie in the
/// same places.
pub struct Canvas {
    bands: Vec<Band>,
    shortcuts: Shortcuts,
}

impl Canvas {
    /// A canvas that shows nothing but `blank`.
    pub fn new(size: [u32; 2], blank: Rgba, shortcuts: Shortcuts) -> Self {
        let [width, height] = size.map(|side| side as usize);
        let band = |top: usize| Band::new(top..height.min(top + BAND_HEIGHT), width, pixel_of(blank));
        Self { bands: (0..height).step_by(BAND_HEIGHT).map(band).collect(), shortcuts }
    }

    /// Takes the jobs in order, and gives what each one that is shown changes.
    pub fn paint(&mut self, jobs: &[PaintJob]) -> Vec<Patch> {
        let indices: Vec<_> = jobs.par_iter().map(|job| BandIndex::new(&job.picture, self.bands.len())).collect();
        let paint = |band: &mut Band| band.paint(jobs, &indices, self.shortcuts);
        let strips: Vec<_> = self.bands.par_iter_mut().with_max_len(1).map(paint).collect();
        let mut patches: Vec<_> = indices.into_iter().map(BandIndex::into_patch).collect();
        for (job, strip) in strips.into_iter().flatten() {
            patches[job].strips.push(strip);
        }
        patches.into_iter().zip(jobs).filter(|(_, job)| job.is_shown).map(|(patch, _)| patch).collect()
    }
}
