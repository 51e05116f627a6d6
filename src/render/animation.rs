//! Streams an animation through a bounded window of frames.
//!
//! Three windows are under way at once: one being simulated and drawn, one painted, and one encoded.

use std::io;

use super::blank::BlankWatch;
use super::request::{Render, Rendered};
use super::run::Run;
use super::schedule::Schedule;
use super::window::Window;
use crate::diagnostic::Result;
use crate::encode::{AnimationInfo, Clock, Encoder, Frame};
use crate::page::Page;
use crate::raster::{Canvas, PaintJob, Patch};

/// The pictures that an animation needs, in order.
pub struct PictureStream<'a> {
    pub run: Run<'a>,
    schedule: Schedule,
    shown: usize,
}

impl<'a> PictureStream<'a> {
    pub fn new(run: Run<'a>, schedule: Schedule) -> Self {
        Self { run, schedule, shown: 0 }
    }

    pub fn next(&mut self) -> Result<Option<PaintJob>> {
        while self.shown < self.schedule.pictures && self.run.advance()? {
            let is_shown = self.run.moment() == Some(self.run.pacing().moment_of_tick(self.schedule.tick(self.shown)));
            self.shown += usize::from(is_shown);
            if is_shown || self.run.keeps_paint() {
                return Ok(Some(PaintJob { picture: self.run.next_picture()?, is_shown }));
            }
        }
        Ok(None)
    }
}

/// Writes a whole run with the encoder that `open` makes.
pub fn write<'e>(
    render: &Render,
    run: Run,
    clock: Clock,
    open: impl FnOnce(AnimationInfo) -> io::Result<Box<dyn Encoder + 'e>>,
) -> Result<Rendered> {
    let output = &render.scene.output;
    let schedule = Schedule::new(render.scene, run.pacing(), clock);
    let Page { size, paper, is_clear, .. } = *run.page();
    let mut encoder = open(AnimationInfo {
        size,
        blank: paper,
        is_clear,
        loops: output.loops,
        quality: output.quality,
        rate: 1.0 / schedule.interval,
        simd: render.shortcuts.simd,
    })?;

    let mut watch = run.blank_watch();
    let mut pictures = PictureStream::new(run, schedule);
    let mut times = (0..).map(|picture| schedule.until(picture));
    stream(&mut pictures, Canvas::new(size, paper, render.shortcuts), &mut watch, &mut *encoder, &mut times)?;
    let mut notes = pictures.run.finish(watch.is_blank())?;
    for until in times.take(schedule.repeats) {
        encoder.encode(vec![Frame { patch: Patch::default(), until }])?;
    }
    encoder.finish()?;
    notes.extend(note_on_dropped_pictures(&schedule, clock));
    let seconds = (clock != Clock::None).then_some(schedule.seconds);
    Ok(Rendered { size: Some(size), pictures: schedule.pictures, seconds, notes })
}

/// Draws, paints and encodes all the pictures. `times` says when each gives way to the next.
fn stream(
    pictures: &mut PictureStream,
    mut canvas: Canvas,
    watch: &mut BlankWatch,
    encoder: &mut dyn Encoder,
    times: &mut impl Iterator<Item = f64>,
) -> Result<()> {
    let mut drawn = Window::gather(|| pictures.next())?;
    let mut painted: Vec<Patch> = Vec::new();
    while !drawn.jobs.is_empty() || !painted.is_empty() {
        painted.iter().for_each(|patch| watch.see(patch));
        let frames = painted.drain(..).zip(&mut *times).map(|(patch, until)| Frame { patch, until });
        let frames: Vec<_> = frames.collect();
        let takes_turns = drawn.is_huge();
        // Each stage takes its input, and so frees it as soon as it is done.
        let mut paint = || painted = canvas.paint(&std::mem::take(&mut drawn.jobs));
        let mut draw = || Window::gather(|| pictures.next());
        let encoded;
        let next;
        if takes_turns {
            encoded = if frames.is_empty() { Ok(()) } else { encoder.encode(frames) };
            paint();
            next = draw();
        } else if frames.is_empty() {
            encoded = Ok(());
            (next, ()) = rayon::join(draw, paint);
        } else {
            (next, encoded) = rayon::join(draw, || encoder.encode_beside(frames, &mut paint));
        }
        encoded?;
        drawn = next?;
    }
    Ok(())
}

fn note_on_dropped_pictures(schedule: &Schedule, clock: Clock) -> Option<String> {
    let Clock::Delays(least) = clock else { return None };
    let most = (1.0 / least + 1e-6).floor();
    let wanted = schedule.wanted;
    let dropped = wanted - schedule.pictures;
    let limit = format!("this format plays at most {most} pictures a second");
    (dropped > 0).then(|| format!("{limit}, so {dropped} of {wanted} were dropped to keep the duration"))
}
