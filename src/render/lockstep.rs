//! Steps all of a scene's panels together: to rehearse, to warm up, to be drawn, and to finish their checks.

use super::request::Progress;
use crate::diagnostic::{Error, Result};
use crate::monitor::require_wanted;
use crate::outcome::require_each_to_act;
use crate::pacing::{Moment, Pacing};
use crate::picture::Viewport;
use crate::plot_ranges::PlotRanges;
use crate::scene::Scene;
use crate::source::{Findings, PanelInfo, PictureSource, Sources};

/// The panels of a scene, all at the same moment.
pub struct Lockstep<'a> {
    scene: &'a Scene,
    sources: Sources<'a>,
    pacing: &'a Pacing,
    progress: Progress<'a>,
    /// The moment that the sources are at, once they have been asked for one. In the warm-up lap, it is the frame.
    moment: Option<u32>,
    /// Whether this is the lap that `seamless` runs first.
    is_warming_up: bool,
    /// Whether a frame may yet be drawn, so that the sources must observe each one.
    is_observed: bool,
}

impl<'a> Lockstep<'a> {
    /// It must be restarted before it can advance.
    pub fn new(scene: &'a Scene, sources: Sources<'a>, pacing: &'a Pacing, progress: Progress<'a>) -> Self {
        Self { scene, sources, pacing, progress, moment: None, is_warming_up: false, is_observed: false }
    }

    /// Starts from nothing, to be drawn in these viewports.
    pub fn restart(&mut self, viewport_of: impl Fn(usize) -> Viewport, ranges: &PlotRanges) -> Result<()> {
        self.moment = None;
        self.is_warming_up = self.scene.output.seamless;
        self.is_observed = true;
        self.each_source(|number, source| source.restart(viewport_of(number), ranges))
    }

    /// Starts from nothing, for the numbers alone.
    pub fn restart_without_drawing(&mut self) -> Result<()> {
        self.restart(|_| Viewport::EMPTY, &PlotRanges::default())?;
        self.is_observed = false;
        Ok(())
    }

    /// Runs from start to end, with no report of progress, to learn what charts and captions must hold.
    pub fn rehearse(&mut self) -> Result<PlotRanges> {
        let ranges = self.find_ranges(&PlotRanges::default())?;
        if ranges.decide_bins() { self.find_ranges(&ranges) } else { Ok(ranges) }
    }

    fn find_ranges(&mut self, known: &PlotRanges) -> Result<PlotRanges> {
        self.restart(|_| Viewport::EMPTY, known)?;
        while self.step()?.is_some() {}
        let mut ranges = PlotRanges::default();
        self.findings().for_each(|findings| ranges.join(findings.plot_ranges));
        Ok(ranges)
    }

    pub fn sources(&self) -> &Sources<'a> {
        &self.sources
    }

    pub fn infos(&self) -> Vec<PanelInfo<'_>> {
        self.sources.iter().map(|source| source.info()).collect()
    }

    fn findings(&self) -> impl Iterator<Item = Findings<'_>> {
        self.sources.iter().map(|source| source.findings())
    }

    pub fn pacing(&self) -> &'a Pacing {
        self.pacing
    }

    /// The number of the present moment, unless it belongs to the warm-up lap.
    pub fn moment(&self) -> Option<u32> {
        self.moment.filter(|_| !self.is_warming_up)
    }

    /// Goes to the next moment, starting with the set-up, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool> {
        let moment = self.step()?;
        if moment.is_some_and(|moment| moment.is_first) {
            (self.progress)();
        }
        Ok(moment.is_some())
    }

    fn step(&mut self) -> Result<Option<Moment>> {
        require_wanted(self.scene.monitor.as_deref())?;
        let Self { is_warming_up, is_observed, .. } = *self;
        let plain = Pacing::plain(self.scene.frames);
        let pacing = if is_warming_up { &plain } else { self.pacing };
        let number = self.moment.map_or(0, |moment| moment + 1);
        if number > pacing.last_moment() {
            if !is_warming_up {
                return Ok(None);
            }
            self.is_warming_up = false;
            self.sources.iter_mut().for_each(|source| source.start_lap());
            self.moment = Some(0);
            return Ok(Some(Moment::whole(0)));
        }
        let moment = pacing.moment(number);
        self.each_source(|panel, source| {
            if moment.is_first && moment.frame > 0 {
                source.step(!is_warming_up)?;
            }
            if is_observed { source.observe(moment, &Vec::from_iter(pacing.progress(panel, number))) } else { Ok(()) }
        })?;
        self.moment = Some(number);
        Ok(Some(moment))
    }

    /// Does the same to each source in turn. An error says which panel it came from.
    pub fn each_source<'s>(
        &'s mut self,
        mut work: impl FnMut(usize, &'s mut (dyn PictureSource + 'a)) -> Result<()>,
    ) -> Result<()> {
        for (number, source) in self.sources.iter_mut().enumerate() {
            work(number, source.as_mut()).map_err(|error| self.scene.in_panel(number, error))?;
        }
        Ok(())
    }

    /// Runs on for as long as anything is still to be checked, and gives any notes for the author.
    /// It fails if a part of the scene never acted, or if the figure `is_blank`.
    pub fn finish(mut self, is_blank: bool) -> Result<Vec<String>> {
        self.is_observed = false;
        while (self.scene.output.seamless || self.sources.iter().any(|source| source.must_run_on()))
            && self.advance()?
        {}

        let outcomes: Vec<_> = self.findings().flat_map(|findings| findings.outcomes).collect();
        let verdict = require_each_to_act(&outcomes);
        if is_blank {
            let cause = verdict.err().map_or_else(|| self.sources[0].explain_blank().map(Error::from), Ok)?;
            return Err(cause.led_by("the figure is blank: "));
        }
        verdict?;

        let changed = self.findings().find_map(|findings| findings.changed_in_lap);
        let cure = "make `frames` a multiple of its period";
        let note = |body| format!("the loop is not seamless: `{body}` does not end the lap as it began it; {cure}");
        Ok(changed.map(note).into_iter().collect())
    }
}
