//! Stills: one frame, a strobe of several, or a sheet of them.

use std::io::Write;

use super::flatten::paint;
use super::past::{self, Past};
use super::run::Run;
use super::timeline::sheet_frames;
use super::{Render, Rendered, vector};
use crate::diagnostic::Result;
use crate::draw::Sheet;
use crate::encode::{VectorStill, pdf, png, svg};
use crate::format::Format;
use crate::picture::Picture;
use crate::scene::Still;

impl Render<'_> {
    pub(super) fn still(&self, format: Format, out: &mut impl Write) -> Result<Rendered> {
        let scene = self.scene;
        let output = &self.scene.output;
        let (mut picture, notes) = self.compose(output.scale)?;
        let size = picture.size;
        if format == Format::Png {
            let is_clear = picture.panes.iter().any(|pane| pane.background.alpha() == 0);
            png::write(&paint(picture, self.shortcuts), is_clear, output.print_width_mm, out)?;
        } else {
            let finer = vector::fineness(scene, &picture);
            if finer > 1.0 {
                picture = self.compose(output.scale * finer)?.0;
            }
            vector::adapt(&mut picture, self.shortcuts);
            let still = VectorStill {
                picture: &picture,
                size,
                width_mm: output.print_width_mm,
                title: scene.title(),
                description: scene.description(),
            };
            if format == Format::Svg { svg::write(&still, out) } else { pdf::write(&still, out) }?;
        }
        Ok(Rendered { size: Some(size), pictures: 1, seconds: None, notes })
    }

    /// The still as one picture that needs no earlier one, and any notes for the author.
    fn compose(&self, scale: f64) -> Result<(Picture, Vec<String>)> {
        let scene = self.scene;
        let last = scene.output.frame.clone()?;
        let mut run = Run::new(scene, scale, self.progress)?;
        let picture = match scene.output.still {
            Still::Strobe(step) => strobe(&mut run, scene.output.start.min(last), last, step)?,
            Still::Sheet(count) => self.sheet(&mut run, count)?,
            Still::Plain => {
                if let Some(stretch) = past::telling_stretch(scene, last).filter(|_| self.shortcuts.skips_unchanged) {
                    if let Some(picture) = past::reach_by_short_cut(&mut run, last, stretch, self.shortcuts)? {
                        return Ok((picture, run.finish()?));
                    }
                    run = Run::new(scene, scale, self.progress)?;
                }
                Past::new(&run.page, self.shortcuts).reach(&mut run, last)?
            }
        };
        Ok((picture, run.finish()?))
    }

    fn sheet(&self, run: &mut Run, count: u32) -> Result<Picture> {
        let frames = sheet_frames(self.scene, count)?;
        let mut sheet = Sheet::new(self.scene, &run.page, frames.len())?;
        let mut past = Past::new(&run.page, self.shortcuts);
        for frame in frames {
            sheet.add(frame, past.reach(run, frame)?);
        }
        Ok(sheet.picture)
    }
}

/// Counts back from the last frame, so that all the gaps are equal and show the speed truly.
fn strobe(run: &mut Run, first: u32, last: u32, step: u32) -> Result<Picture> {
    const FAINTEST: f64 = 0.22;
    const STRONGEST: f64 = 0.62;
    while run.frame() != Some(last) && run.advance()? {
        // Frame 1 is one step after the set-up, which is where a reader expects the motion to start.
        let is_ghost = |frame: &u32| frame + 1 >= first && *frame < last && (last - frame).is_multiple_of(step);
        if let Some(frame) = run.frame().filter(is_ghost) {
            let gain = (STRONGEST - FAINTEST) * f64::from(frame + 1 - first) / f64::from(last + 1 - first);
            run.leave_ghosts(FAINTEST + gain)?;
        }
    }
    let mut picture = run.picture()?;
    picture.panes.iter_mut().for_each(|pane| pane.trails = None);
    Ok(picture)
}
