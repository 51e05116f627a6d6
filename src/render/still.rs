//! Stills: one frame, a strobe of several, or a sheet of them.

use std::io::{self, Write};

use super::blank::BlankWatch;
use super::flatten::patch_of;
use super::request::{Render, Rendered};
use super::run::Run;
use super::schedule::sheet_moments;
use super::trails::{self, Medium, TrailCanvas};
use super::{legibility, vector};
use crate::diagnostic::Result;
use crate::draw::Projection;
use crate::encode::{VectorStill, png};
use crate::page::Sheet;
use crate::picture::{Pane, Picture};
use crate::raster::{Patch, Pixels};
use crate::scene::{Model, Scene, Still};
use crate::source;

/// A still as one picture that needs no earlier one, and the run that is yet to be finished.
struct Composed<'a> {
    picture: Picture,
    watch: BlankWatch,
    run: Run<'a>,
}

impl Composed<'_> {
    /// Paints the picture, and fails if it is blank or if the rest of the run does.
    fn paint(mut self, render: &Render) -> Result<(Patch, Rendered)> {
        let size = self.picture.size;
        let on_lettering = legibility::notes(render.scene, &self.picture);
        let patch = patch_of(self.picture, render.shortcuts);
        self.watch.see(&patch);
        let mut notes = self.run.finish(self.watch.is_blank() && !render.scene.output.is_frame_chosen)?;
        notes.extend(on_lettering);
        Ok((patch, Rendered { size: Some(size), pictures: 1, seconds: None, notes }))
    }
}

pub fn write_png(render: &Render, out: &mut impl Write) -> Result<Rendered> {
    let output = &render.scene.output;
    let composed = compose(render, Medium::Pixels, output.scale)?;
    let Picture { size, panes } = &composed.picture;
    let has_clear_pane = panes.iter().any(|pane| pane.background.alpha() == 0);
    let mut pixels = Pixels::blank(*size, panes[0].background);
    let (patch, rendered) = composed.paint(render)?;
    pixels.apply(&patch);
    drop(patch);
    // A sketch may have erased part of an opaque one.
    let is_clear = has_clear_pane || pixels.data.iter().any(|pixel| pixel >> 24 < 255);
    png::write(&pixels, is_clear, output.print_width_mm, out)?;
    Ok(rendered)
}

pub fn write_vectors(render: &Render, write: impl FnOnce(&VectorStill) -> io::Result<()>) -> Result<Rendered> {
    let scene = render.scene;
    let width_mm = scene.output.print_width_mm;
    let composed = compose(render, Medium::Vectors, scene.output.scale)?;
    let mut picture = composed.picture.clone();
    let has_trails = composed.run.keeps_paint();
    let (_, rendered) = composed.paint(render)?;

    let size = picture.size;
    let finer = width_mm.map_or(1.0, |width_mm| vector::fineness(&picture, has_trails, width_mm));
    if finer > 1.0 {
        picture = compose(render, Medium::Vectors, scene.output.scale * finer)?.picture;
    }
    vector::adapt(&mut picture, render.shortcuts);
    write(&VectorStill { picture: &picture, size, width_mm, title: scene.title(), description: scene.description() })?;
    Ok(rendered)
}

fn compose<'a>(render: &Render<'a>, medium: Medium, scale: f64) -> Result<Composed<'a>> {
    let scene = render.scene;
    let last = scene.output.frame.clone()?;
    let sources = source::open_keeping(scene, medium == Medium::Vectors);
    let mut run = Run::new(scene, sources, scale, true, render.progress)?;
    let mut watch = run.blank_watch();
    let end = run.pacing().still_moment(last);
    let picture = match scene.output.still {
        Still::Plain => trails::picture_at(&mut run, end, medium, render.shortcuts)?,
        Still::Strobe(step) => {
            let projections = projections_at(scene, &mut run, end)?;
            strobe(&mut run, scene.output.start.min(last), last, step, &projections)?
        }
        Still::Sheet(count) => {
            let Sheet { picture, canvases, .. } = sheet(render, &mut run, medium, count)?;
            watch = BlankWatch::new(canvases, picture.panes[0].background);
            picture
        }
    };
    Ok(Composed { picture, watch, run })
}

fn sheet(render: &Render, run: &mut Run, medium: Medium, count: u32) -> Result<Sheet> {
    let moments = sheet_moments(render.scene, count)?;
    let mut sheet = Sheet::new(render.scene, run.page(), moments.len())?;
    let mut trails = TrailCanvas::new(run.page(), medium, render.shortcuts);
    for moment in moments {
        sheet.add(run.pacing().moment(moment).frame, trails.advance_to(run, moment)?);
    }
    Ok(sheet)
}

/// How each panel's camera will see a moment. If any moves, the run goes there and starts again.
fn projections_at(scene: &Scene, run: &mut Run, moment: u32) -> Result<Vec<Projection>> {
    if !scene.models.iter().any(Model::has_moving_camera) {
        return run.projections();
    }
    while run.moment() != Some(moment) && run.advance()? {}
    let projections = run.projections()?;
    run.restart()?;
    Ok(projections)
}

/// Counts back from the last frame, so that all the gaps are equal and show the speed truly.
fn strobe(run: &mut Run, first: u32, last: u32, step: u32, projections: &[Projection]) -> Result<Picture> {
    const FAINTEST: f64 = 0.22;
    const STRONGEST: f64 = 0.62;
    let pacing = run.pacing();
    while run.moment() != Some(pacing.still_moment(last)) && run.advance()? {
        let arrival = run.moment().map(|number| pacing.moment(number)).filter(|moment| moment.is_first);
        // Frame 1 is one step after the set-up, which is where a reader expects the motion to start.
        let is_ghost = |frame: &u32| frame + 1 >= first && *frame < last && (last - frame).is_multiple_of(step);
        if let Some(frame) = arrival.map(|moment| moment.frame).filter(is_ghost) {
            let gain = (STRONGEST - FAINTEST) * f64::from(frame + 1 - first) / f64::from(last + 1 - first);
            run.leave_ghosts(FAINTEST + gain, projections)?;
        }
    }
    let mut picture = run.picture()?;
    picture.panes.iter_mut().for_each(Pane::stand_alone);
    Ok(picture)
}
