//! The source of pictures that simulates a scene's model, and draws its state.

use super::blank;
use super::interface::{Findings, PanelDrawing, PanelInfo, PictureSource};
use crate::diagnostic::{Diagnostic, Result};
use crate::draw::{self, Drawer, Projection};
use crate::formula::GroupId;
use crate::pacing::Moment;
use crate::picture::{OldPaint, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::rows::{BodyRow, GroupRows, ProbeRows};
use crate::scene::{Background, CaptionFormulas, Form, Model, row};
use crate::sim::{EntryFrames, Glide, Simulation, Snapshot, StateView};
use crate::text::{Align, Caption, FontStyle, Lettering};
use crate::vector::Vec2;

/// A simulation, and the drawer that watches it.
pub struct SimulatedSource<'m> {
    model: &'m Model,
    simulation: Simulation<'m>,
    drawer: Drawer<'m>,
    lap_start: Option<Snapshot>,
    moment: Moment,
    /// While it is between two frames. The simulation is then at the second already.
    glide: Option<Glide<'m>>,
}

impl<'m> SimulatedSource<'m> {
    pub fn new(model: &'m Model) -> Self {
        let drawer = Drawer::new(model, Viewport::EMPTY, PlotRanges::default());
        Self {
            model,
            simulation: Simulation::new(model),
            drawer,
            lap_start: None,
            moment: Moment::whole(0),
            glide: None,
        }
    }

    /// As [`PictureSource::restart`], with what each probe has read after the sketch's set-up.
    pub fn restart_with(&mut self, viewport: Viewport, ranges: &PlotRanges, probes: &[ProbeRows]) -> Result<()> {
        self.simulation = Simulation::new(self.model);
        self.drawer.restart(viewport, ranges.clone());
        self.lap_start = None;
        self.glide = None;
        self.simulation.set_up(probes)?;
        self.try_shapes();
        Ok(())
    }

    /// As [`PictureSource::step`]. See [`Simulation::step`] for `probe`.
    pub fn step_with(
        &mut self,
        runs_checks: bool,
        probe: impl FnOnce(u32, Vec2) -> Result<Vec<ProbeRows>>,
    ) -> Result<()> {
        self.simulation.step(probe)?;
        self.try_shapes();
        if runs_checks { self.simulation.run_checks() } else { Ok(()) }
    }

    /// Runs the next frame early, and keeps a copy of the present one to move towards it.
    fn start_glide(&mut self) -> Result<()> {
        let present = self.simulation.store().clone();
        self.step_with(true, |_, _| Ok(Vec::new()))?;
        self.glide = Some(Glide::new(present, self.simulation.store()));
        Ok(())
    }

    /// The drawer, and the bodies as they are to be drawn now.
    fn drawer_and_view(&mut self) -> (&mut Drawer<'m>, StateView<'_>) {
        (&mut self.drawer, self.glide.as_mut().map_or_else(|| self.simulation.view(), Glide::view))
    }

    fn try_shapes(&mut self) {
        let (mut view, activity) = self.simulation.view_and_activity();
        self.drawer.try_shapes(&mut view, activity);
    }

    fn rows_of(&self, group: GroupId) -> GroupRows<'m> {
        let store = self.simulation.store();
        let is_probe = self.model.groups[group].is_probe();
        let mut members: Vec<_> = store.members(group).collect();
        if is_probe {
            members.sort_by_key(|body| store.get(*body, row::NUMBER).index());
        }
        let bodies = members.into_iter().map(|body| BodyRow {
            pos: store.vector(body, row::POS),
            vel: store.vector(body, row::VEL),
            life: store.get(body, row::LIFE).number(),
        });
        // One whose life has run out is drawn once more, but is gone by the end of the frame.
        let living = bodies.filter(|body| is_probe || body.life >= 0.0 || body.life.is_nan());
        GroupRows { name: &self.model.groups[group].name, bodies: living.collect() }
    }
}

impl PictureSource for SimulatedSource<'_> {
    fn info(&self) -> PanelInfo<'_> {
        let model = self.model;
        PanelInfo {
            size: model.size,
            background: model.background.colour(),
            least_fade: match model.background {
                Background::Fading(colour) => Some(colour.alpha()),
                Background::Clear | Background::Solid(_) => None,
            },
            may_be_flat: false,
            sample_caption: model.caption.as_ref().map(sample_caption),
            needs_rehearsal: model
                .shapes()
                .any(|(_, shape)| matches!(&shape.form, Form::Chart(chart) if chart.finds_a_range()))
                || !model.steady_texts.is_empty(),
        }
    }

    fn restart(&mut self, viewport: Viewport, ranges: &PlotRanges) -> Result<()> {
        self.restart_with(viewport, ranges, &[])
    }

    fn step(&mut self, runs_checks: bool) -> Result<()> {
        if self.glide.take().is_some() {
            return Ok(());
        }
        self.step_with(runs_checks, |_, _| Ok(Vec::new()))
    }

    fn start_lap(&mut self) {
        self.lap_start = Some(Snapshot::of(self.simulation.store()));
        self.simulation.start_lap();
    }

    fn observe(&mut self, moment: Moment, progress: &[f64]) -> Result<()> {
        self.moment = moment;
        if moment.glide > 0.0 && self.glide.is_none() {
            self.start_glide()?;
        }
        if let Some(glide) = &mut self.glide {
            glide.move_to(moment.glide);
            glide.set_timeline(progress);
        } else if !progress.is_empty() {
            self.simulation.set_timeline(progress);
        }
        let (drawer, mut view) = self.drawer_and_view();
        drawer.observe(&mut view, moment.is_first)
    }

    fn timeline_frames(&self) -> &[EntryFrames] {
        self.simulation.timeline_frames()
    }

    fn draw(&mut self) -> Result<PanelDrawing<'_>> {
        let Moment { is_first, is_last, .. } = self.moment;
        let (drawer, mut view) = self.drawer_and_view();
        let mut canvas = drawer.draw(&mut view)?;
        // However many moments a frame has, its trails fade once, and it leaves its paint once.
        if !is_first && canvas.old_paint != OldPaint::Wipe {
            canvas.old_paint = OldPaint::Keep { fade: 0 };
        }
        if !is_last {
            canvas.lasting = 0;
        }
        Ok(PanelDrawing { canvas, caption: drawer.caption(&mut view)? })
    }

    fn projection(&mut self) -> Result<Projection> {
        let (drawer, mut view) = self.drawer_and_view();
        drawer.projection(&mut view)
    }

    fn leave_ghosts(&mut self, strength: f64, projection: Projection) -> Result<()> {
        self.drawer.leave_ghosts(&mut self.simulation.view(), strength, projection)
    }

    fn rows(&self) -> Vec<GroupRows<'_>> {
        // The first group is the hidden one of the `[vars]`.
        (1..self.model.groups.len()).map(|group| self.rows_of(group)).collect()
    }

    fn must_run_on(&self) -> bool {
        !self.model.checks.is_empty() || self.simulation.activity().has_idle_entries()
    }

    fn explain_blank(&self) -> Result<Diagnostic> {
        blank::explain(self.model)
    }

    fn findings(&self) -> Findings<'_> {
        let store = self.simulation.store();
        let mut outcomes = self.simulation.activity().outcomes();
        outcomes.extend(draw::added_light::outcomes(self.model));
        outcomes.extend(self.lap_start.iter().flat_map(|start| start.outcomes(store)));
        Findings {
            plot_ranges: self.drawer.ranges_seen(),
            changed_in_lap: self.lap_start.as_ref().and_then(|start| start.changed_in(store)),
            outcomes,
        }
    }
}

/// The caption with three digits in place of each value, and in the widest style that it may have.
fn sample_caption(caption: &CaptionFormulas) -> Caption<'_> {
    let text = &caption.text;

    let size = text.size.as_constant().expect("the compiler refuses a caption whose size changes").number();
    let [is_bold, is_italic, is_mono] =
        [&text.bold, &text.italic, &text.mono].map(|flag| flag.as_constant().is_none_or(|flag| flag.is_true()));
    let style = FontStyle { is_bold, is_italic, is_mono };
    Caption {
        words: text.template.sample(),
        lettering: Lettering { fonts: &text.fonts, size, style, align: Align::Left },
        colour: None,
    }
}
