//! Animated PNG. Each frame rewrites the rectangle that changed.

mod deflate;

use std::io::{self, Read, Seek, Write};

use fearless_simd::{Level, dispatch};
use png::chunk::{self, ChunkType};
use rayon::prelude::*;
use tempfile::SpooledTempFile;

use self::deflate::RowFilter;
use super::encoder::{AnimationInfo, Encoder, Frame, Sink, spool};
use super::lz::{Change, Costs, ExactFrames, IndexedFrames, Matched, Method, residuals};
use super::pacing::{LEAST_DELAY_MS, Paced, Pacer};
use super::palette::{Palette, TRANSPARENT, merge};
use super::png::PngColours;
use crate::picture::Area;

const MILLISECONDS: u16 = 1000;
const DISPOSE_NONE: u8 = 0;
/// So many frames are read back from the spool at once.
const BATCH: usize = 8;

/// How PNG compresses a rectangle.
struct Deflate;

impl Deflate {
    fn costs(width: usize, pixel_bytes: usize, literal: i32) -> Costs {
        let far = 4 + pixel_bytes.ilog2() as i32;
        let furthest = deflate::FURTHEST * width / (width * pixel_bytes + 1) - 1;
        Costs {
            literal,
            run: 5,
            far_margin: if pixel_bytes == 1 { 9 } else { 0 },
            above: 2 + (width * pixel_bytes).ilog2() as i32,
            far,
            longest: deflate::LONGEST / pixel_bytes,
            furthest,
        }
    }
}

impl Method for Deflate {
    const GRID: u32 = 1;
    const HEADER_WEIGHT: f32 = 1.5;

    fn colour_costs(width: usize) -> Costs {
        Self::costs(width, 4, 18)
    }

    fn entry_costs(width: usize) -> Costs {
        Self::costs(width, 1, 4)
    }

    fn compress(matched: &Matched<u32>, _: Level) -> Vec<u8> {
        deflate::compress(matched, RowFilter::None)
    }

    fn compress_smooth(colours: &[u32], width: usize, simd: Level) -> Vec<u8> {
        let residuals = dispatch!(simd, _ => residuals(colours, width, 0, paeth));
        deflate::compress(&Matched::new(residuals, [], width, Self::costs(width, 4, 4), simd), RowFilter::Paeth)
    }
}

/// Of the three neighbours, the nearest to the plane through them.
#[inline(always)]
fn paeth([left, above, corner]: [i16; 3]) -> i16 {
    let from_left = (above - corner).abs();
    let from_above = (left - corner).abs();
    let from_corner = (left + above - 2 * corner).abs();
    let other = if from_above <= from_corner { above } else { corner };
    if from_left <= from_above.min(from_corner) { left } else { other }
}

/// A frame whose data waits in the spool.
struct SpooledFrame {
    area: Area,
    blends: bool,
    length: usize,
    /// The number of its palette, if it has one.
    palette: usize,
}

/// The encoder of animated PNG files.
pub struct Apng<'a> {
    info: AnimationInfo,
    out: Sink<'a>,
    exact: ExactFrames,
    indexed: Option<IndexedFrames>,
    /// Each generation, as far as it grew.
    palettes: Vec<Palette>,
    pacer: Pacer<SpooledFrame>,
    frames: Vec<Paced<SpooledFrame>>,
    spool: SpooledTempFile,
}

impl<'a> Apng<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        Self {
            info,
            out,
            exact: ExactFrames::new(&info),
            indexed: IndexedFrames::if_wanted(&info),
            palettes: Vec::new(),
            pacer: Pacer::new(MILLISECONDS.into(), LEAST_DELAY_MS, u16::MAX.into()),
            frames: Vec::new(),
            spool: spool(),
        }
    }

    fn compress_some(&mut self, frames: &[Frame]) -> Vec<Option<Change>> {
        let Some(indexed) = &mut self.indexed else { return self.exact.compress::<Deflate>(frames) };
        let changes =
            indexed.compress_some::<Deflate>(frames, |matched, _| deflate::compress(&matched, RowFilter::None));
        self.palettes.pop_if(|last| last.generation == indexed.palette().generation);
        self.palettes.push(indexed.palette().clone());
        changes
    }
}

impl Encoder for Apng<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        let mut rest = &frames[..];
        while !rest.is_empty() {
            let changes = self.compress_some(rest);
            let palette = self.palettes.len().saturating_sub(1);
            let done = rest.split_off(..changes.len()).expect("each change is a frame's");
            for (change, frame) in changes.into_iter().zip(done) {
                change.iter().try_for_each(|change| self.spool.write_all(&change.data))?;
                let spooled = change.map(|Change { area, blends, data }| SpooledFrame {
                    area,
                    blends,
                    length: data.len(),
                    palette,
                });
                self.frames.extend(self.pacer.push(spooled, frame.until));
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.frames.extend(self.pacer.finish());
        let merged = merge(&self.palettes);
        let colours = merged.as_ref().map_or(PngColours::Rgba, PngColours::Indexed);
        let mut chunks =
            ChunkWriter { writer: super::png::start(self.info.size, colours, None, self.out)?, sequence: 0 };
        let count = self.frames.iter().map(|(_, delays)| delays.len() as u32).sum();
        chunks.writer.write_chunk(chunk::acTL, [count, self.info.loops.into()].map(u32::to_be_bytes).as_flattened())?;
        self.spool.rewind()?;
        for batch in self.frames.chunks(BATCH) {
            let mut streams: Vec<_> = batch.iter().map(|(frame, _)| vec![0; frame.length]).collect();
            streams.iter_mut().try_for_each(|stream| self.spool.read_exact(stream))?;
            if self.palettes.len() > 1 {
                streams.par_iter_mut().zip(batch).for_each(|(stream, (frame, _))| {
                    let own = &self.palettes[frame.palette];
                    *stream = recolour(stream, frame.area, own, merged.as_ref(), self.info.simd);
                });
            }
            batch.iter().zip(streams).try_for_each(|(frame, stream)| chunks.write_frame(frame, &stream))?;
        }
        Ok(chunks.writer.finish()?)
    }
}

/// Compresses a frame again: in the entries of the merged palette, or if there is none, in true colours.
fn recolour(stream: &[u8], area: Area, own: &Palette, merged: Option<&Palette>, simd: Level) -> Vec<u8> {
    let width = area.width as usize;
    let mut rows = vec![0; (width + 1) * area.height as usize];
    zlib_rs::decompress_slice(&mut rows, stream, zlib_rs::InflateConfig::default());
    let entries = rows.chunks(width + 1).flat_map(|row| &row[1..]).map(|entry| usize::from(*entry));
    let pixels: Vec<_> = own.pixels().collect();
    let Some(merged) = merged else {
        let colours: Vec<_> = entries.map(|entry| pixels[entry]).collect();
        return Deflate::compress(&Matched::new(colours, [], width, Deflate::colour_costs(width), simd), simd);
    };
    let nearest = |pixel: &u32| if *pixel == 0 { TRANSPARENT } else { merged.nearest(*pixel)[0].entry };
    let new_entries: Vec<_> = pixels.iter().map(nearest).collect();
    let entries: Vec<_> = entries.map(|entry| new_entries[entry]).collect();
    deflate::compress(&Matched::new(entries, [], width, Deflate::entry_costs(width), simd), RowFilter::None)
}

/// Writes the chunks of frames, which share one count.
struct ChunkWriter<'a> {
    writer: png::Writer<Sink<'a>>,
    sequence: u32,
}

impl ChunkWriter<'_> {
    fn write_numbered(&mut self, kind: ChunkType, data: &[u8]) -> io::Result<()> {
        self.sequence += 1;
        Ok(self.writer.write_chunk(kind, &[&(self.sequence - 1).to_be_bytes(), data].concat())?)
    }

    fn write_frame(&mut self, (frame, delays): &Paced<SpooledFrame>, stream: &[u8]) -> io::Result<()> {
        let Area { left, top, width, height } = frame.area;
        for delay in delays {
            let is_first = self.sequence == 0;
            let place = [width, height, left, top].map(u32::to_be_bytes);
            let timing = [*delay as u16, MILLISECONDS].map(u16::to_be_bytes);
            let control = [place.as_flattened(), timing.as_flattened(), &[DISPOSE_NONE, frame.blends.into()]];
            self.write_numbered(chunk::fcTL, &control.concat())?;
            if is_first {
                self.writer.write_chunk(chunk::IDAT, stream)?;
            } else {
                self.write_numbered(chunk::fdAT, stream)?;
            }
        }
        Ok(())
    }
}
