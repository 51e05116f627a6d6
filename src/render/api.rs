//! The library's methods for rendering a [`Scene`], and for asking about its figure beforehand.

use std::io::{self, Write};

use super::request::{Render, Rendered};
use super::schedule::{Schedule, sheet_moments};
use crate::diagnostic::Result;
use crate::encode::{self, Clock, SizeError};
use crate::format::Format;
use crate::page::{Page, Sheet};
use crate::picture::Area;
use crate::scene::{Scene, Still};
use crate::source::{self, PanelInfo, Sources};

/// Where the canvas of a scene, or of one of its panels, lies in each picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its left, top, width and height, in pixels.
    pub area: [u32; 4],
    /// Its `size`, in the scene's own units.
    pub size: [f64; 2],
}

/// What part of the world a canvas shows in one picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldView {
    /// The point of the world at its top left corner.
    pub corner: [f64; 2],
    /// How far the world's x and y go in one of the canvas's units. The second is negative if y grows upwards.
    pub unit: [f64; 2],
}

/// The ticks that an animation shows. A tick lasts 1/`fps` seconds, and the last that is shown stays to the end.
///
/// Tick N shows frame N, unless the scene has a `[[timeline]]`; see [`Scene::speed_changes`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    /// The tick that it starts with.
    pub first: u32,
    /// The ticks from one picture to the next. The last may come sooner.
    pub every: u32,
    /// The tick that it ends with.
    pub last: u32,
    /// The last tick of the run, shown or not.
    pub ticks: u32,
    /// How long one play lasts, with its `hold`.
    pub seconds: f64,
    /// Times played; 0 is for ever.
    pub loops: u16,
}

/// A tick from which the frames pass at another speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedChange {
    /// Where it starts.
    pub tick: u32,
    /// The frame at that tick, with a fraction if it lies between two.
    pub frame: f64,
    /// Frames for each tick. A pause has 0.
    pub speed: f64,
}

impl Scene {
    /// Writes the figure in a format. The bytes depend on nothing but the scene and the version of
    /// this crate. The work is shared among the threads of the present rayon pool.
    ///
    /// If it fails, `out` may have been given part of a file.
    pub fn render(&self, format: Format, out: impl Write + Send) -> Result<Rendered> {
        Render::new(self).write(format, out)
    }

    /// Makes a PNG file of each picture, and hands it to `keep` with its number, from 1. Pictures
    /// come from several threads, not always in order.
    pub fn render_frames(&self, keep: impl Fn(usize, &[u8]) -> io::Result<()> + Sync) -> Result<Rendered> {
        Render::new(self).write_frames(&keep)
    }

    /// The width and height in pixels that the figure has in a format.
    pub fn size(&self, format: Format) -> Result<[u32; 2]> {
        let page = self.page(&source::open(self))?;
        let size = match self.output.still {
            Still::Sheet(count) if !format.is_animated() => {
                Sheet::new(self, &page, sheet_moments(self, count)?.len())?.picture.size
            }
            _ => page.size,
        };
        let rate = 1.0 / Schedule::new(self, self.pacing()?, Clock::Steady).interval;
        let stored = encode::stored_size(format, size, rate, self.output.print_width_mm);
        stored.map_err(|SizeError { cause, cure }| self.output.size_span.error(cause).hint(cure).into())
    }

    /// Where each canvas lies in the pictures of an animation.
    pub fn canvases(&self) -> Result<Vec<Placement>> {
        let sources = source::open(self);
        let infos: Vec<_> = sources.iter().map(|source| source.info()).collect();
        Ok(placements(&self.page(&sources)?, &infos))
    }

    /// When its animation shows which tick. A `[[timeline]]` with conditions makes the first call run the scene.
    pub fn timeline(&self) -> Timeline {
        self.with_pacing(|pacing| {
            let schedule = Schedule::new(self, pacing, Clock::None);
            Timeline {
                first: schedule.tick(0),
                every: self.output.every,
                last: schedule.tick(schedule.pictures - 1),
                ticks: pacing.last_tick(),
                seconds: schedule.seconds,
                loops: self.output.loops,
            }
        })
    }

    /// Where its `[[timeline]]` changes the speed. Before the first, each tick is one frame.
    pub fn speed_changes(&self) -> Vec<SpeedChange> {
        let mut changes: Vec<SpeedChange> = Vec::new();
        let Some(pacing) = self.pacing().ok().filter(|pacing| !pacing.is_plain()) else { return changes };
        let frame_at = |tick| pacing.moment(pacing.moment_of_tick(tick)).time();
        for tick in 0..pacing.last_tick() {
            let speed = frame_at(tick + 1) - frame_at(tick);
            if (speed - changes.last().map_or(1.0, |last| last.speed)).abs() > 1e-7 {
                changes.push(SpeedChange { tick, frame: frame_at(tick), speed });
            }
        }
        changes
    }

    /// The frames that a PNG sequence shows, in order. One that a `[[timeline]]` dwells on comes several times.
    pub fn shown_frames(&self) -> impl ExactSizeIterator<Item = u32> + use<> {
        let frames: Vec<_> = self.with_pacing(|pacing| {
            let schedule = Schedule::new(self, pacing, Clock::None);
            let moments = (0..schedule.pictures).map(|picture| pacing.moment_of_tick(schedule.tick(picture)));
            moments.map(|moment| pacing.moment(moment).frame).collect()
        });
        frames.into_iter()
    }

    fn page(&self, sources: &Sources) -> Result<Page> {
        let infos: Vec<_> = sources.iter().map(|source| source.info()).collect();
        Page::new(self, &infos, self.output.scale)
    }
}

pub(super) fn placements(page: &Page, panels: &[PanelInfo]) -> Vec<Placement> {
    let placements = page.cells.iter().zip(panels).map(|(cell, panel)| {
        let Area { left, top, width, height } = cell.canvas;
        Placement { area: [left, top, width, height], size: [panel.size.x, panel.size.y] }
    });
    placements.collect()
}
