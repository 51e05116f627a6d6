//! The library's methods for rendering a [`Scene`], and for asking about its figure beforehand.

use std::io::{self, Write};

use super::request::{Render, Rendered};
use super::schedule::{Schedule, sheet_frames};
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

/// The frames that an animation shows. Each appears at its own time, by the scene's `fps`, and the last stays to the end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timeline {
    /// The frame that it starts with.
    pub first: u32,
    /// The steps from one picture to the next. The last may come sooner.
    pub every: u32,
    /// The frame that it ends with.
    pub last: u32,
    /// How long one play lasts, with its `hold`.
    pub seconds: f64,
    /// Times played; 0 is for ever.
    pub loops: u16,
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
                Sheet::new(self, &page, sheet_frames(self, count)?.len())?.picture.size
            }
            _ => page.size,
        };
        let rate = 1.0 / Schedule::new(self, Clock::Steady).interval;
        let stored = encode::stored_size(format, size, rate, self.output.print_width_mm);
        stored.map_err(|SizeError { cause, cure }| self.output.size_span.error(cause).hint(cure).into())
    }

    /// Where each canvas lies in the pictures of an animation.
    pub fn canvases(&self) -> Result<Vec<Placement>> {
        let sources = source::open(self);
        let infos: Vec<_> = sources.iter().map(|source| source.info()).collect();
        Ok(placements(&self.page(&sources)?, &infos))
    }

    /// When its animation shows which frame.
    pub fn timeline(&self) -> Timeline {
        let schedule = Schedule::new(self, Clock::None);
        Timeline {
            first: schedule.frame(0),
            every: self.output.every,
            last: schedule.frame(schedule.pictures - 1),
            seconds: schedule.seconds,
            loops: self.output.loops,
        }
    }

    /// The frames that a PNG sequence shows, in order.
    pub fn shown_frames(&self) -> impl ExactSizeIterator<Item = u32> + use<> {
        let schedule = Schedule::new(self, Clock::None);
        (0..schedule.pictures).map(move |picture| schedule.frame(picture))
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
