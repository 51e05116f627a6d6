//! Animated PNG. Each frame replaces the rectangle that changed.

use std::io::{self, Read, Seek, Write};

use png::chunk::{self, ChunkType};
use tempfile::SpooledTempFile;

use super::encoder::{AnimationInfo, Encoder, Frame, Sink, spool};
use super::pacing::{LEAST_DELAY_MS, Paced, Pacer};
use super::replay::Replay;
use crate::picture::Area;

const MILLISECONDS: u16 = 1000;
const DISPOSE_NONE: u8 = 0;
const BLEND_SOURCE: u8 = 0;

/// The encoder of animated PNG files.
pub struct Apng<'a> {
    info: AnimationInfo,
    out: Sink<'a>,
    replay: Replay,
    pacer: Pacer<(Area, Vec<u8>)>,
    /// Each chunk as its length, its type and its data.
    chunks: SpooledTempFile,
    frames: u32,
    sequence: u32,
}

impl<'a> Apng<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        let pacer = Pacer::new(MILLISECONDS.into(), LEAST_DELAY_MS, u16::MAX.into());
        Self { info, out, replay: Replay::new(&info), pacer, chunks: spool(), frames: 0, sequence: 0 }
    }

    fn add_chunk(&mut self, kind: ChunkType, data: &[u8]) -> io::Result<()> {
        // Every chunk but the first picture's starts with its number.
        let mut number = Vec::new();
        if kind != chunk::IDAT {
            number.extend(self.sequence.to_be_bytes());
            self.sequence += 1;
        }
        let length = (number.len() + data.len()) as u32;
        self.chunks.write_all(&[&length.to_be_bytes()[..], &kind.0, &number, data].concat())
    }

    fn add_frame(&mut self, ((area, data), delays): Paced<(Area, Vec<u8>)>) -> io::Result<()> {
        for delay in delays {
            let place = [area.width, area.height, area.left, area.top].map(u32::to_be_bytes);
            let timing = [delay as u16, MILLISECONDS].map(u16::to_be_bytes);
            self.add_chunk(
                chunk::fcTL,
                &[place.as_flattened(), timing.as_flattened(), &[DISPOSE_NONE, BLEND_SOURCE]].concat(),
            )?;
            self.add_chunk(if self.frames == 0 { chunk::IDAT } else { chunk::fdAT }, &data)?;
            self.frames += 1;
        }
        Ok(())
    }
}

impl Encoder for Apng<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        let is_clear = self.info.is_clear;
        let changes = self
            .replay
            .map(&frames, |whole| whole.changed.map(|area| (area, super::png::compress(whole.pixels, area, is_clear))));
        for (change, frame) in changes.into_iter().zip(&frames) {
            if let Some(paced) = self.pacer.push(change, frame.until) {
                self.add_frame(paced)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if let Some(paced) = self.pacer.finish() {
            self.add_frame(paced)?;
        }
        let mut writer = super::png::start(self.info.size, self.info.is_clear, None, self.out)?;
        writer.write_chunk(chunk::acTL, [self.frames, self.info.loops.into()].map(u32::to_be_bytes).as_flattened())?;
        self.chunks.rewind()?;
        for _ in 0..2 * self.frames {
            let mut head = [[0; 4]; 2];
            self.chunks.read_exact(head.as_flattened_mut())?;
            let mut data = vec![0; u32::from_be_bytes(head[0]) as usize];
            self.chunks.read_exact(&mut data)?;
            writer.write_chunk(ChunkType(head[1]), &data)?;
        }
        Ok(writer.finish()?)
    }
}
