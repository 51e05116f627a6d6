//! The trait that each source of pictures implements, and what it hands over.

use crate::colour::Rgba;
use crate::diagnostic::{Diagnostic, Result};
use crate::draw::Projection;
use crate::outcome::Outcome;
use crate::pacing::Moment;
use crate::picture::{Pane, Viewport};
use crate::plot_ranges::PlotRanges;
use crate::rows::GroupRows;
use crate::sim::EntryFrames;
use crate::text::Caption;
use crate::vector::Vec2;

/// One panel, as something that can step, draw and start again.
pub trait PictureSource: Send {
    fn info(&self) -> PanelInfo<'_>;

    /// Forgets any earlier run, and runs the set-up, which is frame 0.
    fn restart(&mut self, viewport: Viewport, ranges: &PlotRanges) -> Result<()>;

    /// Runs the next frame.
    fn step(&mut self, runs_checks: bool) -> Result<()>;

    /// Makes the present frame the frame 0 of another lap, which should end as it begins.
    fn start_lap(&mut self);

    /// Goes to a moment of the present frame, and takes note of it. A run that draws any moment must call this at each
    /// one up to it. `progress` is that of each entry of its timeline.
    fn observe(&mut self, moment: Moment, progress: &[f64]) -> Result<()>;

    /// The present frame. To draw one changes no other.
    fn draw(&mut self) -> Result<PanelDrawing<'_>>;

    /// As [`Self::draw`], for a canvas that has painted the last pane which this gave, so that it may hold only what is new.
    fn draw_next(&mut self) -> Result<PanelDrawing<'_>> {
        self.draw()
    }

    /// How its camera sees the present frame.
    fn projection(&mut self) -> Result<Projection> {
        Ok(Projection::NONE)
    }

    /// Adds what moves in the present frame to every later drawing, with only `strength` of its colour.
    /// `projection` is that of the frame which will be drawn.
    fn leave_ghosts(&mut self, strength: f64, projection: Projection) -> Result<()>;

    /// The numbers of the present frame.
    fn rows(&self) -> Vec<GroupRows<'_>>;

    /// Whether the rest of the run may yet decide if the figure is right, though none of it is shown.
    fn must_run_on(&self) -> bool;

    /// Why its canvas shows nothing at the end, as a clause that can follow "because", and the cure.
    fn explain_blank(&self) -> Result<Diagnostic>;

    /// When each entry of its timeline happens, as far as the frames so far tell.
    fn timeline_frames(&self) -> &[EntryFrames] {
        &[]
    }

    /// What it has learnt from the frames so far.
    fn findings(&self) -> Findings<'_>;
}

/// One for each panel, in order.
pub type Sources<'a> = Vec<Box<dyn PictureSource + 'a>>;

/// What is known of a panel before it runs.
pub struct PanelInfo<'a> {
    /// Its canvas, in its own units.
    pub size: Vec2,
    /// What its canvas starts as: opaque or clear.
    pub background: Rgba,
    /// If any of its panes may keep old paint, the least that this fades in a step, of 255.
    pub least_fade: Option<u8>,
    /// A caption that takes about as much room as any that it will give.
    pub sample_caption: Option<Caption<'a>>,
    /// Whether it must be run once beforehand, to find the ranges of its plots or the room for its caption's numbers.
    pub needs_rehearsal: bool,
    /// Whether one flat colour is a fair figure of it. A sketch is shown as it is.
    pub may_be_flat: bool,
}

/// One frame of a panel.
pub struct PanelDrawing<'a> {
    pub canvas: Pane,
    pub caption: Option<Caption<'a>>,
}

/// What is known of a panel only after it has run.
pub struct Findings<'a> {
    pub plot_ranges: &'a PlotRanges,
    /// The name of something that is not as it was when the last lap started.
    pub changed_in_lap: Option<String>,
    pub outcomes: Vec<Outcome>,
}
