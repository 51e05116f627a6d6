//! H.264 in MP4: how finely each part of each picture is kept, and the file around them.

mod lookahead;

use std::io;

use muxide::api::{Muxer, MuxerBuilder, VideoCodec};

use self::lookahead::{ForeseenPicture, Lookahead};
use super::encoder::{AnimationInfo, DEFAULT_QUALITY, Encoder, Frame, Sink, SizeError};
use super::h264::{H264, PicturePlace, VideoLoad, parameter_sets};
use super::yuv::{self, Yuv};
use crate::raster::Pixels;

/// A player can start afresh at every so many pictures.
const PICTURES_TO_A_KEY: u32 = 250;
/// With a finer one, a noisy macroblock could take more bits than the standard allows.
const FINEST_QUANTISER: u8 = 10;
/// Steps of the quantiser. Six of them halve the error.
const KEY_FINER: u8 = 6;
const FINER_FOR_TWICE_THE_STAY: u8 = 3;

pub fn stored_size(size: [u32; 2], rate: f64) -> Result<[u32; 2], SizeError> {
    let [width, height] = yuv::padded(size);
    if width.max(height) > 3840 || width.min(height) > 2160 {
        let cure = "use a smaller canvas or scale, or pipe --format y4m into ffmpeg";
        let cause = format!("{width} x {height} is past the MP4 limit of 3840 x 2160 pixels");
        return Err(SizeError { cause, cure });
    }
    let load = VideoLoad { size: [width, height], rate, picture_bytes: &[] };
    if load.level().is_none() {
        let most = load.fastest_rate().floor();
        let cause =
            format!("{width} x {height} at {rate:.0} pictures a second is past the MP4 limit of {most} at that size");
        return Err(SizeError {
            cause,
            cure: "lower `fps`, show fewer frames with --every, or use a smaller canvas or scale",
        });
    }
    Ok([width, height])
}

/// The encoder of MP4 files.
pub struct Mp4<'a> {
    info: AnimationInfo,
    out: Sink<'a>,
    lookahead: Lookahead,
    yuv: Yuv,
    h264: H264,
    /// Each picture's units. Their level is known only once all are there.
    samples: Vec<Vec<u8>>,
}

fn place_of(number: usize) -> PicturePlace {
    PicturePlace { keys_before: number as u32 / PICTURES_TO_A_KEY, since_key: number as u32 % PICTURES_TO_A_KEY }
}

fn muxer<W: io::Write>(info: &AnimationInfo, out: W) -> io::Result<Muxer<W>> {
    let [width, height] = yuv::padded(info.size);
    let builder = MuxerBuilder::new(out).video(VideoCodec::H264, width, height, info.rate);
    builder.with_fast_start(true).build().map_err(io::Error::other)
}

/// The muxer learns how long a picture lasts from the next one, so a lone picture's time is filled in afterwards.
fn file_of_one_picture(info: &AnimationInfo, sample: &[u8]) -> io::Result<Vec<u8>> {
    /// Each box that holds the duration, how far after its name, and in how many ticks a second.
    const DURATIONS: [(&[u8], usize, f64); 4] =
        [(b"mvhd", 20, 1000.0), (b"tkhd", 24, 1000.0), (b"mdhd", 20, 90_000.0), (b"stts", 16, 90_000.0)];
    let mut file = Vec::new();
    let mut muxer = muxer(info, &mut file)?;
    muxer.write_video(0.0, sample, true).and_then(|()| muxer.finish()).map_err(io::Error::other)?;
    for (name, offset, ticks) in DURATIONS {
        let place = file.windows(4).position(|bytes| bytes == name).expect("every MP4 has this box") + offset;
        file[place..place + 4].copy_from_slice(&((ticks / info.rate).round() as u32).to_be_bytes());
    }
    Ok(file)
}

impl<'a> Mp4<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> Self {
        let size = info.size.map(|side| side.div_ceil(16) as usize);
        let yuv = Yuv::new(Pixels::blank(info.size, info.blank), size.map(|side| 16 * side), info.simd);
        Self { info, out, lookahead: Lookahead::new(size), yuv, h264: H264::new(size), samples: Vec::new() }
    }

    /// Says whether there was a picture.
    fn encode_next(&mut self) -> bool {
        let Some(ForeseenPicture { patch, changed }) = self.lookahead.pop() else { return false };
        self.yuv.apply(&patch);
        let place = place_of(self.samples.len());
        let mut quantisers = vec![None; self.yuv.planes[0].len() / 256];
        let base = self.base_quantiser();
        let usual = if place.is_key() { base - KEY_FINER } else { base }.max(FINEST_QUANTISER);
        // An error is seen for as long as its macroblock stays.
        let own = |at: usize| {
            let finer = FINER_FOR_TWICE_THE_STAY * self.lookahead.stay(at).ilog2() as u8;
            Some(base.saturating_sub(finer).clamp(FINEST_QUANTISER, usual))
        };
        if place.is_key() {
            quantisers.iter_mut().enumerate().for_each(|(at, quantiser)| *quantiser = own(at));
        } else {
            changed.iter().for_each(|at| quantisers[*at as usize] = own(*at as usize));
        }
        let planes = self.yuv.planes.each_ref().map(|plane| &plane[..]);
        self.samples.push(self.h264.encode(planes, place, usual, &quantisers));
        true
    }

    /// Much motion costs many bytes and hides small errors, so a busy stretch is kept less finely.
    fn base_quantiser(&self) -> u8 {
        const BUSY_SHARE: f32 = 0.045;
        let share = self.lookahead.mean_pixels / self.yuv.planes[0].len() as f32;
        let busyness = (2.0 * share / BUSY_SHARE - 1.0).clamp(0.0, 1.0);
        let quality = self.info.quality.unwrap_or(DEFAULT_QUALITY);
        (46.0 - 0.28 * f32::from(quality) + 3.0 * busyness).round() as u8
    }

    /// Starts each key picture with the parameter sets, which state the lowest level that holds the video.
    fn add_parameter_sets(&mut self) -> io::Result<()> {
        let size = yuv::padded(self.info.size);
        let picture_bytes: Vec<_> = self.samples.iter().map(Vec::len).collect();
        let load = VideoLoad { size, rate: self.info.rate, picture_bytes: &picture_bytes };
        let Some(level) = load.level() else {
            let megabits = load.peak_bits_a_second() / 1e6;
            let cure = "lower --quality, `fps` or the size";
            return Err(io::Error::other(format!(
                "at {megabits:.0} Mb/s, this video is past every level of H.264; {cure}"
            )));
        };
        let sets = parameter_sets(size, level);
        for sample in self.samples.iter_mut().step_by(PICTURES_TO_A_KEY as usize) {
            sample.splice(..0, sets.iter().copied());
        }
        Ok(())
    }
}

impl Encoder for Mp4<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        for Frame { patch, .. } in frames {
            self.lookahead.push(patch);
            while self.lookahead.is_full() && self.encode_next() {}
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        while self.encode_next() {}
        self.add_parameter_sets()?;
        if let [only] = &self.samples[..] {
            return self.out.write_all(&file_of_one_picture(&self.info, only)?);
        }
        let mut muxer = muxer(&self.info, self.out)?;
        for (number, sample) in self.samples.into_iter().enumerate() {
            let seconds = number as f64 / self.info.rate;
            muxer.write_video(seconds, &sample, place_of(number).is_key()).map_err(io::Error::other)?;
        }
        muxer.finish().map_err(io::Error::other)
    }
}
