//! Stills: one frame, a strobe of several, or a sheet of them.

use std::io::{self, Write};

use super::flatten::paint;
use super::request::{Render, Rendered};
use super::run::Run;
use super::schedule::sheet_frames;
use super::trails::{self, TrailCanvas};
use super::vector;
use crate::diagnostic::Result;
use crate::encode::{VectorStill, png};
use crate::page::Sheet;
use crate::picture::{Pane, Picture};
use crate::scene::Still;
use crate::source;

/// A still as one picture that needs no earlier one.
struct Composed {
    picture: Picture,
    /// Whether its run kept paint from frame to frame, which a still can hold only as pixels.
    has_trails: bool,
    rendered: Rendered,
}

pub fn write_png(render: &Render, out: &mut impl Write) -> Result<Rendered> {
    let output = &render.scene.output;
    let Composed { picture, rendered, .. } = compose(render, output.scale)?;
    let is_clear = picture.panes.iter().any(|pane| pane.background.alpha() == 0);
    png::write(&paint(picture, render.shortcuts), is_clear, output.print_width_mm, out)?;
    Ok(rendered)
}

pub fn write_vectors(render: &Render, write: impl FnOnce(&VectorStill) -> io::Result<()>) -> Result<Rendered> {
    let scene = render.scene;
    let width_mm = scene.output.print_width_mm;
    let Composed { mut picture, has_trails, rendered } = compose(render, scene.output.scale)?;
    let size = picture.size;
    let finer = width_mm.map_or(1.0, |width_mm| vector::fineness(&picture, has_trails, width_mm));
    if finer > 1.0 {
        picture = compose(render, scene.output.scale * finer)?.picture;
    }
    vector::adapt(&mut picture, render.shortcuts);
    write(&VectorStill { picture: &picture, size, width_mm, title: scene.title(), description: scene.description() })?;
    Ok(rendered)
}

fn compose(render: &Render, scale: f64) -> Result<Composed> {
    let scene = render.scene;
    let last = scene.output.frame.clone()?;
    let mut run = Run::new(scene, source::open(scene), scale, render.progress)?;
    let picture = match scene.output.still {
        Still::Plain => trails::picture_at(&mut run, last, render.shortcuts)?,
        Still::Strobe(step) => strobe(&mut run, scene.output.start.min(last), last, step)?,
        Still::Sheet(count) => sheet(render, &mut run, count)?,
    };
    let has_trails = run.keeps_paint();
    let rendered = Rendered { size: Some(picture.size), pictures: 1, seconds: None, notes: run.finish()? };
    Ok(Composed { picture, has_trails, rendered })
}

fn sheet(render: &Render, run: &mut Run, count: u32) -> Result<Picture> {
    let frames = sheet_frames(render.scene, count)?;
    let mut sheet = Sheet::new(render.scene, run.page(), frames.len())?;
    let mut trails = TrailCanvas::new(run.page(), render.shortcuts);
    for frame in frames {
        sheet.add(frame, trails.advance_to(run, frame)?);
    }
    Ok(sheet.picture)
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
    picture.panes.iter_mut().for_each(Pane::stand_alone);
    Ok(picture)
}
