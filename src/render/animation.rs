//! Streams an animation through a bounded window of frames.
//!
//! Three windows are under way at once: one being simulated and drawn, one painted, and one encoded.

use std::io;

use super::run::Run;
use super::timeline::Timeline;
use super::window::Window;
use super::{Render, Rendered};
use crate::diagnostic::Result;
use crate::encode::{AnimationInfo, Clock, Encoder, Frame};
use crate::raster::{Canvas, Patch, Step};
use crate::scene::Background;

/// The pictures that an animation needs, in order.
struct Reel<'a> {
    run: Run<'a>,
    timeline: Timeline,
    shown: usize,
}

impl Reel<'_> {
    fn next(&mut self) -> Result<Option<Step>> {
        while self.shown < self.timeline.pictures && self.run.advance()? {
            let is_shown = self.run.frame() == Some(self.timeline.frame(self.shown));
            self.shown += usize::from(is_shown);
            if is_shown || self.run.has_trails() {
                return Ok(Some(Step { picture: self.run.picture()?, is_shown }));
            }
        }
        Ok(None)
    }
}

impl Render<'_> {
    pub(super) fn animate<'e>(
        &self,
        clock: Clock,
        open: impl FnOnce(AnimationInfo) -> io::Result<Box<dyn Encoder + 'e>>,
    ) -> Result<Rendered> {
        let scene = self.scene;
        let output = &self.scene.output;
        let timeline = Timeline::new(scene, clock);
        let mut reel = Reel { run: Run::new(scene, output.scale, self.progress)?, timeline, shown: 0 };
        let size = reel.run.page.size;
        let blank = reel.run.page.paper;
        let is_clear = blank.alpha() == 0 || scene.models.iter().any(|model| model.background == Background::Clear);
        let info = AnimationInfo {
            size,
            blank,
            is_clear,
            loops: output.loops,
            quality: output.quality,
            rate: 1.0 / timeline.interval,
            simd: self.shortcuts.simd,
        };
        let mut encoder = open(info)?;

        let mut times = (0..).map(|picture| timeline.until(picture));
        stream(&mut reel, Canvas::new(size, blank, self.shortcuts), &mut *encoder, &mut times)?;
        let mut notes = reel.run.finish()?;
        for until in times.take(timeline.repeats) {
            encoder.encode(vec![Frame { patch: Patch::default(), until }])?;
        }
        encoder.finish()?;
        notes.extend(note_on_dropped_pictures(&timeline, clock));
        Ok(Rendered {
            size: Some(size),
            pictures: timeline.pictures,
            seconds: (clock != Clock::None).then_some(timeline.seconds),
            notes,
        })
    }
}

/// Draws, paints and encodes the whole reel. `times` says when each picture gives way to the next.
fn stream(
    reel: &mut Reel,
    mut canvas: Canvas,
    encoder: &mut dyn Encoder,
    times: &mut impl Iterator<Item = f64>,
) -> Result<()> {
    let mut drawn = Window::gather(|| reel.next())?;
    let mut painted: Vec<Patch> = Vec::new();
    while !drawn.steps.is_empty() || !painted.is_empty() {
        let frames: Vec<_> =
            painted.into_iter().zip(&mut *times).map(|(patch, until)| Frame { patch, until }).collect();
        let takes_turns = drawn.is_huge();
        // Each stage owns its input, and so frees it as soon as it is done.
        let encode = || if frames.is_empty() { Ok(()) } else { encoder.encode(frames) };
        let paint = || {
            let window = drawn;
            canvas.paint(&window.steps)
        };
        let mut draw = || Window::gather(|| reel.next());
        let (encoded, next);
        if takes_turns {
            encoded = encode();
            painted = paint();
            next = draw();
        } else {
            (encoded, (next, painted)) = rayon::join(encode, || rayon::join(draw, paint));
        }
        encoded?;
        drawn = next?;
    }
    Ok(())
}

fn note_on_dropped_pictures(timeline: &Timeline, clock: Clock) -> Option<String> {
    let Clock::Delays(least) = clock else { return None };
    let most = (1.0 / least + 1e-6).floor();
    let wanted = timeline.wanted;
    let dropped = timeline.wanted - timeline.pictures;
    (dropped > 0).then(|| format!("this format plays at most {most} pictures a second, so {dropped} of {wanted} were dropped to keep the duration"))
}
