//! Makes each frame of a GIF on a clear canvas hold all that shows.
//!
//! A GIF can uncover a pixel only by wiping a whole frame, so each frame is wiped after it is shown.

use crate::encode::encoder::AnimationInfo;
use crate::picture::Area;
use crate::raster::{Patch, Pixel, PixelRun, Pixels, Strip, on_white};

const STRIP_ROWS: usize = 16;

/// The whole picture of a GIF on a clear canvas, from which each frame is cut.
pub struct ClearCanvas {
    pixels: Pixels,
    /// Everything outside this is clear.
    painted: Option<Area>,
}

impl ClearCanvas {
    pub fn new(info: &AnimationInfo) -> Self {
        Self {
            pixels: Pixels::blank(info.size, info.blank),
            painted: (info.blank.alpha() > 0).then_some(Area::of_size(info.size)),
        }
    }

    /// Replaces what a patch changes with all that then shows. A GIF's pixel is opaque or clear, so one that has any
    /// paint is shown as it would be on white.
    pub fn cut(&mut self, patch: &mut Patch) {
        let Some(changed) = patch.area() else { return };
        self.pixels.apply(patch);
        let area = self.painted.map_or(changed, |painted| painted.union(changed));
        let mut strips = vec![Strip::default()];
        for (y, row) in area.rows().zip(self.pixels.rows(area)) {
            let mut x = area.left as usize;
            let shows = |pixel: &Pixel| pixel >> 24 > 0;
            for run in row.chunk_by(|a, b| shows(a) == shows(b)) {
                if let Some(strip) = strips.last_mut().filter(|_| shows(&run[0])) {
                    strip.runs.push(PixelRun { x: x as u16, y: y as u16, length: run.len() as u16 });
                    strip.pixels.extend(run.iter().map(|pixel| on_white(*pixel)));
                }
                x += run.len();
            }
            strips.extend((y % STRIP_ROWS == 0).then(Strip::default));
        }
        strips.retain(|strip| !strip.runs.is_empty());
        patch.strips = strips;
        self.painted = patch.area();
        if self.painted.is_none() {
            // An empty patch would mean that the last frame stays.
            patch.strips.push(Strip { runs: vec![PixelRun { x: 0, y: 0, length: 1 }], pixels: vec![0] });
        }
    }
}
