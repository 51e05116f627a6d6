//! The output formats, and their names.

use std::path::Path;

use crate::diagnostic::did_you_mean;
use crate::words::{self, word_enum};

word_enum! {
    /// A file format. Its name is also the extension of its files.
    pub enum Format {
        /// An animated GIF.
        Gif = "gif",
        /// An animated PNG, which is exact unless the scene gives a `quality`.
        Apng = "apng",
        /// An animated WebP, which is exact unless the scene gives a `quality`.
        Webp = "webp",
        /// H.264 video.
        Mp4 = "mp4",
        /// Uncompressed video, to pipe into ffmpeg.
        Y4m = "y4m",
        /// A still in pixels.
        Png = "png",
        /// A still in vectors, for the web.
        Svg = "svg",
        /// A still in vectors, for print.
        Pdf = "pdf",
        /// The numbers of every body at every frame.
        Csv = "csv",
    }
}

impl Format {
    /// The extension of its files, without the dot.
    pub const fn extension(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The format that a path's extension names, in capitals or not.
    pub fn of_path(path: &Path) -> Option<Self> {
        path.extension()?.to_str()?.parse().ok()
    }

    /// Whether it plays in time.
    pub const fn is_animated(self) -> bool {
        match self {
            Self::Gif | Self::Apng | Self::Webp | Self::Mp4 | Self::Y4m => true,
            Self::Png | Self::Svg | Self::Pdf | Self::Csv => false,
        }
    }
}

impl std::str::FromStr for Format {
    /// A hint at the name that was meant.
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let place = words::find(name, &Self::NAMES).ok_or_else(|| did_you_mean(name, &Self::NAMES))?;
        Ok(Self::ALL[place])
    }
}
