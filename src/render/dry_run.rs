//! Finds any fault that an animation would meet, but paints only until a picture shows something, and encodes nothing.

use super::animation::PictureStream;
use super::blank::BlankWatch;
use super::request::Render;
use super::schedule::Schedule;
use crate::diagnostic::Result;
use crate::encode::Clock;
use crate::raster::Canvas;
use crate::scene::Scene;

/// A run through an animation that makes no file. Its caller takes each step, and so can report progress or give up.
pub struct DryRun<'a> {
    pictures: PictureStream<'a>,
    canvas: Canvas,
    watch: BlankWatch,
}

impl Scene {
    /// Starts a run that fails as an animation would, in much less time.
    pub fn dry_run(&self) -> Result<DryRun<'_>> {
        DryRun::new(&Render::new(self))
    }
}

impl<'a> DryRun<'a> {
    pub(super) fn new(render: &Render<'a>) -> Result<Self> {
        let run = render.start()?;
        let schedule = Schedule::new(render.scene, run.pacing(), Clock::None);
        Ok(Self {
            canvas: Canvas::new(run.page().size, run.page().paper, render.shortcuts),
            watch: run.blank_watch(),
            pictures: PictureStream::new(run, schedule),
        })
    }

    /// Draws the next picture, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let Some(job) = self.pictures.next()? else { return Ok(false) };
        if self.watch.is_blank() {
            self.canvas.paint(&[job]).iter().for_each(|patch| self.watch.see(patch));
        }
        Ok(true)
    }

    /// The tick that it has got to, unless it is yet to start or is in a warm-up lap.
    pub fn tick(&self) -> Option<u32> {
        self.pictures.run.tick()
    }

    /// Runs whatever is left, and gives the notes for the author.
    pub fn finish(mut self) -> Result<Vec<String>> {
        while self.advance()? {}
        self.pictures.run.finish(self.watch.is_blank())
    }
}
