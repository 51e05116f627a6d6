//! One run of a scene that is drawn: its panels step together, and any moment can be had as a picture.

use super::blank::BlankWatch;
use super::lockstep::Lockstep;
use super::request::Progress;
use crate::diagnostic::{Diagnostic, Result};
use crate::draw::Projection;
use crate::limits;
use crate::pacing::Pacing;
use crate::page::Page;
use crate::picture::{Picture, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::scene::Scene;
use crate::source::{PanelDrawing, PanelInfo, PictureSource, Sources};

/// The sources of a scene's panels, and the page that they are laid out on.
pub struct Run<'a> {
    panels: Lockstep<'a>,
    page: Page,
    ranges: PlotRanges,
    least_fade: Option<u8>,
    may_be_flat: bool,
}

impl<'a> Run<'a> {
    pub fn new(
        scene: &'a Scene,
        sources: Sources<'a>,
        scale: f64,
        keeps_words: bool,
        progress: Progress<'a>,
    ) -> Result<Self> {
        let mut panels = Lockstep::new(scene, sources, scene.pacing()?, progress);
        let infos = panels.infos();
        // One that is too large is refused before any work.
        Page::new(scene, &infos, scale)?;
        let may_be_flat = infos.iter().any(|panel| panel.may_be_flat);
        let least_fade = infos.iter().filter_map(|panel| panel.least_fade).min();
        let needs_rehearsal = infos.iter().any(|panel| panel.needs_rehearsal);
        let ranges = if needs_rehearsal { panels.rehearse()? } else { PlotRanges::default() };
        let mut page = Page::new(scene, &panels.infos(), scale)?;
        page.keeps_words = keeps_words;
        let mut run = Self { panels, page, ranges, least_fade, may_be_flat };
        run.restart()?;
        Ok(run)
    }

    /// Goes back to before the first frame.
    pub fn restart(&mut self) -> Result<()> {
        let Page { ref cells, scale, keeps_words, .. } = self.page;
        self.panels.restart(|panel| Viewport { area: cells[panel].canvas, scale, keeps_words }, &self.ranges)
    }

    pub fn page(&self) -> &Page {
        &self.page
    }

    pub fn infos(&self) -> Vec<PanelInfo<'_>> {
        self.panels.infos()
    }

    /// For telling whether the pictures of this run are all blank.
    pub fn blank_watch(&self) -> BlankWatch {
        BlankWatch::new(self.page.canvases().map(|canvas| vec![canvas]).collect(), self.page.paper)
    }

    /// If any pane may keep old paint, the least that this fades in a step, of 255.
    pub fn least_fade(&self) -> Option<u8> {
        self.least_fade
    }

    /// Whether every step must be painted, shown or not.
    pub fn keeps_paint(&self) -> bool {
        self.least_fade.is_some()
    }

    pub fn pacing(&self) -> &'a Pacing {
        self.panels.pacing()
    }

    /// See [`Lockstep::moment`].
    pub fn moment(&self) -> Option<u32> {
        self.panels.moment()
    }

    /// The last tick that has come, unless it is yet to start or is in a warm-up lap.
    pub fn tick(&self) -> Option<u32> {
        self.moment().map(|moment| self.pacing().tick_by(moment))
    }

    /// See [`Lockstep::advance`].
    pub fn advance(&mut self) -> Result<bool> {
        self.panels.advance()
    }

    pub fn picture(&mut self) -> Result<Picture> {
        self.compose(|source| source.draw())
    }

    /// The picture for a canvas that has painted the last one which this gave.
    pub fn next_picture(&mut self) -> Result<Picture> {
        self.compose(|source| source.draw_next())
    }

    fn compose(
        &mut self,
        draw: impl for<'s> Fn(&'s mut (dyn PictureSource + 'a)) -> Result<PanelDrawing<'s>>,
    ) -> Result<Picture> {
        let mut drawings = Vec::new();
        let mut shapes = 0;
        self.panels.each_source(|_, source| {
            let drawing = draw(source)?;
            shapes += drawing.canvas.marks.len();
            drawings.push(drawing);
            if shapes > limits::SHAPES { Err(too_many_shapes().into()) } else { Ok(()) }
        })?;
        Ok(self.page.compose(drawings))
    }

    /// How each panel's camera sees the present frame.
    pub fn projections(&mut self) -> Result<Vec<Projection>> {
        let mut projections = Vec::new();
        self.panels.each_source(|_, source| source.projection().map(|projection| projections.push(projection)))?;
        Ok(projections)
    }

    /// See [`PictureSource::leave_ghosts`](crate::source::PictureSource::leave_ghosts). Each panel has a projection.
    pub fn leave_ghosts(&mut self, strength: f64, projections: &[Projection]) -> Result<()> {
        self.panels.each_source(|panel, source| source.leave_ghosts(strength, projections[panel]))
    }

    /// See [`Lockstep::finish`].
    pub fn finish(self, is_blank: bool) -> Result<Vec<String>> {
        self.panels.finish(is_blank && !self.may_be_flat)
    }
}

fn too_many_shapes() -> Diagnostic {
    let message = format!("the panels are past the limit of {} shapes in a frame", limits::grouped(limits::SHAPES));
    Diagnostic::new(message).hint("use fewer panels, or a lower `count`")
}
