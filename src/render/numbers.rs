//! Runs a scene without drawing it, and writes each frame's numbers as CSV.

use std::io::Write;

use super::lockstep::Lockstep;
use super::request::{Render, Rendered};
use crate::diagnostic::Result;
use crate::encode::csv;
use crate::pacing::Pacing;
use crate::source;

pub fn write(render: &Render, out: &mut impl Write) -> Result<Rendered> {
    let scene = render.scene;
    // A timeline changes no row, but one that never happens is a mistake in any format.
    scene.pacing()?;
    let plain = Pacing::plain(scene.frames);
    let mut panels = Lockstep::new(scene, source::open(scene), &plain, render.progress);
    panels.restart_without_drawing()?;
    out.write_all(csv::HEADER.as_bytes())?;
    while panels.advance()? {
        // Neither the warm-up lap nor the set-up has rows.
        let Some(frame @ 1..) = panels.moment() else { continue };
        for (number, source) in (1..).zip(panels.sources()) {
            csv::write_frame(frame, scene.panels.as_ref().map(|_| number), &source.rows(), out)?;
        }
    }
    let is_bare_sketch = scene.models.iter().all(|model| model.sketch.is_some() && model.groups.len() == 1);
    let mut notes = panels.finish(false)?;
    notes.extend(is_bare_sketch.then(|| "it has no rows, since the sketch has no [[probes]] to read".into()));
    Ok(Rendered { notes, ..Rendered::default() })
}
