//! H.264 in MP4. The video is cut into segments that each start afresh, and so encode in parallel.

use std::io;

use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use openh264::OpenH264API;
use openh264::encoder::{BitRate, EncoderConfig, FrameRate, QpRange, RateControlMode, VuiConfig};
use openh264::formats::YUVSlices;
use rayon::prelude::*;

use super::encoder::{AnimationInfo, Encoder, Frame, Sink, SizeError};
use super::h264_level::{VideoLoad, stated_level};
use super::yuv::{self, Yuv};
use crate::raster::{Patch, Pixel, Pixels};

/// A segment ends at this many pictures or bytes. Neither may depend on the number of threads.
const SEGMENT_PICTURES: usize = 50;
const SEGMENT_BYTES: usize = 96 << 20;
/// The most that segments may take while they wait for a thread.
const WAITING_BYTES: usize = 384 << 20;
const COARSEST: u8 = 51;

pub fn stored_size(size: [u32; 2], rate: f64) -> Result<[u32; 2], SizeError> {
    let [width, height] = yuv::padded(size);
    if width.max(height) > 3840 || width.min(height) > 2160 {
        let cure = "use a smaller canvas or scale, or pipe --format y4m into ffmpeg";
        let cause = format!("{width} x {height} is past the MP4 limit of 3840 x 2160 pixels");
        return Err(SizeError { cause, cure });
    }
    let load = VideoLoad { size: [width, height], rate, picture_bytes: &[] };
    if load.level(0).is_none() {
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
    pixels: Pixels,
    waiting: Vec<Segment>,
    /// The pictures of each finished segment. Their level is known only once all are there.
    encoded: Vec<Vec<Vec<u8>>>,
}

/// Pictures that are encoded together, with no reference to any others.
struct Segment {
    before: Pixels,
    patches: Vec<Patch>,
    bytes: usize,
}

impl Segment {
    fn is_full(&self) -> bool {
        self.patches.len() >= SEGMENT_PICTURES || self.bytes >= SEGMENT_BYTES
    }

    /// Much motion costs many bytes and hides small errors, so a busy segment is kept less finely.
    fn quantiser(&self, info: &AnimationInfo) -> u8 {
        const BUSY_SHARE: f64 = 0.045;
        let changed: usize = self.patches.iter().skip(1).map(Patch::pixel_count).sum();
        let share = changed as f64 / (self.patches.len() * self.before.data.len()) as f64;
        let busyness = (2.0 * share / BUSY_SHARE - 1.0).clamp(0.0, 1.0);
        (43.0 - 0.28 * f64::from(info.quality.unwrap_or(super::encoder::DEFAULT_QUALITY)) + 4.0 * busyness).round() as u8
    }

    /// The encoder gives up on a picture that is too noisy for its quantiser, so a coarser one is tried.
    fn compress(&self, info: &AnimationInfo) -> io::Result<Vec<Vec<u8>>> {
        let mut quantiser = self.quantiser(info);
        loop {
            match self.compress_with(info, quantiser) {
                Err(_) if quantiser < COARSEST => quantiser = COARSEST.min(quantiser + 5),
                result => return result.map_err(io::Error::other),
            }
        }
    }

    fn compress_with(&self, info: &AnimationInfo, quantiser: u8) -> Result<Vec<Vec<u8>>, openh264::Error> {
        // The defaults would drop pictures to hold a bit rate.
        let config = EncoderConfig::new()
            .rate_control_mode(RateControlMode::Bufferbased)
            .qp(QpRange::new(quantiser, quantiser))
            .bitrate(BitRate::from_bps(20_000_000))
            .max_frame_rate(FrameRate::from_hz(info.rate as f32))
            .skip_frames(false)
            .scene_change_detect(false)
            .background_detection(false)
            .adaptive_quantization(false)
            .num_threads(1)
            .vui(VuiConfig::bt709());
        let mut encoder = openh264::encoder::Encoder::with_api_config(OpenH264API::from_source(), config)?;
        let mut yuv = Yuv::new(self.before.clone(), info.simd);
        let compress = |patch| {
            yuv.apply(patch);
            let [width, height] = yuv.size;
            let [luma, blue, red] = &yuv.planes;
            let sample = encoder
                .encode(&YUVSlices::new((luma, blue, red), (width, height), (width, width / 2, width / 2)))?
                .to_vec();
            if sample.is_empty() { Err(openh264::Error::msg("the encoder dropped a picture")) } else { Ok(sample) }
        };
        self.patches.iter().map(compress).collect()
    }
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
        Self { info, out, pixels: Pixels::blank(info.size, info.blank), waiting: Vec::new(), encoded: Vec::new() }
    }

    fn flush(&mut self) -> io::Result<()> {
        let segments = std::mem::take(&mut self.waiting).into_par_iter().map(|segment| segment.compress(&self.info));
        self.encoded.extend(segments.collect::<io::Result<Vec<_>>>()?);
        Ok(())
    }

    /// The encoder guesses a level before it has seen a picture. The muxer copies ours from the first segment.
    fn state_true_level(&mut self) -> io::Result<()> {
        let picture_bytes: Vec<_> = self.encoded.iter().flatten().map(Vec::len).collect();
        let load = VideoLoad { size: yuv::padded(self.info.size), rate: self.info.rate, picture_bytes: &picture_bytes };
        let stated = self.encoded.iter_mut().map(|segment| stated_level(&mut segment[0]));
        let stated: Vec<_> = stated.map(|level| level.expect("a segment starts with its parameters")).collect();
        let guessed = stated.iter().map(|level| **level).max().unwrap_or(0);
        let Some(level) = load.level(guessed) else {
            let megabits = load.peak_bits_a_second() / 1e6;
            let cure = "lower --quality, `fps` or the size";
            return Err(io::Error::other(format!(
                "at {megabits:.0} Mb/s, this video is past every level of H.264; {cure}"
            )));
        };
        stated.into_iter().for_each(|stated| *stated = level);
        Ok(())
    }
}

impl Encoder for Mp4<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        for Frame { patch, .. } in frames {
            if self.waiting.last().is_none_or(Segment::is_full) {
                let bytes: usize = self.waiting.iter().map(|segment| segment.bytes).sum();
                if self.waiting.len() >= rayon::current_num_threads() || bytes >= WAITING_BYTES {
                    self.flush()?;
                }
                self.waiting.push(Segment {
                    before: self.pixels.clone(),
                    patches: Vec::new(),
                    bytes: size_of_val(&self.pixels.data[..]),
                });
            }
            self.pixels.apply(&patch);
            let segment = self.waiting.last_mut().expect("one was just opened if none was");
            segment.bytes += patch.pixel_count() * size_of::<Pixel>();
            segment.patches.push(patch);
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.flush()?;
        self.state_true_level()?;
        if let [segment] = &self.encoded[..]
            && let [only] = &segment[..]
        {
            return self.out.write_all(&file_of_one_picture(&self.info, only)?);
        }
        let mut muxer = muxer(&self.info, self.out)?;
        let samples = self.encoded.into_iter().flat_map(|segment| segment.into_iter().enumerate());
        for (number, (place, sample)) in (0_u32..).zip(samples) {
            muxer.write_video(f64::from(number) / self.info.rate, &sample, place == 0).map_err(io::Error::other)?;
        }
        muxer.finish().map_err(io::Error::other)
    }
}
