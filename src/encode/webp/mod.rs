//! Animated WebP. Each frame rewrites the rectangle that changed.

mod colour_transform;
mod image;
mod symbols;

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use self::image::Vp8l;
use super::encoder::{AnimationInfo, Encoder, Frame, Sink, spool};
use super::lz::{Change, ExactFrames, IndexedFrames, Method};
use super::pacing::{LEAST_DELAY_MS, Paced, Pacer};

const HAS_ANIMATION: u8 = 0x02;
const HAS_ALPHA: u8 = 0x10;
const DO_NOT_BLEND: u8 = 0x02;
/// A delay has three bytes.
const MOST_DELAY_MS: u32 = (1 << 24) - 1;

/// The encoder of animated WebP files.
pub struct Webp<'a> {
    info: AnimationInfo,
    out: Sink<'a>,
    exact: ExactFrames,
    indexed: Option<IndexedFrames>,
    pacer: Pacer<Change>,
    frames: SpooledTempFile,
}

fn three_bytes(numbers: &[u32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes().into_iter().take(3)).collect()
}

/// A chunk is padded to an even length.
fn chunk(name: &[u8; 4], parts: &[&[u8]]) -> Vec<u8> {
    let data = parts.concat();
    [&name[..], &(data.len() as u32).to_le_bytes(), &data, &[0][..data.len() % 2]].concat()
}

impl<'a> Webp<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            info,
            out,
            exact: ExactFrames::new(&info),
            indexed: IndexedFrames::if_wanted(&info),
            pacer: Pacer::new(1000, LEAST_DELAY_MS, MOST_DELAY_MS),
            frames: spool(),
        }
    }

    fn compress_some(&mut self, frames: &[Frame]) -> Vec<Option<Change>> {
        let Some(indexed) = &mut self.indexed else { return self.exact.compress::<Vp8l>(frames) };
        indexed.compress_some::<Vp8l>(frames, |matched, palette| {
            let pixels: Vec<_> = palette.pixels().collect();
            Vp8l::compress(&matched.map(|entry| pixels[usize::from(entry)]), self.info.simd)
        })
    }

    fn add_frame(&mut self, (Change { area, blends, data }, delays): Paced<Change>) -> io::Result<()> {
        let image = chunk(b"VP8L", &[&data]);
        let flags = if blends { 0 } else { DO_NOT_BLEND };
        delays.into_iter().try_for_each(|delay| {
            let place = three_bytes(&[area.left / 2, area.top / 2, area.width - 1, area.height - 1, delay]);
            self.frames.write_all(&chunk(b"ANMF", &[&place, &[flags], &image]))
        })
    }
}

impl Encoder for Webp<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        let mut rest = &frames[..];
        while !rest.is_empty() {
            let changes = self.compress_some(rest);
            let done = rest.split_off(..changes.len()).expect("each change is a frame's");
            for (change, frame) in changes.into_iter().zip(done) {
                if let Some(paced) = self.pacer.push(change, frame.until) {
                    self.add_frame(paced)?;
                }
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
