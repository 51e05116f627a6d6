//! For each format: how it keeps time, the size at which it stores a picture, and its encoder.

use std::io;

use super::encoder::{AnimationInfo, Encoder, Sink, SizeError};
#[cfg(feature = "mp4")]
use super::mp4;
use super::pacing::LEAST_DELAY_MS;
use super::{apng, gif, pdf, webp, y4m, yuv};
use crate::format::Format;

/// How a format keeps time.
#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    /// Each picture has a delay, and players stretch any that is shorter than this, in seconds.
    Delays(f64),
    /// All pictures last alike.
    Steady,
    /// Nothing plays them.
    None,
}

pub fn clock(format: Format) -> Clock {
    match format {
        Format::Gif => Clock::Delays(0.02),
        Format::Apng | Format::Webp => Clock::Delays(f64::from(LEAST_DELAY_MS) / 1000.0),
        Format::Mp4 | Format::Y4m => Clock::Steady,
        Format::Png | Format::Svg | Format::Pdf | Format::Csv => Clock::None,
    }
}

/// The size at which a format stores a picture. `rate` is the pictures a second of a video.
#[cfg_attr(not(feature = "mp4"), expect(unused_variables))]
pub fn stored_size(format: Format, size: [u32; 2], rate: f64, width_mm: Option<f64>) -> Result<[u32; 2], SizeError> {
    match format {
        #[cfg(feature = "mp4")]
        Format::Mp4 => mp4::stored_size(size, rate),
        #[cfg(not(feature = "mp4"))]
        Format::Mp4 => Err(SizeError {
            cause: "this build has no MP4 encoder".into(),
            cure: "build it with the `mp4` feature, or pipe --format y4m into ffmpeg",
        }),
        Format::Y4m => Ok(yuv::padded(size)),
        Format::Pdf => pdf::refuse_large_page(size, width_mm).map(|()| size),
        Format::Gif | Format::Apng | Format::Webp | Format::Png | Format::Svg | Format::Csv => Ok(size),
    }
}

/// The encoder for a format that plays in time, and whose [`stored_size`] has been found.
pub fn animation<'a>(format: Format, info: AnimationInfo, out: Sink<'a>) -> io::Result<Box<dyn Encoder + 'a>> {
    Ok(match format {
        Format::Gif => Box::new(gif::Gif::new(info, out)),
        Format::Apng => Box::new(apng::Apng::new(info, out)),
        Format::Webp => Box::new(webp::Webp::new(info, out)),
        #[cfg(feature = "mp4")]
        Format::Mp4 => Box::new(mp4::Mp4::new(info, out)),
        #[cfg(not(feature = "mp4"))]
        Format::Mp4 => unreachable!("this build has no stored size for it"),
        Format::Y4m => Box::new(y4m::Y4m::new(info, out)?),
        Format::Png | Format::Svg | Format::Pdf | Format::Csv => unreachable!("{format:?} does not play in time"),
    })
}
