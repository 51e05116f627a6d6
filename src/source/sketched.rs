//! The source of pictures that runs a sketch, and lays the scene's own drawing over it.

use super::interface::{Findings, PanelDrawing, PanelInfo, PictureSource};
use super::simulated::SimulatedSource;
use super::sketch_canvas::SketchCanvas;
use super::sketch_run::SketchRun;
use crate::colour::Rgba;
use crate::diagnostic::{Diagnostic, Result};
use crate::draw::{Projection, has_ghosts_to_leave};
use crate::pacing::Moment;
use crate::picture::{Blend, Mark, Pane, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::rows::{GroupRows, ProbeRows};
use crate::scene::{Model, Output, Sketch};
use crate::sim::EntryFrames;
use crate::sketch::SketchFrame;

/// A sketch, and the simulation that holds its probes.
pub struct SketchSource<'m> {
    model: &'m Model,
    sketch: &'m Sketch,
    output: &'m Output,
    keeps_vectors: bool,
    scene: SimulatedSource<'m>,
    run: Option<SketchRun<'m>>,
    canvas: SketchCanvas,
    /// Whether any frame that is shown may have pixels that are not opaque. It outlasts a restart.
    has_clear_frames: bool,
    /// Whether a canvas that starts opaque could become clear later.
    may_turn_clear: bool,
    /// Whether this run is being watched for that.
    is_rehearsal: bool,
}

impl<'m> SketchSource<'m> {
    pub fn new(model: &'m Model, sketch: &'m Sketch, output: &'m Output, keeps_vectors: bool) -> Self {
        let [is_opaque_at_start, is_opaque] = sketch.opening.is_opaque;
        let is_backed = model.background.colour().alpha() == 255;
        let has_clear_frames = !is_backed && (!is_opaque || (output.start == 0 && !is_opaque_at_start));
        Self {
            model,
            sketch,
            output,
            keeps_vectors,
            scene: SimulatedSource::new(model),
            run: None,
            canvas: SketchCanvas::new(Viewport::EMPTY, sketch.opening.size, model, keeps_vectors),
            has_clear_frames,
            may_turn_clear: !is_backed && !has_clear_frames && sketch.program.may_erase(),
            is_rehearsal: false,
        }
    }

    /// The sketch's pane, on the scene's background and under the scene's drawing.
    fn compose(&mut self, mut pane: Pane, is_shown_opaque: bool) -> Result<PanelDrawing<'_>> {
        let mut under = self.model.background.colour();
        if under.alpha() == 0 && is_shown_opaque {
            under = Rgba::WHITE;
        }
        let PanelDrawing { canvas: mut over, caption } = self.scene.draw()?;
        if under.alpha() > 0 && !self.canvas.is_surely_opaque() {
            pane.marks.push(Mark::cover(pane.area.size(), under, Blend::Under).shaded(over.backdrop));
        }
        pane.marks.append(&mut over.marks);
        Ok(PanelDrawing { canvas: pane, caption })
    }
}

/// Gives a frame's marks to the canvas, and keeps what its probes read.
fn split(frame: SketchFrame, canvas: &mut SketchCanvas) -> Vec<ProbeRows> {
    canvas.add(&frame.additions);
    frame.probes
}

impl PictureSource for SketchSource<'_> {
    fn info(&self) -> PanelInfo<'_> {
        let scene = self.scene.info();
        PanelInfo {
            background: if self.has_clear_frames { Rgba::CLEAR } else { self.model.paper.with_alpha(255) },
            needs_rehearsal: scene.needs_rehearsal || self.may_turn_clear,
            may_be_flat: true,
            ..scene
        }
    }

    fn restart(&mut self, viewport: Viewport, ranges: &PlotRanges) -> Result<()> {
        self.is_rehearsal = viewport.area.pixel_count() == 0;
        self.canvas = SketchCanvas::new(viewport, self.sketch.opening.size, self.model, self.keeps_vectors);
        // An earlier run must stop before another takes its share of memory.
        self.run = None;
        let scale = if self.is_rehearsal { self.output.scale } else { viewport.scale };
        let run = self.run.insert(SketchRun::start(self.model, self.sketch, scale, viewport.keeps_words)?);
        let probes = split(run.set_up()?, &mut self.canvas);
        self.scene.restart_with(viewport, ranges, &probes)
    }

    fn step(&mut self, runs_checks: bool) -> Result<()> {
        let run = self.run.as_mut().expect("a source is restarted before it steps");
        let canvas = &mut self.canvas;
        self.scene.step_with(runs_checks, |frame, pointer| Ok(split(run.step(frame, pointer)?, canvas)))?;
        if self.is_rehearsal && self.may_turn_clear && !self.has_clear_frames {
            self.has_clear_frames = !self.canvas.is_opaque();
        }
        Ok(())
    }

    fn start_lap(&mut self) {
        self.scene.start_lap();
        self.run.iter_mut().for_each(SketchRun::start_lap);
    }

    /// Its pictures repeat in slow motion, so what is drawn over them must not glide.
    fn observe(&mut self, moment: Moment, progress: &[f64]) -> Result<()> {
        self.scene.observe(Moment { glide: 0.0, ..moment }, progress)
    }

    fn timeline_frames(&self) -> &[EntryFrames] {
        self.scene.timeline_frames()
    }

    fn draw(&mut self) -> Result<PanelDrawing<'_>> {
        let pane = self.canvas.whole_pane(self.scene.projection()?);
        self.compose(pane, false)
    }

    fn draw_next(&mut self) -> Result<PanelDrawing<'_>> {
        let pane = self.canvas.next_pane(self.scene.projection()?);
        self.compose(pane, !self.has_clear_frames)
    }

    fn projection(&mut self) -> Result<Projection> {
        self.scene.projection()
    }

    /// A scene that draws the sketch's bodies has chosen what to repeat. Otherwise it is whatever moves.
    fn leave_ghosts(&mut self, strength: f64, projection: Projection) -> Result<()> {
        if has_ghosts_to_leave(self.model) {
            return self.scene.leave_ghosts(strength, projection);
        }
        self.canvas.leave_ghosts(strength, self.model.paper);
        Ok(())
    }

    fn rows(&self) -> Vec<GroupRows<'_>> {
        self.scene.rows()
    }

    fn must_run_on(&self) -> bool {
        self.scene.must_run_on()
    }

    fn explain_blank(&self) -> Result<Diagnostic> {
        self.scene.explain_blank()
    }

    fn findings(&self) -> Findings<'_> {
        self.scene.findings()
    }
}
