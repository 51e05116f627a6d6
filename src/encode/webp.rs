//! Lossless animated WebP. Each frame replaces the rectangle that changed.

use std::io::{self, Seek, Write};

use image_webp::{ColorType, WebPEncoder};
use tempfile::SpooledTempFile;

use super::encoder::{AnimationInfo, Encoder, Frame, Sink, spool};
use super::pacing::{LEAST_DELAY_MS, Paced, Pacer};
use super::replay::{Replay, WholeFrame};
use crate::picture::Area;

const HAS_ANIMATION: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;
const DO_NOT_BLEND: u8 = 0x02;
/// A delay has three bytes.
const MOST_DELAY_MS: u32 = (1 << 24) - 1;
/// `RIFF`, a length and `WEBP`.
const FILE_HEADER: usize = 12;

/// The encoder of animated WebP files.
pub struct Webp<'a> {
    info: AnimationInfo,
    out: Sink<'a>,
    replay: Replay,
    pacer: Pacer<(Area, Vec<u8>)>,
    frames: SpooledTempFile,
}

fn three_bytes(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(3)).collect()
}

/// Every chunk written here has an even length, so none needs padding.
fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    [&name[..], &(data.len() as u32).to_le_bytes(), &data].concat()
}

/// The changed rectangle, and its `VP8L` chunk.
fn compress(whole: &WholeFrame, is_clear: bool) -> io::Result<Option<(Area, Vec<u8>)>> {
    let Some(Area { left, top, width, height }) = whole.changed else { return Ok(None) };
    // A frame can start only at even coordinates.
    let area = Area { left: left - left % 2, top: top - top % 2, width: width + left % 2, height: height + top % 2 };
    let bytes = whole.pixels.crop(area).to_bytes(is_clear);
    let mut file = Vec::new();
    let colour = if is_clear { ColorType::Rgba8 } else { ColorType::Rgb8 };
    WebPEncoder::new(&mut file).encode(&bytes, area.width, area.height, colour).map_err(io::Error::other)?;
    Ok(Some((area, file.split_off(FILE_HEADER))))
}

impl<'a> Webp<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            info,
            out,
            replay: Replay::new(&info),
            pacer: Pacer::new(1000, LEAST_DELAY_MS, MOST_DELAY_MS),
            frames: spool(),
        }
    }

    fn add_frame(&mut self, ((area, data), delays): Paced<(Area, Vec<u8>)>) -> io::Result<()> {
        delays.into_iter().try_for_each(|delay| {
            let place = three_bytes(&[area.left / 2, area.top / 2, area.width - 1, area.height - 1, delay]);
            self.frames.write_all(&chunk(b"ANMF", &[&place, &[DO_NOT_BLEND], &data]))
        })
    }
}

impl Encoder for Webp<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        let is_clear = self.info.is_clear;
        for (change, frame) in self.replay.map(&frames, |whole| compress(&whole, is_clear)).into_iter().zip(&frames) {
            if let Some(paced) = self.pacer.push(change?, frame.until) {
                self.add_frame(paced)?;
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        if let Some(paced) = self.pacer.finish() {
            self.add_frame(paced)?;
        }
        let AnimationInfo { size: [width, height], is_clear, loops, .. } = self.info;
        let flags = [HAS_ANIMATION | if is_clear { HAS_ALPHA } else { 0 }, 0, 0, 0];
        let head = [
            chunk(b"VP8X", &[&flags, &three_bytes(&[width - 1, height - 1])]),
            chunk(b"ANIM", &[&[0; 4], &loops.to_le_bytes()]),
        ]
        .concat();
        let length = u32::try_from(4 + head.len() as u64 + self.frames.stream_position()?);
        let length = length.map_err(|_| io::Error::other("this is past WebP's limit of 4 GiB in a file"))?;
        self.out.write_all(&[b"RIFF", &length.to_le_bytes()[..], b"WEBP", &head].concat())?;
        self.frames.rewind()?;
        io::copy(&mut self.frames, self.out).map(drop)
    }
}
