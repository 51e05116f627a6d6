//! Writes the GIF file itself: its header, its palettes, and each compressed image with its delay.
//!
//! The global palette comes first in the file, but is still growing while frames are made. So the
//! first frames are held back, and only those that outgrow it later carry a palette of their own.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io;

use gif::{DisposalMethod, Repeat};

use super::screen::Image;
use crate::encode::encoder::{AnimationInfo, Sink};
use crate::encode::pacing::{Paced, Pacer};
use crate::encode::palette::{Palette, TRANSPARENT};

const HELD_BYTES: usize = 2 << 20;

/// A GIF file that is being written, with the images that are held back.
pub struct Container<'a> {
    info: AnimationInfo,
    pacer: Pacer<Image>,
    /// The colour table of each generation that is still needed, as far as it has grown.
    tables: BTreeMap<u32, Vec<u8>>,
    held: Vec<Paced<Image>>,
    held_bytes: usize,
    /// Until the header is written.
    out: Option<Sink<'a>>,
    file: Option<StartedFile<'a>>,
}

/// A file whose header has been written.
struct StartedFile<'a> {
    encoder: gif::Encoder<Sink<'a>>,
    /// Of its global palette.
    generation: u32,
    palette_length: usize,
}

fn failure(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}

impl<'a> Container<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            info,
            pacer: Pacer::new(100, 2, u16::MAX.into()),
            tables: BTreeMap::new(),
            held: Vec::new(),
            held_bytes: 0,
            out: Some(out),
            file: None,
        }
    }

    pub fn use_palette(&mut self, palette: &Palette) {
        self.tables.insert(palette.generation, palette.table());
    }

    pub fn add(&mut self, image: Option<Image>, until: f64) -> io::Result<()> {
        if let Some(paced) = self.pacer.push(image, until) {
            self.held_bytes += paced.0.data.len() + size_of::<Paced<Image>>();
            self.held.push(paced);
        }
        if self.held_bytes >= HELD_BYTES { self.write_held() } else { Ok(()) }
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.held.extend(self.pacer.finish());
        self.write_held()?;
        self.file.map_or(Ok(()), |file| file.encoder.into_inner().map(drop).map_err(failure))
    }

    /// The global palette is the one that most of the held images use.
    fn write_header(&mut self, out: Sink<'a>) -> Result<(), gif::EncodingError> {
        let runs = self.held.chunk_by(|a, b| a.0.generation == b.0.generation);
        let generation = runs.max_by_key(|run| run.len()).map_or(0, |run| run[0].0.generation);
        let table = &self.tables[&generation];
        let mut file = gif::Encoder::new(out, self.info.size[0] as u16, self.info.size[1] as u16, table)?;
        // The file counts repeats after the first play, and with no count it plays once.
        match self.info.loops {
            0 => file.set_repeat(Repeat::Infinite)?,
            1 => {}
            plays => file.set_repeat(Repeat::Finite(plays - 1))?,
        }
        self.file = Some(StartedFile { encoder: file, generation, palette_length: table.len() / 3 });
        Ok(())
    }

    fn write_held(&mut self) -> io::Result<()> {
        if let Some(out) = self.out.take() {
            self.write_header(out).map_err(failure)?;
        }
        let Some(file) = &mut self.file else { return Ok(()) };
        for (Image { area, data, generation, palette_length }, delays) in self.held.drain(..) {
            self.tables = self.tables.split_off(&generation);
            let is_global = generation == file.generation && palette_length <= file.palette_length;
            let mut frame = gif::Frame {
                left: area.left as u16,
                top: area.top as u16,
                width: area.width as u16,
                height: area.height as u16,
                dispose: if self.info.is_clear { DisposalMethod::Background } else { DisposalMethod::Keep },
                transparent: Some(TRANSPARENT),
                palette: (!is_global).then(|| self.tables[&generation][..3 * palette_length].to_vec()),
                buffer: Cow::Owned(data),
                ..gif::Frame::default()
            };
            for delay in delays {
                frame.delay = delay as u16;
                file.encoder.write_lzw_pre_encoded_frame(&frame).map_err(failure)?;
            }
        }
        Ok(())
    }
}
