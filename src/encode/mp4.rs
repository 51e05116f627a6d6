//! H.264 in MP4. The video is cut into segments that each start afresh, and so encode in parallel.

use std::io;

use muxide::api::{Muxer, MuxerBuilder, VideoCodec};
use openh264::OpenH264API;
use openh264::encoder::{BitRate, EncoderConfig, FrameRate, QpRange, RateControlMode, VuiConfig};
use openh264::formats::YUVSlices;
use rayon::prelude::*;

use super::encoder::{AnimationInfo, Encoder, Frame, Sink, SizeError};
use super::yuv::{self, Yuv};
use crate::raster::{Patch, Pixel, Pixels};

/// A segment ends at this many pictures or bytes. Neither may depend on the number of threads.
const SEGMENT_PICTURES: usize = 50;
const SEGMENT_BYTES: usize = 96 << 20;
/// The most that segments may take while they wait for a thread.
const WAITING_BYTES: usize = 384 << 20;
const COARSEST: u8 = 51;

pub fn stored_size(size: [u32; 2]) -> Result<[u32; 2], SizeError> {
    let [width, height] = yuv::padded(size);
    if width.max(height) > 3840 || width.min(height) > 2160 {
        let cure = "use a smaller canvas or scale, or pipe --format y4m into ffmpeg";
        let cause = format!("{width} x {height} is past the MP4 limit of 3840 x 2160 pixels");
        return Err(SizeError { cause, cure });
    }
    Ok([width, height])
}

/// The encoder of MP4 files.
pub struct Mp4<'a> {
    info: AnimationInfo,
    muxer: Muxer<Sink<'a>>,
    pixels: Pixels,
    waiting: Vec<Segment>,
    written: u32,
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
        (43.0 - 0.28 * f64::from(info.quality) + 4.0 * busyness).round() as u8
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
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> io::Result<Self> {
        Ok(Self {
            info,
            muxer: muxer(&info, out)?,
            pixels: Pixels::blank(info.size, info.blank),
            waiting: Vec::new(),
            written: 0,
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        let segments = std::mem::take(&mut self.waiting).into_par_iter().map(|segment| segment.compress(&self.info));
        for samples in segments.collect::<io::Result<Vec<_>>>()? {
            for (place, sample) in samples.iter().enumerate() {
                self.muxer
                    .write_video(f64::from(self.written) / self.info.rate, sample, place == 0)
                    .map_err(io::Error::other)?;
                self.written += 1;
            }
        }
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
        if let (0, [only]) = (self.written, &self.waiting[..])
            && only.patches.len() == 1
        {
            return self
                .muxer
                .into_writer()
                .write_all(&file_of_one_picture(&self.info, &only.compress(&self.info)?[0])?);
        }
        self.flush()?;
        self.muxer.finish().map_err(io::Error::other)
    }
}
