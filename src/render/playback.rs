//! Gives the picture of any tick on demand, so that a preview paints only what is looked at.

use std::time::Instant;

use super::api::{Placement, WorldView, placements};
use super::request::Render;
use super::run::Run;
use super::trails::{canvas_from_last_steps, steps_to_fade_away};
use super::window::Window;
use crate::diagnostic::{Diagnostic, Result};
use crate::draw::Projection;
use crate::encode::png;
use crate::raster::{Canvas, PaintJob, Pixels, Shortcuts};
use crate::scene::Scene;
use crate::vector::{Vec2, vec2};

/// A run that stands at one [tick](crate::Timeline). It goes on from there to a later one, and starts again for an earlier one.
///
/// ```
/// use std::time::{Duration, Instant};
///
/// let scene = chickrender::Scene::parse("[chick]\nvel = [1, 0]")?;
/// let mut playback = scene.play()?;
/// while !playback.seek(40, Instant::now() + Duration::from_millis(100))? {}
/// assert!(playback.png()?.starts_with(b"\x89PNG"));
/// # Ok::<(), chickrender::Error>(())
/// ```
pub struct Playback<'a> {
    run: Run<'a>,
    canvas: Canvas,
    pixels: Pixels,
    /// The moment that `pixels` shows, while the run stands there.
    shown: Option<u32>,
    /// If its trails fade, how many of the steps before a moment must be painted to get them right.
    trail_steps: Option<u32>,
    /// Whether it has passed over steps that leave a trail, so that the canvas is behind.
    is_skipping: bool,
}

impl Scene {
    /// Starts a run whose pictures are asked for one by one. They are those of an animation, pixel for pixel.
    pub fn play(&self) -> Result<Playback<'_>> {
        let run = Render::new(self).start()?;
        let (canvas, pixels) = blank_canvas(&run);
        // A sketch's panes tell only what is new, so the canvas under one cannot be replaced.
        let has_sketch = self.models.iter().any(|model| model.sketch.is_some());
        let trail_steps = run.least_fade().and_then(steps_to_fade_away).filter(|_| !has_sketch);
        Ok(Playback { run, canvas, pixels, shown: None, trail_steps, is_skipping: false })
    }
}

impl Playback<'_> {
    /// Where each canvas lies in its pictures.
    pub fn canvases(&self) -> Vec<Placement> {
        placements(self.run.page(), &self.run.infos())
    }

    /// What each canvas shows of its world, in the picture that [`Self::seek`] last reached.
    pub fn views(&mut self) -> Result<Vec<WorldView>> {
        let view = |projection: Projection| {
            let [corner, factors] = [projection.world_point(Vec2::ZERO), projection.vector(vec2(1.0, 1.0))];
            WorldView { corner: [corner.x, corner.y], unit: [1.0 / factors.x, 1.0 / factors.y] }
        };
        Ok(self.run.projections()?.into_iter().map(view).collect())
    }

    /// The tick that it has got to, unless it is yet to start or is in a warm-up lap.
    pub fn tick(&self) -> Option<u32> {
        self.run.tick()
    }

    /// Runs towards a tick until about `deadline`, and says whether it is there. If not, call it again to go on.
    /// After an error, it is of no more use.
    pub fn seek(&mut self, tick: u32, deadline: Instant) -> Result<bool> {
        let pacing = self.run.pacing();
        if tick > pacing.last_tick() {
            let hint = format!("give a tick up to {}", pacing.last_tick());
            return Err(Diagnostic::new(format!("tick {tick} is past the end")).hint(hint).into());
        }
        let moment = pacing.moment_of_tick(tick);
        if self.shown == Some(moment) {
            return Ok(true);
        }
        self.shown = None;
        let is_too_far_on = match self.trail_steps {
            Some(steps) if self.is_skipping => self.run.moment().unwrap_or(0) + steps > moment,
            _ => self.run.moment() >= Some(moment),
        };
        if is_too_far_on {
            self.restart()?;
        }
        let distance = moment - self.run.moment().unwrap_or(0);
        if let Some(steps) = self.trail_steps.filter(|steps| self.is_skipping || distance >= 4 * steps) {
            return self.skip_to(moment, steps, deadline);
        }
        loop {
            let window = Window::gather(|| self.next_job(moment, deadline))?;
            self.paint(&window.jobs);
            if self.shown.is_some() || Instant::now() >= deadline {
                return Ok(self.shown.is_some());
            }
        }
    }

    /// The picture of the last tick that [`Self::seek`] reached, as a PNG file.
    pub fn png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        png::write(&self.pixels, self.run.page().is_clear, None, &mut file)?;
        Ok(file)
    }

    fn restart(&mut self) -> Result<()> {
        self.run.restart()?;
        (self.canvas, self.pixels) = blank_canvas(&self.run);
        self.is_skipping = false;
        Ok(())
    }

    /// As [`Self::seek`], but it paints only the last `steps`.
    fn skip_to(&mut self, moment: u32, steps: u32, deadline: Instant) -> Result<bool> {
        self.is_skipping = true;
        while self.run.moment() != Some(moment - steps) && self.run.advance()? {
            if Instant::now() >= deadline {
                return Ok(false);
            }
        }
        let Some(painted) = canvas_from_last_steps(&mut self.run, moment, Shortcuts::default())? else {
            // These trails remember more than their last steps.
            self.trail_steps = None;
            self.restart()?;
            return Ok(false);
        };
        (self.canvas, self.pixels) = painted;
        let job = PaintJob { picture: self.run.next_picture()?, is_shown: true };
        self.paint(&[job]);
        self.is_skipping = false;
        self.shown = Some(moment);
        Ok(true)
    }

    fn paint(&mut self, jobs: &[PaintJob]) {
        self.canvas.paint(jobs).iter().for_each(|patch| self.pixels.apply(patch));
    }

    /// What must be painted next on the way to a moment. It takes one step even if it is late.
    fn next_job(&mut self, moment: u32, deadline: Instant) -> Result<Option<PaintJob>> {
        while self.shown.is_none() && self.run.advance()? {
            let is_shown = self.run.moment() == Some(moment);
            self.shown = is_shown.then_some(moment);
            if is_shown || self.run.keeps_paint() {
                return Ok(Some(PaintJob { picture: self.run.next_picture()?, is_shown }));
            }
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(None)
    }
}

fn blank_canvas(run: &Run) -> (Canvas, Pixels) {
    let page = run.page();
    (Canvas::new(page.size, page.paper, Shortcuts::default()), Pixels::blank(page.size, page.paper))
}
