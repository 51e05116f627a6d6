//! PNG stills and sequences.

use std::io::{self, Write};

use png::{BitDepth, ColorType, PixelDimensions, Unit, Writer, chunk};
use rayon::prelude::*;
use zlib_rs::adler32::{adler32, adler32_combine};
use zlib_rs::{Deflate, DeflateConfig, DeflateFlush, Strategy};

use super::encoder::{AnimationInfo, Encoder, Frame};
use super::palette::{Palette, TRANSPARENT};
use super::replay::Replay;
use crate::colour::straight;
use crate::picture::Area;
use crate::raster::{Pixel, Pixels};

const LEVEL: i32 = 2;
/// Deflate with a window of 32 KiB, at a fast level.
const ZLIB_HEADER: [u8; 2] = [0x78, 0x5e];
/// A picture is compressed in pieces of about this many bytes, in parallel.
const PIECE_BYTES: usize = 1 << 20;
/// Each row is stored as its difference from the row above.
const FILTER_UP: u8 = 2;

/// What each pixel of a PNG holds.
pub(super) enum PngColours<'a> {
    Rgb,
    Rgba,
    Indexed(&'a Palette),
}

pub fn write(pixels: &Pixels, is_clear: bool, width_mm: Option<f64>, out: impl Write) -> io::Result<()> {
    let mut writer = start(pixels.size, if is_clear { PngColours::Rgba } else { PngColours::Rgb }, width_mm, out)?;
    writer.write_chunk(chunk::IDAT, &compress(pixels, is_clear))?;
    Ok(writer.finish()?)
}

/// Writes all that comes before the pixels.
pub(super) fn start<W: Write>(
    [width, height]: [u32; 2],
    colours: PngColours,
    width_mm: Option<f64>,
    out: W,
) -> io::Result<Writer<W>> {
    let mut encoder = png::Encoder::new(out, width, height);
    match colours {
        PngColours::Rgb => encoder.set_color(ColorType::Rgb),
        PngColours::Rgba => encoder.set_color(ColorType::Rgba),
        PngColours::Indexed(palette) => {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette(palette.table());
            encoder.set_trns(
                (0..=TRANSPARENT).map(|entry| if entry == TRANSPARENT { 0 } else { 255 }).collect::<Vec<_>>(),
            );
        }
    }
    encoder.set_depth(BitDepth::Eight);
    let per_metre = width_mm.map(|width_mm| (f64::from(width) / width_mm * 1000.0).round().max(1.0) as u32);
    encoder.set_pixel_dims(per_metre.map(|per_metre| PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    Ok(encoder.write_header()?)
}

/// The filtered rows, as one zlib stream.
fn compress(pixels: &Pixels, is_clear: bool) -> Vec<u8> {
    let rows: Vec<_> = pixels.rows(Area::of_size(pixels.size)).collect();
    let in_a_piece = PIECE_BYTES.div_ceil(3 * pixels.size[0] as usize);
    let piece = |first: usize| {
        let end = rows.len().min(first + in_a_piece);
        let above = first.checked_sub(1).map(|above| rows[above]);
        ZlibPart::new(&filter(above, &rows[first..end], is_clear), end == rows.len())
    };
    let pieces: Vec<_> = (0..rows.len()).into_par_iter().step_by(in_a_piece).map(piece).collect();
    let mut stream = ZLIB_HEADER.to_vec();
    let mut checksum = 1;
    for piece in pieces {
        stream.extend(piece.deflated);
        checksum = adler32_combine(checksum, piece.checksum, piece.plain_length);
    }
    stream.extend(checksum.to_be_bytes());
    stream
}

/// A part of a zlib stream that needs no other part to be made.
struct ZlibPart {
    deflated: Vec<u8>,
    checksum: u32,
    plain_length: u64,
}

impl ZlibPart {
    fn new(plain: &[u8], is_last: bool) -> Self {
        Self {
            deflated: deflate(plain, strategy_for(plain), is_last),
            checksum: adler32(1, plain),
            plain_length: plain.len() as u64,
        }
    }
}

/// A crowd of small shapes repeats nothing, so looking only for runs is both quicker and smaller. A sample tells.
fn strategy_for(plain: &[u8]) -> Strategy {
    const SAMPLE_BYTES: usize = 32 << 10;
    let Some(sample) =
        plain[plain.len() / 2..].first_chunk::<SAMPLE_BYTES>().filter(|_| plain.len() >= PIECE_BYTES / 2)
    else {
        return Strategy::Default;
    };
    let is_busy = sample.iter().filter(|byte| **byte != 0).count() > SAMPLE_BYTES / 16;
    let length = |strategy| deflate(sample, strategy, true).len();
    if is_busy && length(Strategy::Rle) < length(Strategy::Default) { Strategy::Rle } else { Strategy::Default }
}

fn deflate(plain: &[u8], strategy: Strategy, is_last: bool) -> Vec<u8> {
    // A negative size of window leaves the header out.
    let config = DeflateConfig { strategy, window_bits: -15, ..DeflateConfig::new(LEVEL) };
    let mut deflate = Deflate::new_with_config(config);
    let mut room = vec![0; zlib_rs::compress_bound(plain.len()) + 16];
    let flush = if is_last { DeflateFlush::Finish } else { DeflateFlush::SyncFlush };
    deflate.compress(plain, &mut room, flush).expect("the buffer holds the worst case");
    room[..deflate.total_out() as usize].to_vec()
}

fn filter<'a>(mut above: Option<&'a [Pixel]>, rows: &[&'a [Pixel]], is_clear: bool) -> Vec<u8> {
    const RUN: usize = 16;
    let channels = if is_clear { 4 } else { 3 };
    let stride = 1 + channels * rows[0].len();
    let nothing = vec![0; rows[0].len()];
    let mut filtered = vec![0; stride * rows.len()];
    for (row, bytes) in rows.iter().zip(filtered.chunks_exact_mut(stride)) {
        bytes[0] = FILTER_UP;
        let runs = row.chunks(RUN).zip(above.replace(row).unwrap_or(&nothing).chunks(RUN));
        for ((run, above), bytes) in runs.zip(bytes[1..].chunks_mut(RUN * channels)) {
            // Most of a figure is flat, and its differences are the zeros that are there already.
            if run.iter().zip(above).fold(0, |differs, (a, b)| differs | (a ^ b)) == 0 {
                continue;
            }
            let difference = |a: Pixel, b: Pixel| -> [u8; 4] {
                std::array::from_fn(|byte| a.to_le_bytes()[byte].wrapping_sub(b.to_le_bytes()[byte]))
            };
            let pairs = run.iter().zip(above);
            if is_clear {
                bytes
                    .chunks_exact_mut(4)
                    .zip(pairs)
                    .for_each(|(bytes, (a, b))| bytes.copy_from_slice(&difference(straight(*a), straight(*b))));
            } else {
                bytes
                    .chunks_exact_mut(3)
                    .zip(pairs)
                    .for_each(|(bytes, (a, b))| bytes.copy_from_slice(&difference(*a, *b)[..3]));
            }
        }
    }
    filtered
}

/// Takes the number of a picture, from 1, and its file.
pub type Keep<'a> = &'a (dyn Fn(usize, &[u8]) -> io::Result<()> + Sync);

/// A file for each picture.
pub struct Sequence<'a> {
    replay: Replay,
    is_clear: bool,
    keep: Keep<'a>,
}

impl<'a> Sequence<'a> {
    pub fn new(info: AnimationInfo, keep: Keep<'a>) -> Self {
        Self { replay: Replay::new(&info), is_clear: info.is_clear, keep }
    }
}

impl Encoder for Sequence<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        let results = self.replay.map(&frames, |whole| {
            let mut file = Vec::new();
            write(whole.pixels, self.is_clear, None, &mut file)?;
            (self.keep)(whole.number + 1, &file)
        });
        results.into_iter().collect()
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
