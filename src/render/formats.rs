//! Sends a render to the code for its format: an animation, a still or the numbers.

use std::io::{BufWriter, Write};

use super::dry_run::DryRun;
use super::request::{Render, Rendered};
use super::run::Run;
use super::{animation, numbers, still};
use crate::diagnostic::Result;
use crate::encode::{self, Clock, pdf, png, svg};
use crate::format::Format;
use crate::source;

impl<'a> Render<'a> {
    pub fn write(&self, format: Format, out: impl Write + Send) -> Result<Rendered> {
        let mut out = BufWriter::with_capacity(64 << 10, out);
        let size = (format != Format::Csv).then(|| self.scene.size(format)).transpose()?;
        let rendered = match format {
            Format::Gif | Format::Apng | Format::Webp | Format::Mp4 | Format::Y4m => {
                let clock = encode::clock(format);
                animation::write(self, self.start()?, clock, |info| encode::animation(format, info, &mut out))?
            }
            Format::Png => still::write_png(self, &mut out)?,
            Format::Svg => still::write_vectors(self, |still| svg::write(still, &mut out))?,
            Format::Pdf => still::write_vectors(self, |still| pdf::write(still, &mut out))?,
            Format::Csv => numbers::write(self, &mut out)?,
        };
        out.flush()?;
        Ok(Rendered { size, ..rendered })
    }

    pub fn write_frames(&self, keep: png::Keep) -> Result<Rendered> {
        animation::write(self, self.start()?, Clock::None, |info| Ok(Box::new(png::Sequence::new(info, keep))))
    }

    /// Finds any fault that an animation would meet, and writes nothing.
    pub fn draw_all(&self) -> Result<()> {
        DryRun::new(self)?.finish().map(drop)
    }

    pub(super) fn start(&self) -> Result<Run<'a>> {
        Run::new(self.scene, source::open(self.scene), self.scene.output.scale, false, self.progress)
    }
}
