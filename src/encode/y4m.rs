//! YUV4MPEG2: uncompressed video, for ffmpeg to read from a pipe.

use std::io;

use super::encoder::{AnimationInfo, Encoder, Frame, Sink};
use super::yuv::{self, Yuv};
use crate::raster::Pixels;

/// The encoder of Y4M streams.
pub struct Y4m<'a> {
    out: Sink<'a>,
    yuv: Yuv,
}

impl<'a> Y4m<'a> {
    pub fn new(info: AnimationInfo, out: Sink<'a>) -> io::Result<Self> {
        const LARGEST_DENOMINATOR: u32 = 1_000_000;
        let yuv =
            Yuv::new(Pixels::blank(info.size, info.blank), yuv::padded(info.size).map(|side| side as usize), info.simd);
        let in_seconds = |seconds: u32| info.rate * f64::from(seconds);
        let is_whole = |seconds: &u32| {
            in_seconds(*seconds) > 0.5 && (in_seconds(*seconds) - in_seconds(*seconds).round()).abs() < 1e-6
        };
        let seconds = (1..LARGEST_DENOMINATOR).find(is_whole).unwrap_or(LARGEST_DENOMINATOR);
        let [width, height] = yuv.size;
        let frames = in_seconds(seconds).round().max(1.0);
        writeln!(out, "YUV4MPEG2 W{width} H{height} F{frames}:{seconds} Ip A1:1 C420mpeg2 XCOLORRANGE=LIMITED")?;
        Ok(Self { out, yuv })
    }
}

impl Encoder for Y4m<'_> {
    fn encode(&mut self, frames: Vec<Frame>) -> io::Result<()> {
        for frame in frames {
            self.yuv.apply(&frame.patch);
            self.out.write_all(b"FRAME\n")?;
            self.yuv.planes.iter().try_for_each(|plane| self.out.write_all(plane))?;
        }
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}
