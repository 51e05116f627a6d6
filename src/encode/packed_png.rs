//! An image as the few PNG chunks that hold its pixels, which both SVG and PDF can embed.

use std::io;

use image::RgbaImage;
use indexmap::IndexSet;
use png::{BitDepth, ColorType, Filter};

const SIGNATURE_BYTES: usize = 8;
const PIXEL_CHUNKS: [&[u8]; 5] = [b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"];

/// A PNG file of at most 8 bits a channel, with no metadata.
pub struct PackedPng {
    pub file: Vec<u8>,
}

impl PackedPng {
    /// From an author's file, unless that is deeper than our pixels or is cut short.
    pub fn from_file(original: &[u8]) -> Option<Self> {
        let kept = chunks(original).filter(|chunk| PIXEL_CHUNKS.contains(&&chunk[4..8]));
        let png = Self { file: [&original[..SIGNATURE_BYTES]].into_iter().chain(kept).collect::<Vec<_>>().concat() };
        (png.contents(b"IEND").next().is_some() && png.depth() <= 8).then_some(png)
    }

    /// With no more channels or bits than the pixels need.
    pub fn from_pixels(image: &RgbaImage) -> io::Result<Self> {
        let pixels = image.as_chunks::<4>().0;
        let is_opaque = pixels.iter().all(|pixel| pixel[3] == 255);
        let is_grey = pixels.iter().all(|[r, g, b, _]| r == g && g == b);
        let mut info = png::Info::with_size(image.width(), image.height());
        let channels: &[usize];
        (info.color_type, channels) = match (is_grey, is_opaque) {
            (true, true) => (ColorType::Grayscale, &[0][..]),
            (true, false) => (ColorType::GrayscaleAlpha, &[0, 3][..]),
            (false, true) => (ColorType::Rgb, &[0, 1, 2][..]),
            (false, false) => (ColorType::Rgba, &[0, 1, 2, 3][..]),
        };
        match palette(pixels).filter(|palette| channels.len() > 1 || palette.len() <= 16) {
            Some(palette) => Self::from_palette(image, &palette),
            None => {
                let samples = pixels.iter().flat_map(|pixel| channels.iter().map(|channel| pixel[*channel]));
                Self::encode(&info, &samples.collect::<Vec<_>>())
            }
        }
    }

    /// One level of grey for each pixel.
    pub fn from_greys(width: u32, height: u32, levels: &[u8]) -> io::Result<Self> {
        Self::encode(&png::Info::with_size(width, height), levels)
    }

    fn from_palette(image: &RgbaImage, palette: &IndexSet<[u8; 4]>) -> io::Result<Self> {
        let bits = [1, 2, 4].into_iter().find(|bits| palette.len() <= 1 << bits).unwrap_or(8);
        let mut info = png::Info::with_size(image.width(), image.height());
        info.color_type = ColorType::Indexed;
        info.bit_depth = BitDepth::from_u8(bits).expect("PNG has these depths");
        info.palette = Some(palette.iter().flat_map(|colour| &colour[..3]).copied().collect());
        let alphas: Vec<_> = palette.iter().map(|colour| colour[3]).collect();
        info.trns = alphas.iter().any(|alpha| *alpha < 255).then(|| alphas.into());
        let byte = |pixels: &[[u8; 4]]| {
            let indices = pixels.iter().filter_map(|pixel| palette.get_index_of(pixel));
            indices.zip(1..).fold(0, |byte, (index, place)| byte | (index as u8) << (8 - place * bits))
        };
        let rows = image.as_chunks().0.chunks(image.width() as usize);
        Self::encode(&info, &rows.flat_map(|row| row.chunks((8 / bits).into()).map(byte)).collect::<Vec<_>>())
    }

    /// Filters help a photograph and hinder a drawing, so both ways are tried.
    fn encode(info: &png::Info, samples: &[u8]) -> io::Result<Self> {
        let with = |filter| -> io::Result<Vec<u8>> {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::with_info(&mut file, info.clone())?;
            encoder.set_compression(png::Compression::Balanced);
            encoder.set_filter(filter);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(samples)?;
            writer.finish()?;
            Ok(file)
        };
        let (plain, filtered) = rayon::join(|| with(Filter::NoFilter), || with(Filter::Adaptive));
        Ok(Self { file: std::cmp::min_by_key(plain?, filtered?, Vec::len) })
    }

    /// What each chunk of one name holds.
    pub fn contents(&self, name: &[u8]) -> impl Iterator<Item = &[u8]> {
        chunks(&self.file).filter(move |chunk| &chunk[4..8] == name).map(|chunk| &chunk[8..chunk.len() - 4])
    }

    fn header(&self) -> &[u8] {
        self.contents(b"IHDR").next().expect("the file has been decoded, or is our own")
    }

    /// Bits a channel.
    pub fn depth(&self) -> u8 {
        self.header()[8]
    }

    pub fn colour_type(&self) -> Option<ColorType> {
        ColorType::from_u8(self.header()[9])
    }

    pub fn is_interlaced(&self) -> bool {
        self.header()[12] != 0
    }
}

/// Each whole chunk, with its length, name and checksum, up to the end of the image.
fn chunks(file: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = &file[SIGNATURE_BYTES..];
    std::iter::from_fn(move || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        let (chunk, after) = rest.split_at_checked(length.checked_add(12)?)?;
        rest = if &chunk[4..8] == b"IEND" { &[] } else { after };
        Some(chunk)
    })
}

/// The colours in the order that they appear, if a palette can hold them.
fn palette(pixels: &[[u8; 4]]) -> Option<IndexSet<[u8; 4]>> {
    let mut palette = IndexSet::new();
    for run in pixels.chunk_by(|a, b| a == b) {
        palette.insert(run[0]);
        if palette.len() > 256 {
            return None;
        }
    }
    Some(palette)
}
