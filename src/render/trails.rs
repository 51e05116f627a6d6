//! Paints the trails that earlier frames leave on a still, and puts them under its marks as an image.

use super::flatten::image_mark;
use super::run::Run;
use super::window::Window;
use crate::colour::Rgba;
use crate::diagnostic::Result;
use crate::page::Page;
use crate::picture::{OldPaint, Pane, Picture};
use crate::raster::{Canvas, PaintJob, Pixels, Shortcuts};

/// What a still is written as.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The last frame's lasting marks join the trails, so that they round just as they do in an animation.
    Pixels,
    /// They stay shapes.
    Vectors,
}

/// The paint that the frames of a run have left so far.
pub struct TrailCanvas {
    medium: Medium,
    canvas: Canvas,
    blank: Rgba,
    /// What the canvas last showed, once it has shown anything.
    shown: Option<Pixels>,
}

/// Takes a run from its start to a moment, and gives a picture of that moment which needs no earlier one.
pub fn picture_at(run: &mut Run, moment: u32, medium: Medium, shortcuts: Shortcuts) -> Result<Picture> {
    let steps = run.least_fade().and_then(steps_to_fade_away);
    if let Some(steps) = steps.filter(|steps| shortcuts.skips_unchanged && *steps <= moment / 4) {
        if let Some(picture) = picture_from_last_steps(run, moment, steps, medium, shortcuts)? {
            return Ok(picture);
        }
        run.restart()?;
    }
    TrailCanvas::new(run.page(), medium, shortcuts).advance_to(run, moment)
}

/// Comfortably more steps than a trail takes to fade, if it ever does.
pub fn steps_to_fade_away(fade: u8) -> Option<u32> {
    (12 * 255_u32).checked_div(fade.into()).map(|steps| 16 + steps.min(510))
}

/// Paints only the last `steps`, once over nothing and once over white. Whatever earlier frames left lies
/// between the two, so if they end alike it does not matter. If not, there is no picture.
fn picture_from_last_steps(
    run: &mut Run,
    moment: u32,
    steps: u32,
    medium: Medium,
    shortcuts: Shortcuts,
) -> Result<Option<Picture>> {
    while run.moment() != Some(moment - steps) && run.advance()? {}
    let [mut lowest, mut highest] = paint_extremes_up_to(run, moment, medium, shortcuts)?;
    let picture = run.picture()?;
    highest.embed_in(picture.clone());
    let picture = lowest.embed_in(picture);
    Ok((lowest.shown == highest.shown).then_some(picture))
}

/// The same for a run that is to be painted on from `moment`, and that stands some steps before it. It gives a canvas
/// that is ready for the picture of that moment, and what this shows.
pub fn canvas_from_last_steps(run: &mut Run, moment: u32, shortcuts: Shortcuts) -> Result<Option<(Canvas, Pixels)>> {
    let extremes = paint_extremes_up_to(run, moment, Medium::Pixels, shortcuts)?;
    let picture = run.picture()?;
    let old_paint_alone = |pane: &Pane| {
        let old_paint = if pane.old_paint == OldPaint::Wipe { OldPaint::Wipe } else { OldPaint::Keep { fade: 0 } };
        Pane { old_paint, ..pane.bare() }
    };
    let [lowest, highest] = extremes.map(|TrailCanvas { mut canvas, blank, .. }| {
        let mut shown = Pixels::blank(picture.size, blank);
        canvas.paint(&[job_like(&picture, true, old_paint_alone)]).iter().for_each(|patch| shown.apply(patch));
        (canvas, shown)
    });
    Ok((lowest.1 == highest.1).then_some(lowest))
}

/// Runs on to a moment, and paints the steps before it once over nothing and once over white.
fn paint_extremes_up_to(run: &mut Run, moment: u32, medium: Medium, shortcuts: Shortcuts) -> Result<[TrailCanvas; 2]> {
    let earlier = run.picture()?;
    let [mut lowest, mut highest] = [Rgba::CLEAR, Rgba::WHITE].map(|colour| {
        let mut trails = TrailCanvas::new(run.page(), medium, shortcuts);
        trails.canvas.paint(&[job_like(&earlier, false, |pane| Pane::wiped(pane.area, colour, Vec::new()))]);
        trails
    });
    paint_up_to(run, moment, &mut [&mut lowest, &mut highest])?;
    Ok([lowest, highest])
}

impl TrailCanvas {
    pub fn new(page: &Page, medium: Medium, shortcuts: Shortcuts) -> Self {
        Self { medium, canvas: Canvas::new(page.size, page.paper, shortcuts), blank: page.paper, shown: None }
    }

    /// Runs on to a moment, and gives a picture of it that needs no earlier one.
    pub fn advance_to(&mut self, run: &mut Run, moment: u32) -> Result<Picture> {
        paint_up_to(run, moment, &mut [&mut *self])?;
        let picture = run.picture()?;
        Ok(if run.keeps_paint() { self.embed_in(picture) } else { picture })
    }

    /// Takes the step of this picture, and gives it back with the old paint as an image under its own marks.
    fn embed_in(&mut self, mut picture: Picture) -> Picture {
        let embeds_marks = self.medium == Medium::Pixels;
        let old_paint_alone = job_like(&picture, !embeds_marks, Pane::bare);
        let lasting_marks = job_like(&picture, embeds_marks, |pane| Pane {
            old_paint: OldPaint::Keep { fade: 0 },
            marks: pane.marks[..pane.lasting].to_vec(),
            lasting: pane.lasting,
            ..pane.bare()
        });
        let shown = self.shown.get_or_insert_with(|| Pixels::blank(picture.size, self.blank));
        self.canvas.paint(&[old_paint_alone, lasting_marks]).iter().for_each(|patch| shown.apply(patch));
        for pane in &mut picture.panes {
            if pane.old_paint != OldPaint::Wipe {
                let embedded = if embeds_marks { pane.lasting } else { 0 };
                pane.marks.splice(..embedded, [image_mark(&shown.crop(pane.area))]);
                pane.backdrop = None;
            }
            pane.stand_alone();
        }
        picture
    }
}

/// A job whose panes are made from those of a picture.
fn job_like(picture: &Picture, is_shown: bool, change: impl Fn(&Pane) -> Pane) -> PaintJob {
    PaintJob { picture: Picture { size: picture.size, panes: picture.panes.iter().map(change).collect() }, is_shown }
}

/// Runs on to a moment, and paints the steps before it on each canvas.
fn paint_up_to(run: &mut Run, moment: u32, canvases: &mut [&mut TrailCanvas]) -> Result<()> {
    let mut next = || {
        while run.moment() != Some(moment) && run.advance()? {
            if run.keeps_paint() && run.moment() != Some(moment) {
                return Ok(Some(PaintJob { picture: run.picture()?, is_shown: false }));
            }
        }
        Ok(None)
    };
    loop {
        let window = Window::gather(&mut next)?;
        if window.jobs.is_empty() {
            return Ok(());
        }
        for trails in &mut *canvases {
            trails.canvas.paint(&window.jobs);
        }
    }
}
