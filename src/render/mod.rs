//! Joins the stages: a scene goes in, and a file's bytes come out.

mod animation;
mod flatten;
mod past;
mod run;
mod still;
#[cfg(test)]
mod tests;
mod timeline;
mod vector;
mod window;

use std::io::{self, BufWriter, Write};

use self::run::{Progress, Run};
use self::timeline::Timeline;
use crate::diagnostic::Result;
use crate::draw::{Page, Sheet};
use crate::encode::{self, Clock, SizeError, csv, png};
use crate::format::Format;
use crate::picture::Area;
use crate::raster::Shortcuts;
use crate::scene::{Scene, Still};

/// What a render made.
#[derive(Clone, Debug, Default)]
pub struct Rendered {
    /// The width and height in pixels. CSV has none.
    pub size: Option<[u32; 2]>,
    /// How many pictures it shows.
    pub pictures: usize,
    /// How long one play lasts, if it plays.
    pub seconds: Option<f64>,
    /// What its author should know, though the figure is right.
    pub notes: Vec<String>,
}

/// Where the canvas of a scene, or of one of its panels, lies in each picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// Its left, top, width and height, in pixels.
    pub area: [u32; 4],
    /// Its `size`, in the scene's own units.
    pub size: [f64; 2],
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

    /// Runs the whole simulation and its checks, and draws every frame, but paints nothing.
    pub fn validate(&self) -> Result<()> {
        self.output.frame.clone()?;
        self.rehearse()
    }

    /// Finds any fault that an animation would meet.
    pub(crate) fn rehearse(&self) -> Result<()> {
        let mut run = Run::new(self, self.output.scale, &|| ())?;
        while run.advance()? {
            run.picture()?;
        }
        Ok(())
    }

    /// The width and height in pixels that the figure has in a format.
    pub fn size(&self, format: Format) -> Result<[u32; 2]> {
        let page = Page::new(self, self.output.scale)?;
        let size = match self.output.still {
            Still::Sheet(count) if !format.is_animated() => {
                Sheet::new(self, &page, timeline::sheet_frames(self, count)?.len())?.picture.size
            }
            _ => page.size,
        };
        encode::stored_size(format, size)
            .map_err(|SizeError { cause, cure }| self.output.size_span.error(cause).hint(cure).into())
    }

    /// Where each canvas lies in the pictures of an animation.
    pub fn canvases(&self) -> Result<Vec<Placement>> {
        let cells = Page::new(self, self.output.scale)?.cells.into_iter().zip(&self.models);
        let placements = cells.map(|(cell, model)| {
            let Area { left, top, width, height } = cell.canvas;
            Placement { area: [left, top, width, height], size: [model.size.x, model.size.y] }
        });
        Ok(placements.collect())
    }

    /// The frames that a PNG sequence shows, in order.
    pub fn shown_frames(&self) -> impl ExactSizeIterator<Item = u32> + use<> {
        let timeline = Timeline::new(self, Clock::None);
        (0..timeline.pictures).map(move |picture| timeline.frame(picture))
    }
}

/// One scene on its way to one file.
pub struct Render<'a> {
    pub scene: &'a Scene,
    /// Called after each step.
    pub progress: Progress<'a>,
    pub shortcuts: Shortcuts,
}

impl<'a> Render<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, progress: &|| (), shortcuts: Shortcuts::default() }
    }

    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<Rendered> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let size = (format != Format::Csv).then(|| self.scene.size(format)).transpose()?;
        let rendered = match format {
            Format::Csv => self.numbers(&mut out)?,
            Format::Png | Format::Svg | Format::Pdf => self.still(format, &mut out)?,
            _ => self.animate(encode::clock(format), |info| encode::animation(format, info, &mut out))?,
        };
        out.flush()?;
        Ok(Rendered { size, ..rendered })
    }

    pub fn write_frames(&self, keep: png::Keep) -> Result<Rendered> {
        self.animate(Clock::None, |info| Ok(Box::new(png::Sequence::new(info, keep))))
    }

    fn numbers(&self, out: &mut impl Write) -> Result<Rendered> {
        let mut run = Run::unseen(self.scene, self.progress)?;
        out.write_all(csv::HEADER.as_bytes())?;
        while run.advance()? {
            // Neither the unseen lap nor the set-up has rows.
            if matches!(run.frame(), None | Some(0)) {
                continue;
            }
            for (number, state) in (1..).zip(run.states()) {
                csv::write_frame(state, self.scene.panels.as_ref().map(|_| number), out)?;
            }
        }
        Ok(Rendered { notes: run.finish()?, ..Rendered::default() })
    }
}
